// References, searched and sorted: all of them, or those of a work, a person or a paper.

import { app } from "../app.js";
import { countPapers } from "../collection/collection.js";
import { byDoubt, byPlace, isBelow } from "../collection/ranking.js";
import { Query } from "../collection/search.js";
import { report } from "../shell/notice.js";
import { go, hrefWith } from "../shell/route.js";
import { t } from "../words/words.js";
import { choice, labelled, select } from "./controls.js";
import { countOf } from "./counts.js";
import { fill, h } from "./dom.js";
import { listing } from "./listing.js";
import { lacksSentences, sentenceHint } from "./mentions.js";
import { legend } from "./printed.js";
import { recordRow } from "./record-row.js";

const ORDERS = { doubt: byDoubt, place: byPlace };

/** Without `references`, a function, it lists the whole collection. */
export function referenceList({
  references,
  withMentions = false,
  showsPaper = !withMentions,
} = {}) {
  const usualOrder = withMentions ? "place" : "doubt";
  const order = select(
    Object.keys(ORDERS).map((name) => [name, t(`order.${name}`)]),
    () => go(hrefWith({ order: order.value !== usualOrder && order.value })),
  );
  const doubtful = h("input", {
    type: "checkbox",
    onchange: () => go(hrefWith({ doubtful: doubtful.checked && 1 })),
  });
  const hint = h("div");
  const list = listing({
    searchLabel: t(references ? "search.these" : "search.references"),
    filters: [labelled(t("order"), order), choice(doubtful, t("onlyDoubtful"))],
    extra: [legend(), hint],
  });
  const opened = new Set();
  let last = {};

  function matching(query) {
    let found = references?.() ?? app.collection.references();
    if (doubtful.checked) found = found.filter(isBelow(app.settings.sure));
    if (!query.isEmpty) found = found.filter(query.finds);
    const isSorted = !references && order.value === "doubt";
    return isSorted ? found : found.toSorted(ORDERS[order.value]);
  }

  async function rowsOf(page, query) {
    const current = page.map(({ id }) => app.collection.reference(id));
    const found = await fullRecords(current.filter(Boolean), withMentions);
    const mentions = [...found.values()].flatMap((own) => own.mentions ?? []);
    fill(hint, lacksSentences(mentions) && sentenceHint());
    return current.map((reference, n) => {
      if (!reference) return app.desk?.rejectedRow(page[n]);
      const full = found.get(reference.id) ?? { record: { text: reference.text } };
      return recordRow(reference, full, { query, opened, showsPaper });
    });
  }

  function draw(params, change) {
    order.value = Object.hasOwn(ORDERS, params.order) ? params.order : usualOrder;
    doubtful.checked = Boolean(params.doubtful);
    const query = new Query(params.q ?? "");
    const found = matching(query);
    // Once the user corrects, the rows keep their places until the search changes.
    const search = [params.q, order.value, doubtful.checked].join("\n");
    const isHeld = search === last.search && (last.isHeld || Boolean(change?.corrected));
    last = { search, isHeld, items: isHeld ? withNewParts(last.items, change) : found };
    return list.draw(params, {
      items: last.items,
      count: countOf({ references: found, nPapers: countPapers(found) }),
      selection: () => (found === app.collection.references() ? {} : { references: found }),
      rowsOf: (page) => rowsOf(page, query),
    });
  }

  return { element: list.element, draw };
}

/** If they cannot be had, the listing's texts are still shown. */
async function fullRecords(references, withMentions) {
  try {
    return await app.source.references(references, { withMentions });
  } catch (error) {
    report(error);
    return new Map();
  }
}

/** What a correction has made or brought back follows the reference that was corrected. */
function withNewParts(items, change) {
  if (!change?.corrected) return items;
  const place = (id) => items.findIndex((item) => item.id === id);
  const added = change.ids.filter((id) => place(id) < 0).map(app.collection.reference);
  return added.length ? items.toSpliced(place(change.corrected) + 1, 0, ...added) : items;
}
