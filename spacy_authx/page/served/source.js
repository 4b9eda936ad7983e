// Full records and exports, from the server.

import { getJson, request } from "./http.js";
import { noteExport } from "./keeping.js";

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
    return new Map((await shown("works", works)).map(({ id, record }) => [id, record]));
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
