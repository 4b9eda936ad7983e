// The frame of every long list: a search, a count, one page of rows, and the way to the others.

import { keepingFocus } from "../shell/focus.js";
import { go, hrefWith } from "../shell/route.js";
import { t } from "../words/words.js";
import { button, labelled, searchInput } from "./controls.js";
import { fill, h, turns } from "./dom.js";
import { openExport } from "./export.js";

const PAGE_SIZE = 25;

/** `filters` stand beside the search, and `extra` above the rows. */
export function listing({ searchLabel, filters, extra }) {
  const search = searchInput(() => go(hrefWith({ q: search.value }), { typing: true }));
  const summary = h("p.summary", { role: "status", tabindex: -1 });
  const rows = h("ol.rows");
  const nothing = h("p.nothing", { hidden: true });
  const pager = h("nav.pager", { "aria-label": t("pager") });
  const takeTurn = turns();
  let exported;

  const exporting = button(t("export"), () => openExport(exported()), { key: "export" });
  const element = h(
    "div.listing",
    searchLabel && h("div.search", { role: "search" }, labelled(searchLabel, search), filters),
    h("div.listing-head", summary, exporting),
    extra,
    rows,
    nothing,
    pager,
  );

  /** `selection` gives what is exported, and `rowsOf` the rows for one page of the `items`. */
  async function draw(params, { items, count, selection, rowsOf }) {
    const isLatest = takeTurn();
    if (search.value !== (params.q ?? "")) search.value = params.q ?? "";
    const nPages = Math.max(1, Math.ceil(items.length / PAGE_SIZE));
    const page = Math.min(Math.max(Number.parseInt(params.page, 10) || 1, 1), nPages);
    const first = (page - 1) * PAGE_SIZE;
    const drawn = await rowsOf(items.slice(first, first + PAGE_SIZE));
    if (!isLatest()) return;

    exported = () => ({ label: count, ...selection() });
    if (summary.textContent !== count) summary.textContent = count;
    nothing.hidden = items.length > 0;
    nothing.textContent = t(params.q ? "nothing.found" : "nothing.here");
    pager.hidden = nPages === 1;
    rows.start = first + 1;
    keepingFocus(() => {
      exporting.disabled = !items.length;
      fill(rows, drawn);
      fill(pager, pagerContent(page, nPages));
    });
  }

  return { element, draw };
}

function pagerContent(page, nPages) {
  const link = (target, name) =>
    target !== page && target >= 1 && target <= nPages
      ? h("a", { href: hrefWith({ page: target > 1 && target }) }, t(`pager.${name}`))
      : h("span.absent", { "aria-hidden": "true" }, t(`pager.${name}`));
  return [
    h("p.remark", t("pager.place", { page, nPages })),
    link(1, "first"),
    link(page - 1, "previous"),
    link(page + 1, "next"),
    link(nPages, "last"),
  ];
}
