// A record as a list of its named fields.

import { app } from "../app.js";
import { percent, t, term } from "../words/words.js";
import { h, joined } from "./dom.js";
import { authorityLinks, outerLink, personLink } from "./links.js";
import { inverted, namesOf, ROLES } from "./names.js";
import { isDoubtful, tinted } from "./printed.js";

const CUT_SHORT = { author: "et_al", editor: "editors_et_al" };

export function fieldList(record) {
  const tint = (name) => tinted(name.toUpperCase(), term("label", name.toUpperCase()));
  const names = ROLES.map((role) => [
    tint(role),
    [...namesOf(record, role).map(nameWithParts), record[CUT_SHORT[role]] && "et al."],
  ]);
  const fields = app.settings.fields.map((field) => [
    tint(field),
    [record[field] && outerLink(field, record[field])],
  ]);
  return facts([
    ...names,
    ...fields,
    [t("type"), [record.type && term("type", record.type)]],
    [t("catalogueRecord"), [record.record]],
  ]);
}

/** Each row is a name and its values. One without values is left out. */
export function facts(rows) {
  const entries = rows.map(([name, all]) => {
    const values = all.filter(Boolean).map((value) => h("dd", { dir: "auto" }, value));
    return values.length > 0 && h("div", h("dt", name), values);
  });
  return entries.some(Boolean) && h("dl.facts", entries);
}

function nameWithParts(name) {
  const parts = ["family", "given", "suffix"].map(
    (part) => name[part] && `${t(`name.${part}`)}: ${name[part]}`,
  );
  const remarks = [
    name.literal && term("label", "CORPORATE"),
    ...parts,
    name.inherited && t("name.inherited"),
    isDoubtful(name) && h("strong", `${t("doubtfulName")}, ${percent(name.confidence)}`),
    ...authorityLinks(name),
  ];
  return [personLink(name.person, inverted(name)), " ", h("span.remark", joined(remarks, " · "))];
}
