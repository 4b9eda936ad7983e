// A record as a list of its named fields.

import { app } from "../app.js";
import { percent, t, term } from "../words/words.js";
import { h, joined } from "./dom.js";
import { authorityLinks, outerLink, personLink } from "./links.js";
import { inverted, namesOf, ROLES } from "./names.js";
import { isDoubtful, tinted } from "./printed.js";

const CUT_SHORT = { author: "et_al", editor: "editors_et_al" };

/** A work's fields are plain: they belong to no printed text, and so have no colours. */
export function fieldList(record, { isPlain = false } = {}) {
  const nameOf = (label) => (isPlain ? term("label", label) : tinted(label, term("label", label)));
  const named = (name) => nameOf(name.toUpperCase());
  const shown = isPlain ? linkedName : nameWithParts;
  const names = ROLES.map((role) => [
    named(role),
    [...namesOf(record, role).map(shown), record[CUT_SHORT[role]] && "et al."],
  ]);
  const fields = app.settings.fields.map((field) => [
    named(field),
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

const linkedName = (name) => personLink(name.person, inverted(name));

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
  return [linkedName(name), " ", h("span.remark", joined(remarks, " · "))];
}
