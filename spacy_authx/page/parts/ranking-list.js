// Works or persons, the most cited first.

import { Query } from "../collection/search.js";
import { t } from "../words/words.js";
import { citedRows, WORKS } from "./cited.js";
import { listing } from "./listing.js";

/** `items` gives those that are listed, if they are not all of their kind. */
export function rankingList(kind, items) {
  const list = listing({ searchLabel: t(`search.${kind.name}s`) });
  // A paper that nothing cites is found among the papers.
  const all = () => kind.all().filter((own) => kind !== WORKS || own.references.length);

  function selectionOf(found, query) {
    if (kind === WORKS) return { works: found };
    return query.isEmpty
      ? {}
      : { references: [...new Set(found.flatMap((own) => own.references))] };
  }

  function draw(params) {
    const query = new Query(params.q ?? "");
    const listed = (items ?? all)();
    const found = query.isEmpty ? listed : listed.filter(kind.isFoundBy(query));
    return list.draw(params, {
      items: found,
      count: t(`count.${kind.name}s`, { n: found.length }),
      selection: () => selectionOf(found, query),
      rowsOf: (page) => citedRows(kind, page, { query }),
    });
  }

  return { element: list.element, draw };
}
