// The places in a paper that cite one of its references.

import { t } from "../words/words.js";
import { h } from "./dom.js";
import { marked, painted } from "./painted.js";

export function placeOf({ page, note }) {
  return [page && t("page", { page: String(page) }), note && t("note", { note: String(note) })];
}

export function mentionList(mentions) {
  if (!mentions.length) return h("p.remark", t("mentions.none"));
  return h("ul.mentions", { "aria-label": t("mentions") }, mentions.map(mentionItem));
}

export const lacksSentences = (mentions) => mentions.some((mention) => !mention.context);

export function sentenceHint() {
  const [before, after] = t("mentions.hint", { command: "\n" }).split("\n");
  return h("p.remark.hint", before, h("code", "spacy-authx extract --context"), after);
}

function mentionItem({ text, context = text, locator, ...mention }) {
  const start = context.indexOf(text);
  const layer = start < 0 ? [] : [marked({ start, end: start + text.length })];
  const place = [...placeOf(mention), locator && t("mentions.locator", { locator })];
  return h(
    "li",
    h("p.remark", place.filter(Boolean).join(" · ") || t("mentions.inText")),
    h("blockquote", { dir: "auto" }, painted(context, [layer])),
  );
}
