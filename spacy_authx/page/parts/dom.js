// Elements are made here, and strings only ever become text.

const flattened = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, value);
  }
  for (const child of flattened(children)) element.append(child);
  return element;
}

/** As in h("a.quiet", { href }, "text"). The attributes may be left out, and so may a child. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = filled(document.createElement(tag), attributes, rest);
  element.classList.add(...classes);
  return element;
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  return filled(element, {}, children);
}

export function joined(children, separator) {
  return children.filter(Boolean).flatMap((child, n) => (n ? [separator, child] : [child]));
}

let lastId = 0;
export const newId = () => `e${++lastId}`;

/** For dropping late answers: after `isLatest = takeTurn()`, `isLatest()` holds until the next turn. */
export function turns() {
  let last = 0;
  return () => {
    const own = ++last;
    return () => own === last;
  };
}
