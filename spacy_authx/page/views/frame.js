// What the views have in common.

import { fill, h, turns } from "../parts/dom.js";
import { keepingFocus } from "../shell/focus.js";
import { currentRoute, hrefOf } from "../shell/route.js";
import { t } from "../words/words.js";

export const heading = (text) => h("h1", { tabindex: -1, dir: "auto" }, text);

/** The page of one work, person or paper. `head` gives its top, and each tab makes a part. */
export function tabbedView(head, tabs) {
  const top = h("div.subject");
  const links = h("nav.tabs", { "aria-label": t("tabs"), "data-key": "tabs" });
  const body = h("section");
  const names = Object.keys(tabs);
  const takeTurn = turns();
  let open = null;

  async function draw(params, change) {
    const isLatest = takeTurn();
    const name = names.includes(params.tab) ? params.tab : names[0];
    const part = open?.name === name ? open : { name, ...tabs[name]?.() };
    const [content] = await Promise.all([head(), part.draw?.(params, change)]);
    if (!isLatest()) return;
    const link = (tab) => {
      const href = hrefOf(currentRoute().path, { tab: tab !== names[0] && tab });
      return h("a", { href, "aria-current": tab === name && "page" }, t(`tab.${tab}`));
    };
    keepingFocus(() => {
      fill(top, content);
      fill(links, names.map(link));
      if (name && part !== open) fill(body, h("h2.unseen", t(`tab.${name}`)), part.element);
    });
    open = part;
  }

  return { element: h("div", top, names.length > 1 && links, body), draw };
}
