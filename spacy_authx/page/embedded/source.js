// Full records and exports, from the packs in the static view's file.

import { app } from "../app.js";
import { byDoubt, byPlace } from "../collection/ranking.js";
import { mapUnpacked } from "./unpack.js";

export class EmbeddedSource {
  #packs;
  #formats;
  // By a paper's id: its number, and the number of its first reference
  #places = new Map();

  constructor({ listing, chunk, references, works, results, formats }) {
    this.#packs = { chunk, references, works, results };
    this.#formats = formats;
    let first = 0;
    listing.papers.forEach((paper, number) => {
      this.#places.set(paper.id, { number, first });
      first += paper.references.length;
    });
  }

  async references(references, { withMentions = false } = {}) {
    const [records, mentions] = await Promise.all([
      this.#stored(references, (stored) => stored.record),
      withMentions ? this.#mentions(references) : [],
    ]);
    return new Map(
      references.map(({ id }, n) => [id, { record: records[n], mentions: mentions[n] }]),
    );
  }

  async works(works) {
    const { chunk, works: packs } = this.#packs;
    const records = await mapUnpacked(
      works,
      (work) => packs[Math.floor(work.id.slice(1) / chunk)],
      (work, stored) => stored?.find(({ id }) => id === work.id)?.record,
    );
    // A work without a record of its own is shown as its first reference.
    const only = works.map((work, n) => (records[n] ? undefined : work.references[0]));
    const found = await this.references(only.filter(Boolean));
    return new Map(works.map(({ id }, n) => [id, records[n] ?? found.get(only[n]?.id)?.record]));
  }

  async formats() {
    return [...Object.keys(this.#formats), "jsonl"].map((name) => ({
      name,
      scope: "references",
      is_text: true,
    }));
  }

  /** Without `references` or `works`, it has everything. A work is its surest reference. */
  async file({ format, works, references = works?.flatMap(surest) }) {
    if (format === "jsonl") return new File(await this.#lines(references), "references.jsonl");
    const { suffix, head, separator, tail } = this.#formats[format];
    const chosen = references ?? app.collection.references().toSorted(byPlace);
    const entries = await this.#stored(chosen, (stored) => stored.entries[format]);
    return new File([head, entries.join(separator), tail], `references${suffix}`);
  }

  #stored(references, take) {
    const { chunk, references: packs } = this.#packs;
    const numberOf = ({ paper, position }) => this.#places.get(paper.id).first + position;
    return mapUnpacked(
      references,
      (reference) => packs[Math.floor(numberOf(reference) / chunk)],
      (reference, stored) => take(stored[numberOf(reference) % chunk]),
    );
  }

  #resultOf = (paper) => this.#packs.results[this.#places.get(paper.id).number];

  #mentions(references) {
    return mapUnpacked(
      references,
      ({ paper }) => this.#resultOf(paper),
      ({ position }, { mentions = [] }) => mentions.filter((own) => own.reference === position),
    );
  }

  async #lines(selection) {
    const papers = [...app.collection.papers.values()];
    const chosen = selection?.toSorted(byPlace) ?? papers.flatMap((paper) => paper.references);
    const records = await this.#stored(chosen, (stored) => stored.record);
    const byPaper = Map.groupBy(chosen.keys(), (n) => chosen[n].paper);
    return mapUnpacked(
      selection ? [...byPaper.keys()] : papers,
      this.#resultOf,
      (paper, result) => {
        const numbers = byPaper.get(paper) ?? [];
        const line = { ...result, references: numbers.map((n) => records[n]) };
        const references = numbers.map((n) => chosen[n]);
        if (selection) line.mentions = renumbered(result.mentions, references);
        return `${JSON.stringify(line)}\n`;
      },
    );
  }
}

const surest = (work) => work.references.toSorted(byDoubt).slice(-1);

function renumbered(mentions, references) {
  const numbers = new Map(references.map(({ position }, number) => [position, number]));
  return mentions
    ?.filter((mention) => numbers.has(mention.reference))
    .map((mention) => ({ ...mention, reference: numbers.get(mention.reference) }));
}
