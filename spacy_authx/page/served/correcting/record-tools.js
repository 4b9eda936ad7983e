// What can be done with a whole reference.

import { app } from "../../app.js";
import { button, labelled, select } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { inheritedNames } from "../../parts/names.js";
import { t, term } from "../../words/words.js";

/** `handler` makes a button's handler from a function that gives its correction. */
export function recordTools(handler) {
  const types = app.settings.types.map((name) => [name, term("type", name)]);
  let savedType, next;
  let isChosen = false;
  const type = select(types, () => {
    isChosen = true;
  });
  const tool = (name, correction) => button(t(`edit.${name}`), handler(correction));
  const retyping = () => ({ action: "type", type: type.value });
  const retype = tool("type", retyping);
  const join = tool("join", () => ({ action: "join", following: next.text }));
  const reject = tool("reject", () => ({ action: "reject" }));
  const disinherit = tool("disinherit", () => ({ action: "unmark", label: "INHERITED" }));
  const following = h("p.remark.following");

  /** The correction for a type that is chosen and not saved, if there is one. */
  const pending = () => type.value !== savedType && retyping();

  function show(record, { paper, position }) {
    next = paper.references[position + 1];
    savedType = record.type ?? "other";
    isChosen &&= type.value !== savedType;
    if (!isChosen) type.value = savedType;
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
