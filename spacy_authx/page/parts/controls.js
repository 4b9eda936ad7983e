// Native controls, with their labels.

import { t } from "../words/words.js";
import { h, newId } from "./dom.js";

/** `key` lets the focus find the button again after it is drawn anew. */
export function button(text, onclick, { key, kind, ...attributes } = {}) {
  return h(
    "button",
    { type: "button", class: kind, "data-key": key, onclick, ...attributes },
    text,
  );
}

export function closeButton(onclick) {
  return button("×", onclick, { kind: "quiet close", "aria-label": t("close") });
}

export function labelled(text, control) {
  control.id ||= newId();
  return h("div.labelled", h("label", { for: control.id }, text), control);
}

export const options = (pairs) => pairs.map(([value, text]) => h("option", { value }, text));

export const select = (pairs, onchange) => h("select", { onchange }, options(pairs));

export const choice = (input, ...text) => h("label.choice", input, h("span", text));

/** The fieldset gets a `value`, like any other control. */
export function radios(legend, pairs, onchange) {
  const name = newId();
  const inputs = pairs.map(([value], n) => h("input", { type: "radio", name, value, checked: !n }));
  const choices = pairs.map(([, text], n) => choice(inputs[n], text));
  const group = h("fieldset.radios", { onchange }, h("legend", legend), choices);
  return Object.defineProperty(group, "value", {
    get: () => inputs.find((input) => input.checked).value,
    set(value) {
      (inputs.find((input) => input.value === value) ?? inputs[0]).checked = true;
    },
  });
}

export function searchInput(oninput) {
  return h("input", { type: "search", autocomplete: "off", spellcheck: "false", oninput });
}
