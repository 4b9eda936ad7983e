// The listing, with each work's and person's references. All counts come from here.

import { byCitations, byDoubt, Ranking } from "./ranking.js";
import { keysOf } from "./search.js";

export class Collection extends EventTarget {
  revision = null;
  papers = new Map();
  #references = new Map();
  #works = new Map();
  #persons = new Map();
  #doubts = new Ranking(byDoubt, (reference) => this.#references.get(reference.id) === reference);
  #citedWorks = new Ranking(byCitations);
  #citedPersons = new Ranking(byCitations);

  /** A listing of everything takes the place of what is here. */
  load(listing, detail) {
    this.papers.clear();
    this.#references.clear();
    for (const cited of [...this.#works.values(), ...this.#persons.values()]) {
      Object.assign(cited, uncited());
    }
    this.apply(listing, detail);
  }

  /** After a correction, `detail` has the id of what was `corrected`, and the `ids` in its place. */
  apply({ revision = this.revision, papers = [], persons = [], removed = [] }, detail = {}) {
    this.revision = revision;
    this.#remove([...removed, ...papers.map((paper) => paper.id)]);
    for (const person of persons) {
      const keys = keysOf([person.name, ...person.forms].join(" "));
      Object.assign(this.#person(person.id), person, { keys });
    }
    for (const paper of papers) this.#add(paper);
    for (const ranking of [this.#doubts, this.#citedWorks, this.#citedPersons]) ranking.outdate();
    this.dispatchEvent(new CustomEvent("change", { detail }));
  }

  reference = (id) => this.#references.get(id);
  work = (id) => ifInUse(this.#works.get(id));
  person = (id) => ifInUse(this.#persons.get(id));

  /** The least sure first, without those of copies. */
  references = () => this.#doubts.items();
  /** The most cited first. */
  works = () => this.#citedWorks.items().filter(ifInUse);
  persons = () => this.#citedPersons.items().filter(ifInUse);

  #work(id) {
    return entry(this.#works, id, this.#citedWorks);
  }

  #person(id) {
    return entry(this.#persons, id, this.#citedPersons);
  }

  #add(listed) {
    const names = [listed.source, ...listed.also].map((source) => source.split(/[/\\]/).at(-1));
    const keys = keysOf([listed.title ?? "", ...names].join(" "));
    const paper = { ...listed, name: names[0], keys, isCounted: listed.copy_of === null };
    paper.references = listed.references.map((row, position) => referenceOf(row, paper, position));
    this.papers.set(paper.id, paper);
    for (const reference of paper.references) this.#references.set(reference.id, reference);
    if (!paper.isCounted) return;

    for (const own of this.#workAndAuthorsOf(paper)) own.papers.push(paper);
    for (const reference of paper.references) {
      this.#doubts.add(reference);
      for (const cited of this.#citedBy(reference)) {
        // A paper's references stay side by side.
        if (cited.references.at(-1)?.paper !== paper) cited.nPapers++;
        cited.references.push(reference);
      }
    }
  }

  #remove(ids) {
    const papers = new Set(ids.map((id) => this.papers.get(id)).filter(Boolean));
    const touched = new Set();
    for (const paper of papers) {
      this.papers.delete(paper.id);
      for (const reference of paper.references) this.#references.delete(reference.id);
      if (!paper.isCounted) continue;
      for (const own of this.#workAndAuthorsOf(paper)) touched.add(own);
      for (const cited of paper.references.flatMap((own) => this.#citedBy(own))) touched.add(cited);
    }
    for (const cited of touched) {
      cited.papers = cited.papers.filter((paper) => !papers.has(paper));
      cited.references = cited.references.filter(({ paper }) => !papers.has(paper));
      cited.nPapers = countPapers(cited.references);
    }
  }

  #workAndAuthorsOf(paper) {
    const authors = [...new Set(paper.authors)].map((id) => this.#person(id));
    return paper.work ? [this.#work(paper.work), ...authors] : authors;
  }

  #citedBy(reference) {
    const cited = reference.persons.map((id) => this.#person(id));
    if (reference.work) cited.push(this.#work(reference.work));
    return cited;
  }
}

export function countPapers(references) {
  const papers = new Set();
  for (const reference of references) papers.add(reference.paper);
  return papers.size;
}

/** `papers` are those that the work is, or that the person wrote. `nPapers` counts the citing. */
const uncited = () => ({ references: [], papers: [], nPapers: 0 });

/** A work or person keeps its object when its last reference goes, since a view may hold it. */
const ifInUse = (cited) => (cited?.references.length || cited?.papers.length ? cited : undefined);

function entry(entries, id, ranking) {
  let cited = entries.get(id);
  if (!cited) {
    cited = Object.assign(uncited(), { id, keys: "" });
    entries.set(id, cited);
    ranking.add(cited);
  }
  return cited;
}

function referenceOf(row, paper, position) {
  const [id, text, confidence, work, persons, nMentions, correction, inherited] = row;
  const keys = keysOf(inherited ? `${inherited} ${text}` : text);
  return { id, text, confidence, work, persons, nMentions, correction, keys, paper, position };
}
