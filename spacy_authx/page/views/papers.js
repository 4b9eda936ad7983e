// The files, and how far each was read.

import { app } from "../app.js";
import { Query } from "../collection/search.js";
import { STATES, stateOf } from "../collection/states.js";
import { radios } from "../parts/controls.js";
import { h, joined } from "../parts/dom.js";
import { paperHref, paperTitle } from "../parts/links.js";
import { listing } from "../parts/listing.js";
import { highlighted } from "../parts/painted.js";
import { countStates, stateRemark } from "../parts/paper-state.js";
import { go, hrefWith } from "../shell/route.js";
import { number, t } from "../words/words.js";
import { heading } from "./frame.js";

const citing = (paper) => (paper.isCounted && app.collection.work(paper.work)?.nPapers) || 0;

export function papersView() {
  const labels = new Map(["all", ...STATES].map((state) => [state, h("span")]));
  const filter = radios(t("state"), [...labels], () =>
    go(hrefWith({ state: filter.value !== "all" && filter.value })),
  );
  const list = listing({ searchLabel: t("search.papers"), filters: filter });

  function draw(params) {
    const query = new Query(params.q ?? "");
    const searched = [...app.collection.papers.values()].filter(query.finds);
    const counts = { all: searched.length, ...countStates(searched) };
    for (const [state, label] of labels) {
      label.textContent = `${t(`state.${state}`)} (${number(counts[state])})`;
    }
    filter.value = params.state;
    const state = filter.value;
    const found = searched
      .filter((paper) => state === "all" || stateOf(paper) === state)
      .sort((a, b) => citing(b) - citing(a) || a.id - b.id);
    const isAll = found.length === app.collection.papers.size;
    return list.draw(params, {
      items: found,
      count: t("count.papers", { n: found.length }),
      selection: () => (isAll ? {} : { references: found.flatMap((paper) => paper.references) }),
      rowsOf: (page) => page.map((paper) => paperRow(paper, query)),
    });
  }

  return { element: h("div.narrow", heading(t("papers")), list.element), draw };
}

function paperRow(paper, query) {
  const authors = paper.authors.map((id) => app.collection.person(id)?.name).filter(Boolean);
  const remarks = [
    authors.join("; "),
    paper.year,
    paper.title && highlighted(paper.name, query),
    !paper.isCounted && t("paper.copy"),
    citing(paper) > 0 && t("paper.citedIn", { n: citing(paper) }),
  ];
  const title = highlighted(paperTitle(paper), query);
  return h(
    "li.entry",
    h(
      "div",
      h("a.title", { href: paperHref(paper.id), dir: "auto" }, title),
      h("p.remark", joined(remarks, " · ")),
      stateRemark(paper),
    ),
    paper.references.length > 0 &&
      h("p.count", t("count.references", { n: paper.references.length })),
  );
}
