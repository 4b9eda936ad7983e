// How works and persons are named, searched and listed, wherever they appear.

import { app } from "../app.js";
import { t } from "../words/words.js";
import { countOf } from "./counts.js";
import { h } from "./dom.js";
import { paperTitle, personHref, workHref } from "./links.js";
import { inverted, namesOf } from "./names.js";
import { highlighted } from "./painted.js";

const MAX_NAMES = 3;

/** A description has a `title`, and perhaps a `byline`, its `short` form and `files`. */
export const WORKS = {
  name: "work",
  hrefOf: workHref,
  all: () => app.collection.works(),
  isFoundBy: (query) => (work) =>
    work.references.some(query.finds) || work.papers.some(query.finds),
  async describe(works) {
    const records = await app.source.works(works);
    return works.map((work) => describeWork(work, records.get(work.id) ?? {}));
  },
};

export const PERSONS = {
  name: "person",
  hrefOf: personHref,
  all: () => app.collection.persons(),
  isFoundBy: (query) => query.finds,
  describe: async (persons) => persons.map(describePerson),
};

function describeWork({ papers, references }, record) {
  const hasAuthors = namesOf(record, "author").length > 0;
  const names = namesOf(record, hasAuthors ? "author" : "editor");
  const listed = names.slice(0, MAX_NAMES).map(inverted).join("; ");
  const who = [listed, names.length > MAX_NAMES && "et al.", listed && !hasAuthors && t("eds")];
  const first = [names[0]?.family ?? names[0]?.literal, names.length > 1 && "et al.", record.year];
  const byline = [who.filter(Boolean).join(" "), record.year, record.container];
  return {
    record,
    title: record.title || (papers[0] ? paperTitle(papers[0]) : (references[0]?.text ?? "")),
    byline: byline.filter(Boolean).join(" · "),
    short: first.filter(Boolean).join(" "),
    // A paper that nobody cites is known by its file.
    files: papers.map(({ source }) => source),
  };
}

function describePerson({ id, name = id, forms = [], is_body: isBody, papers }) {
  const others = forms.filter((form) => form !== name).join("; ");
  const byline = [
    isBody && t("label.CORPORATE"),
    papers.length > 0 && t("person.wrote", { n: papers.length }),
    others && t("person.also", { forms: others }),
  ];
  return { title: name, byline: byline.filter(Boolean).join(" · ") };
}

export async function citedRows(kind, items, { query, isShort = false } = {}) {
  const descriptions = await kind.describe(items);
  return descriptions.map(({ title, byline, short }, n) => {
    const below = isShort ? short : byline;
    return h(
      "li.entry",
      h(
        "div",
        h("a.title", { href: kind.hrefOf(items[n].id), dir: "auto" }, highlighted(title, query)),
        below && h("p.remark", { dir: "auto" }, highlighted(below, query)),
      ),
      h("p.count", countOf(items[n])),
    );
  });
}
