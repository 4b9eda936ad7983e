// A reference as it is printed, with its names and fields coloured.

import { app } from "../app.js";
import { t, term } from "../words/words.js";
import { h } from "./dom.js";
import { inheritedNames, inverted, spansOf } from "./names.js";
import { highlighted, matchLayer, painted } from "./painted.js";

export const isDoubtful = (name) => (name?.confidence ?? 1) < app.settings.sure;

export function tinted(label, content, attributes = {}) {
  const element = h("span.field", { "data-label": label, ...attributes }, content);
  element.style.setProperty("--tint", app.settings.colors[label] ?? "transparent");
  return element;
}

export function fieldLayer(record) {
  return spansOf(record).map(({ start, end, label, name }) => {
    const title = term("label", label) + (isDoubtful(name) ? ` (${t("doubtfulName")})` : "");
    const attributes = { title, class: isDoubtful(name) && "unsure" };
    return { start, end, wrap: (content) => tinted(label, content, attributes) };
  });
}

export function printed(record, query) {
  const layers = [fieldLayer(record), matchLayer(record.text, query)];
  return h("p.printed", { dir: "auto" }, painted(record.text, layers));
}

export function inheritance(record, query) {
  const names = inheritedNames(record).map(inverted).join("; ");
  return names && h("p.inherited", `${t("inherited")}: `, h("bdi", highlighted(names, query)));
}

export function legend() {
  const labels = Object.keys(app.settings.colors);
  const entries = labels.map((label) => h("li", tinted(label, term("label", label))));
  const unsure = h("li", tinted("AUTHOR", t("doubtfulName"), { class: "unsure" }));
  return h("details.legend", h("summary", t("legend")), h("ul", entries, unsure));
}
