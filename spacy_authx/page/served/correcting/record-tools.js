// What can be done with a whole reference.

import { app } from "../../app.js";
import { button, labelled, options } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { inheritedNames } from "../../parts/names.js";
import { t, term } from "../../words/words.js";

/** `handler` makes a button's handler from a function that gives its correction. */
export function recordTools(handler) {
  const types = app.settings.types.map((name) => [name, term("type", name)]);
  const type = h("select", options(types));
  const tool = (name, correction) => button(t(`edit.${name}`), handler(correction));
  const retyping = () => ({ action: "type", type: type.value });
  const retype = tool("type", retyping);
  const join = tool("join", () => ({ action: "join" }));
  const reject = tool("reject", () => ({ action: "reject" }));
  const disinherit = tool("disinherit", () => ({ action: "unmark", label: "INHERITED" }));
  const following = h("p.remark.following");

  let savedType;

  /** The correction for a type that is chosen and not saved, if there is one. */
  const pending = () => type.value !== savedType && retyping();

  function show(record, { paper, position }) {
    const next = paper.references[position + 1];
    const isUnsaved = savedType && pending();
    savedType = record.type ?? "other";
    if (!isUnsaved) type.value = savedType;
    join.disabled = !next;
    disinherit.hidden = !inheritedNames(record).length;
    following.textContent = next ? t("edit.following", { text: next.text }) : "";
  }

  const tools = h(
    "section.stack",
    h("h3", t("edit.record")),
    h("div.fields", labelled(t("type"), type), retype),
    h("div.actions", join, reject, disinherit),
    following,
  );
  return { tools, show, pending };
}
