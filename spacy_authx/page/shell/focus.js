// Keeps the keyboard's place while parts of the page are drawn anew.

export const topDialog = () => [...document.querySelectorAll("dialog[open]")].at(-1);

/** The `data-key`s from the outermost element to this one. A link's key is its target. */
export function pathTo(element) {
  const path = [];
  for (let own = element; own; own = own.parentElement) {
    const key = own.dataset.key ?? own.getAttribute("href");
    if (key) path.unshift(key);
  }
  return path;
}

/** Focuses the element on the path, or else the nearest that is left of those around it. */
export function focusOn(path) {
  const root = topDialog() ?? document;
  let found = null;
  for (const key of path.map(CSS.escape)) {
    const selector = `:is([data-key="${key}"], [href="${key}"]):not(:disabled)`;
    found = (found ?? root).querySelector(selector) ?? found;
  }
  found?.focus({ preventScroll: true });
  if (document.activeElement !== found)
    root.querySelector("h1, h2")?.focus({ preventScroll: true });
}

/** Call the result after drawing. It acts only if the focus was lost. */
export function keptFocus() {
  const focused = document.activeElement;
  const path = pathTo(focused);
  return () => {
    const isLost = document.activeElement === document.body && focused !== document.body;
    if (isLost) focusOn(path);
  };
}

export function keepingFocus(draw) {
  const restore = keptFocus();
  draw();
  restore();
}
