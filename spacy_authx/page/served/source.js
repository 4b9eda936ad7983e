// Full records and exports, from the server.

import { app } from "../app.js";
import { getJson, request } from "./http.js";
import { noteExport } from "./keeping.js";

// A much-cited work is slow to describe, and comes up in many searches.
let knownWorks = new Map();
app.collection.addEventListener("change", () => {
  knownWorks = new Map();
});

const idsOf = (items) => items?.map((item) => item.id);

async function shown(path, items, more = []) {
  if (!items.length) return [];
  const query = new URLSearchParams([...idsOf(items).map((id) => ["id", id]), ...more]);
  return getJson(`${path}?${query}`);
}

export const serverSource = {
  async references(references, { withMentions = false } = {}) {
    const found = await shown("references", references, [["mentions", withMentions]]);
    const entry = ({ id, record, mentions }) => [
      id,
      { record, mentions: withMentions ? (mentions ?? []) : undefined },
    ];
    return new Map(found.map(entry));
  },

  async works(works) {
    const records = knownWorks;
    const missing = works.filter(({ id }) => !records.has(id));
    for (const { id, record } of await shown("works", missing)) records.set(id, record);
    return records;
  },

  formats: () => getJson("formats"),

  async file({ format, network, references, works }) {
    const json = { format, network, references: idsOf(references), works: idsOf(works) };
    const response = await request("POST", "export", { json });
    const name = response.headers.get("Content-Disposition").match(/filename="(.*?)"/)[1];
    const file = new File([await response.blob()], name);
    if (!references && !works) noteExport(format);
    return file;
  },
};
