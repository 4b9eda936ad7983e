// One person or body, and the references that name them.

import { app } from "../app.js";
import { byCitations } from "../collection/ranking.js";
import { PERSONS, WORKS } from "../parts/cited.js";
import { h } from "../parts/dom.js";
import { facts } from "../parts/fields.js";
import { authorityLinks, paperLink } from "../parts/links.js";
import { network } from "../parts/network.js";
import { rankingList } from "../parts/ranking-list.js";
import { referenceList } from "../parts/reference-list.js";
import { t } from "../words/words.js";
import { heading, tabbedView } from "./frame.js";

export function worksOf(person) {
  const ids = new Set([...person.references, ...person.papers].map((own) => own.work));
  return [...ids].map(app.collection.work).filter(Boolean).sort(byCitations);
}

export function personView(person) {
  const head = () => [
    h("p.kind", `${t(person.is_body ? "label.CORPORATE" : "person")} ${person.id}`),
    heading(person.name),
    facts([
      [t("person.forms"), [person.forms.filter((form) => form !== person.name).join("; ")]],
      [t("person.ids"), authorityLinks(person)],
      [t("person.papers"), person.papers.map((paper) => paperLink(paper))],
    ]),
    app.desk && h("div.actions", app.desk.decisions(PERSONS, person)),
  ];

  return tabbedView(head, {
    references: () => referenceList({ references: () => person.references }),
    works: () => rankingList(WORKS, () => worksOf(person)),
    network: () => network(PERSONS, () => person),
  });
}
