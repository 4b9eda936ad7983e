// The orders of references, works and persons.

export const byPlace = (a, b) => a.paper.id - b.paper.id || a.position - b.position;

/** What a split or a join has made is read by the model, and is not checked yet. */
export const isChecked = ({ correction, confidence }) => correction > 0 && confidence === 1;

const sureness = (reference) => (isChecked(reference) ? 2 : (reference.confidence ?? 1));

export const byDoubt = (a, b) => sureness(a) - sureness(b) || byPlace(a, b);

export const isBelow = (limit) => (reference) => sureness(reference) < limit;

/** A person's names, or a work's first reference, as a search spells them. */
export const wordingOf = (cited) => cited.keys || cited.references[0]?.keys || "";

export function byCitations(a, b) {
  if (a.nPapers !== b.nPapers) return b.nPapers - a.nPapers;
  if (a.references.length !== b.references.length) return b.references.length - a.references.length;
  const [first, second] = [wordingOf(a), wordingOf(b)];
  return first < second ? -1 : Number(first > second);
}

/** A list that is sorted when it is needed. After a small change, that takes one pass. */
export class Ranking {
  #items = [];
  #isSorted = false;
  #compare;
  #isKept;

  constructor(compare, isKept = () => true) {
    this.#compare = compare;
    this.#isKept = isKept;
  }

  add(item) {
    this.#items.push(item);
  }

  outdate() {
    this.#isSorted = false;
  }

  items() {
    if (!this.#isSorted) this.#items = this.#items.filter(this.#isKept).sort(this.#compare);
    this.#isSorted = true;
    return this.#items;
  }
}
