// A record's names and spans.

export const ROLES = ["author", "editor", "translator", "container_author"];

export const namesOf = (record, role) => record[`${role}s`] ?? [];

export function inverted({ literal, family, given, suffix }) {
  return literal ?? [family, given, suffix].filter(Boolean).join(", ");
}

export function inheritedNames(record) {
  return ROLES.flatMap((role) => namesOf(record, role)).filter((name) => name.inherited);
}

/** A record counts code points, and a string counts UTF-16 units. */
export const toCodePoints = (text, offset) => [...text.slice(0, offset)].length;

/** Its spans, in UTF-16 units. One that is a name has that `name`. */
export function spansOf({ text, spans = [], ...record }) {
  const offsets = [0];
  for (const sign of text) offsets.push(offsets.at(-1) + sign.length);
  const printed = ROLES.flatMap((role) =>
    namesOf(record, role)
      .filter((name) => !name.inherited)
      .map((name) => {
        const isBody = name.literal && (role === "author" || role === "editor");
        return { name, label: isBody ? "CORPORATE" : role.toUpperCase() };
      }),
  );
  return spans.map(([from, to, label]) => {
    const [start, end] = [offsets[from], offsets[to]];
    const fits = (own) =>
      own.label === label && (label !== "CORPORATE" || own.name.literal === text.slice(start, end));
    const index = printed.findIndex(fits);
    return { start, end, label, name: index < 0 ? null : printed.splice(index, 1)[0].name };
  });
}
