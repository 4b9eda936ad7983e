// A search finds the texts in which each typed word begins a word.

import { APOSTROPHES, PRINTED_SPELLINGS, spellingsOf, TYPED_SPELLINGS } from "./spelling.js";

const ASCII_GAP = /[^a-z0-9'`\u0080-\uffff]+/g;
const HARD_WORD = / [a-z0-9]*[^ a-z0-9][^ ]*/g;
const TYPED_WORD = new RegExp(`[\\p{L}\\p{N}\\p{M}\\p{Cf}${APOSTROPHES}]+`, "gu");
// A sign with its accents. An apostrophe needs the letters after it to be spelled.
const PIECE = new RegExp(`[${APOSTROPHES}](?=(\\p{L}{3}))|.\\p{M}*`, "gsu");

function remembered(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

const hardWord = remembered((word) => ` ${spellingsOf(word, PRINTED_SPELLINGS).join(" ")}`);

/** What a search looks at: each spelling of each word, after a space. Most words are ASCII. */
export function keysOf(text) {
  return ` ${text}`.toLowerCase().replace(ASCII_GAP, " ").replace(HARD_WORD, hardWord);
}

export class Query {
  #patterns;

  constructor(typed) {
    const words = new Set(typed.match(TYPED_WORD));
    this.#patterns = [...words]
      .map((word) => spellingsOf(word, TYPED_SPELLINGS))
      .filter((spellings) => spellings.length)
      .map((spellings) => new RegExp(` (?:${spellings.join("|").replaceAll(" ", " +")})`));
  }

  get isEmpty() {
    return !this.#patterns.length;
  }

  /** Whether it finds something that has `keys`. */
  finds = ({ keys }) => this.#patterns.every((pattern) => pattern.test(keys));

  /** The stretches of a text that match, in order and apart from each other. */
  stretchesIn(text) {
    if (this.isEmpty) return [];
    const pieces = [...text.matchAll(PIECE)];
    const found = pieceSpellings.flatMap((spell) => {
      const { keys, origins } = spelledPieces(pieces, spell);
      return this.#patterns
        .flatMap((pattern) => [...keys.matchAll(new RegExp(pattern, "g"))])
        .map(({ index, 0: match }) => {
          const last = origins[index + match.length - 1];
          return { start: origins[index + 1].index, end: last.index + last[0].length };
        });
    });
    return united(found);
  }
}

const pieceSpellings = PRINTED_SPELLINGS.map(remembered);

/** With the piece that each unit of the spelling comes from. */
function spelledPieces(pieces, spell) {
  let keys = " ";
  const origins = [null];
  for (const piece of pieces) {
    const [sign, ahead] = piece;
    const spelled = ahead ? spell(sign + ahead).match(/^ ?/)[0] : spell(sign);
    keys += spelled;
    while (origins.length < keys.length) origins.push(piece);
  }
  return { keys, origins };
}

function united(stretches) {
  const apart = [];
  for (const stretch of stretches.sort((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && stretch.start <= last.end) last.end = Math.max(last.end, stretch.end);
    else apart.push(stretch);
  }
  return apart;
}
