// The spellings under which a search finds a word: small letters, without accents.

export const APOSTROPHES = "'’‘ʼʻʹʾʿ`´′";
const APOSTROPHE = new RegExp(`[${APOSTROPHES}]`, "g");
// "l'histoire" has two words, and "Weber's" has one.
const ELISION = /'(?=\p{L}{3})/gu;
// Those of Latin, Greek and Cyrillic, the vowel points of Hebrew and Arabic, and soft hyphens
const ACCENT = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1\u05c2]|[\u064b-\u0652]|\p{Cf}/gu;
// These scripts have no spaces, so that each sign begins a word.
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー]/gu;
const NO_WORD = /[^\p{L}\p{N}\p{M}]+/gu;

const PLAIN = {
  ...{ ß: "ss", æ: "ae", œ: "oe", þ: "th" },
  ...{ ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", ς: "σ" },
};
const WRITTEN_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };

function replacing(table) {
  const pattern = new RegExp(`[${Object.keys(table).join("")}]`, "g");
  return (text) => text.replace(pattern, (letter) => table[letter]);
}
const plain = replacing(PLAIN);
const writtenOut = replacing(WRITTEN_OUT);

function spelled(text, { isWrittenOut, partsElisions }) {
  let small = text.replace(APOSTROPHE, "'").normalize("NFKC").toLowerCase();
  if (isWrittenOut) small = writtenOut(small);
  if (partsElisions) small = small.replace(ELISION, " ");
  return plain(small.normalize("NFD").replace(ACCENT, "").normalize("NFC"))
    .replaceAll("'", "")
    .replace(UNSPACED, " $& ")
    .replace(NO_WORD, " ");
}

const spelling = (options) => (text) => spelled(text, options);

// "Müller" is "muller" and "mueller", and "O’Reilly" is "oreilly".
export const TYPED_SPELLINGS = [spelling({}), spelling({ isWrittenOut: true })];
// Where it is printed, it is "o reilly" too.
export const PRINTED_SPELLINGS = [
  ...TYPED_SPELLINGS,
  spelling({ partsElisions: true }),
  spelling({ isWrittenOut: true, partsElisions: true }),
];

export function spellingsOf(word, spellings) {
  return [...new Set(spellings.map((spell) => spell(word).trim()))].filter(Boolean);
}
