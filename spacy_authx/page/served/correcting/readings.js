// The other ways in which the model can read a reference.

import { app } from "../../app.js";
import { button } from "../../parts/controls.js";
import { fill, h, joined, newId } from "../../parts/dom.js";
import { inverted, namesOf, ROLES } from "../../parts/names.js";
import { printed } from "../../parts/printed.js";
import { report } from "../../shell/notice.js";
import { percent, t, term } from "../../words/words.js";
import { getJson } from "../http.js";

export function readingList(id, handler) {
  const list = h("ol.rows");
  const element = h("details", { ontoggle: draw }, h("summary", t("readings")), list);

  function row(record, reading, [best]) {
    const text = printed(record);
    text.id = newId();
    // Readings may differ only in how they divide a name.
    const names = ROLES.filter((role) => namesOf(record, role).length).map(
      (role) =>
        `${term("label", role.toUpperCase())}: ${namesOf(record, role).map(inverted).join("; ")}`,
    );
    const differences = app.settings.fields
      .filter((field) => record[field] !== best[field])
      .map((field) => `${term("label", field.toUpperCase())}: ${record[field] ?? "–"}`);
    const chance = record.probability >= 0.01 ? percent(record.probability) : `< ${percent(0.01)}`;
    const remarks = [
      t("readings.likely", { percent: chance }),
      record.type && term("type", record.type),
      ...names,
      ...differences,
    ];
    const take = button(
      t("readings.take"),
      handler(() => ({ action: "reading", reading })),
      {
        kind: "quiet",
        "aria-describedby": text.id,
      },
    );
    const foot = h(
      "div.record-foot",
      h("p.remark", joined(remarks, " · ")),
      h("div.actions", take),
    );
    return h("li.record", text, foot);
  }

  function draw() {
    if (!element.open) return;
    getJson(`references/${id}/readings`).then((records) => fill(list, records.map(row)), report);
  }

  function close() {
    if (list.contains(document.activeElement)) element.querySelector("summary").focus();
    element.open = false;
    fill(list);
  }

  return { element, close };
}
