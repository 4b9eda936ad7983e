// What can be done with a chosen stretch: mark it, unmark it, swap a name in it, or split before it.

import { app } from "../../app.js";
import { button, labelled, options } from "../../parts/controls.js";
import { h } from "../../parts/dom.js";
import { ROLES, spansOf, toCodePoints } from "../../parts/names.js";
import { t, term } from "../../words/words.js";
import { picker } from "./picker.js";

const OTHER_NAMES = ["CORPORATE_AUTHOR", "CORPORATE_EDITOR", "REPEATED_AUTHOR"];

function labelSelect() {
  const capitals = (names) => names.map((name) => name.toUpperCase());
  const groups = {
    names: [...capitals(ROLES), ...OTHER_NAMES],
    parts: ["FAMILY", "GIVEN"],
    fields: capitals(app.settings.fields),
  };
  const optgroup = ([name, labels]) => {
    const pairs = labels.map((label) => [label, term("label", label)]);
    return h("optgroup", { label: t(`mark.${name}`) }, options(pairs));
  };
  return h("select", Object.entries(groups).map(optgroup));
}

/** `handler` makes a button's handler from a function that gives its correction. */
export function stretchTools(handler) {
  let record, stretch, used;
  const offset = (units) => toCodePoints(record.text, units);
  const offsets = () => ({ start: offset(stretch.start), end: offset(stretch.end) });
  const person = () =>
    spansOf(record).find(
      ({ name, start, end }) => name && !name.literal && start < stretch.end && stretch.start < end,
    );

  const label = labelSelect();
  function tool(action, details, kind) {
    function correction() {
      used = stretch;
      return { action, ...details() };
    }
    return button(t(`edit.${action}`), handler(correction, clearIfUsed), { kind });
  }

  /** Other words may have been chosen meanwhile. */
  function clearIfUsed() {
    if (stretch?.start === used.start && stretch.end === used.end) chooser.clear();
  }

  const mark = tool("mark", () => ({ ...offsets(), label: label.value }), "primary");
  const unmark = tool("unmark", offsets);
  const swap = tool("swap", () => ({ start: offset(person().start) }));
  const split = tool("split", () => ({ start: offsets().start }));

  const chooser = picker((chosen) => {
    stretch = chosen;
    mark.disabled = unmark.disabled = !stretch;
    swap.disabled = !stretch || !person();
    split.disabled = !stretch?.start;
  });

  const tools = h(
    "section.stack",
    h("h3", t("edit.stretch")),
    chooser.lists,
    h("div.fields", labelled(t("mark.as"), label), mark),
    h("div.actions", unmark, swap, split),
  );

  function show(shown) {
    record = shown;
    chooser.show(record);
  }

  return { ...chooser, tools, show };
}
