// The state of the page is the hash of its address, as in #/persons/P7?q=stadt&page=2.

import { pathTo, topDialog } from "./focus.js";

let onChange;
let isTyping = false;

export function currentRoute() {
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)/s);
  const [section, id] = path.split("/");
  return { path, section, id, params: Object.fromEntries(new URLSearchParams(query)) };
}

export function hrefOf(path, params = {}) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value)));
  return `#/${path}${query && `?${query}`}`;
}

/** The current view with other parameters, from its first page unless they name another. */
export function hrefWith(changes) {
  const { path, params } = currentRoute();
  return hrefOf(path, { ...params, page: null, ...changes });
}

/** With `typing`, a run of keystrokes makes one entry in the history. */
export function go(href, { typing = false, replace = false, from } = {}) {
  if (replace || (typing && isTyping) || href === location.hash) {
    history.replaceState(null, "", href);
  } else {
    rememberPlace(from);
    history.pushState(null, "", href);
  }
  isTyping = typing;
  return onChange({ from });
}

function rememberPlace(focused = document.activeElement) {
  history.replaceState({ top: scrollY, focus: pathTo(focused) }, "");
}

function followLink(event) {
  const link = event.target.closest('a[href^="#/"]');
  if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"), { from: link });
}

/** The listener gets the link that was followed, or the `place` that the user comes back to. */
export function watchRoute(listener) {
  onChange = listener;
  history.scrollRestoration = "manual";
  document.addEventListener("click", followLink);
  let settling;
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(rememberPlace, 150);
  });
  addEventListener("popstate", ({ state }) => {
    isTyping = false;
    topDialog()?.close();
    listener({ place: state });
  });
}
