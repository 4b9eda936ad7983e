// One reference in a list. It opens to its fields and the places that cite it.

import { app } from "../app.js";
import { report } from "../shell/notice.js";
import { t, term } from "../words/words.js";
import { confidenceBadge } from "./confidence.js";
import { button } from "./controls.js";
import { fill, h, joined, newId } from "./dom.js";
import { openExport } from "./export.js";
import { fieldList } from "./fields.js";
import { paperLink, workHref } from "./links.js";
import { lacksSentences, mentionList, placeOf, sentenceHint } from "./mentions.js";
import { inheritance, printed } from "./printed.js";

/** `opened` has the ids of the open rows. `mentions` are shown if they are given. */
export function recordRow(reference, { record, mentions }, { query, opened, showsPaper }) {
  const text = printed(record, query);
  text.id = newId();
  const panel = h("div.panel");
  const toggle = button(t("details"), () => show(!opened.has(reference.id)), {
    kind: "quiet disclosure",
    key: "details",
  });

  function show(isOpen) {
    opened[isOpen ? "add" : "delete"](reference.id);
    toggle.ariaExpanded = String(isOpen);
    panel.hidden = !isOpen;
    if (isOpen && !panel.hasChildNodes()) fill(panel, details(reference, record, !mentions));
  }
  show(opened.has(reference.id));

  const actions = h("div.actions", app.desk?.recordActions(reference), toggle);
  for (const action of actions.children) action.setAttribute("aria-describedby", text.id);
  const place = h("span", joined(placeOf(record), ", "));
  const remarks = [
    confidenceBadge(reference),
    record.type && h("span", term("type", record.type)),
    h("span.origin", showsPaper && paperLink(reference.paper), place),
  ];
  return h(
    "li.record",
    { "data-key": reference.id, tabindex: -1 },
    mentions && h("h3", paperLink(reference.paper)),
    text,
    inheritance(record, query),
    h("div.record-foot", h("p.remark", joined(remarks, " ")), actions),
    panel,
    mentions && mentionList(mentions),
  );
}

function details(reference, record, needsMentions) {
  const work = app.collection.work(reference.work);
  const exporting = () => openExport({ label: t("export.record"), references: [reference] });
  const places = h("div");
  if (needsMentions && reference.nMentions) drawMentions(places, reference).catch(report);
  return [
    fieldList(record),
    places,
    h(
      "div.actions",
      work && h("a", { href: workHref(work.id) }, t("toWork")),
      button(t("export"), exporting, { key: "export" }),
    ),
  ];
}

async function drawMentions(holder, reference) {
  const found = await app.source.references([reference], { withMentions: true });
  const mentions = found.get(reference.id)?.mentions ?? [];
  fill(holder, mentionList(mentions), lacksSentences(mentions) && sentenceHint());
}
