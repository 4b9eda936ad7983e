// One paper, and its references.

import { app } from "../app.js";
import { WORKS } from "../parts/cited.js";
import { countOf } from "../parts/counts.js";
import { h } from "../parts/dom.js";
import { facts } from "../parts/fields.js";
import { paperLink, paperTitle, personLink, workHref } from "../parts/links.js";
import { network } from "../parts/network.js";
import { stateRemark } from "../parts/paper-state.js";
import { referenceList } from "../parts/reference-list.js";
import { t } from "../words/words.js";
import { heading, tabbedView } from "./frame.js";

export function paperView(first) {
  // Each change makes a paper anew.
  const current = () => app.collection.papers.get(first.id) ?? first;
  const workOf = () => app.collection.work(current().work);

  function head() {
    const paper = current();
    const work = workOf();
    const original = app.collection.papers.get(paper.copy_of);
    const copies = [...app.collection.papers.values()].filter((own) => own.copy_of === paper.id);
    const cited = work?.references.length > 0 && h("a", { href: workHref(work.id) }, countOf(work));
    return [
      h("p.kind", t("paper")),
      heading(paperTitle(paper)),
      stateRemark(paper),
      facts([
        [t("label.AUTHOR"), paper.authors.map((id) => personLink(id))],
        [t("label.YEAR"), [paper.year]],
        [t("paper.file"), [paper.source, ...paper.also]],
        [t("paper.copyOf"), [original && [paperLink(original), " ", t("paper.notCounted")]]],
        [t("paper.copies"), copies.map((copy) => paperLink(copy, copy.name))],
        [t("paper.cited"), [cited]],
      ]),
      app.desk?.paperTools(paper),
    ];
  }

  const tabs = {
    references: () => referenceList({ references: () => current().references, showsPaper: false }),
    ...(workOf() && { network: () => network(WORKS, workOf) }),
  };
  return tabbedView(head, first.references.length || first.rejected.length ? tabs : {});
}
