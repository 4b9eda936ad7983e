// The page's language. An entry is a text with {placeholders}, or its plural forms by {n}.

import { de } from "./de.js";
import { deTerms } from "./de-terms.js";
import { en } from "./en.js";
import { enTerms } from "./en-terms.js";

export const WORDS = { en: { ...en, ...enTerms }, de: { ...de, ...deTerms } };
const STORED = "spacy-authx.language";

export let language;
let numbers, percents, plurals;

function use(code) {
  language = code;
  numbers = new Intl.NumberFormat(code);
  percents = new Intl.NumberFormat(code, { style: "percent" });
  plurals = new Intl.PluralRules(code);
  document.documentElement.lang = code;
}

export function chooseLanguage(code) {
  use(code);
  try {
    localStorage.setItem(STORED, code);
  } catch {
    // Where storage is forbidden, the choice lasts until the page is closed.
  }
}

function chosenLanguage() {
  try {
    return localStorage.getItem(STORED);
  } catch {
    return null;
  }
}

export function addWords(more) {
  for (const code of Object.keys(WORDS)) Object.assign(WORDS[code], more[code]);
}

export function t(key, values = {}) {
  const entry = WORDS[language][key] ?? key;
  const text = typeof entry === "string" ? entry : entry[plurals.select(values.n)];
  return text.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? number(values[name]) : values[name],
  );
}

/** For names that come with the data, and that the page may not know. */
export const term = (group, name) => WORDS[language][`${group}.${name}`] ?? name;

export const number = (value) => numbers.format(value);

/** Rounded down, so that 79.9% does not look as good as 80%. */
export const percent = (share) => percents.format(Math.floor(share * 100 + 1e-9) / 100);

const wished = [chosenLanguage(), ...navigator.languages.map((tag) => tag.split("-")[0])];
use(wished.find((code) => Object.hasOwn(WORDS, code)) ?? "en");
