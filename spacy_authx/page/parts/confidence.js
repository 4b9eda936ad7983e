// How sure a record is, in words and figures.

import { app } from "../app.js";
import { isChecked } from "../collection/ranking.js";
import { percent, t } from "../words/words.js";
import { h } from "./dom.js";

const VERY_SURE = 0.95;
const EVEN = 0.5;

function levelOf(confidence) {
  if (confidence < app.settings.sure) return confidence < EVEN ? "low" : "doubtful";
  return confidence < VERY_SURE ? "fair" : "high";
}

export function confidenceBadge(reference) {
  const { confidence } = reference;
  if (isChecked(reference)) return h("span.badge.checked", t("confidence.checked"));
  if (confidence === null) return h("span.badge", t("confidence.unknown"));
  const level = levelOf(confidence);
  return h(`span.badge.${level}`, `${t(`confidence.${level}`)}, ${percent(confidence)}`);
}
