import { t } from "../words/words.js";

/** The one wording of a count, beside a work or a person and above their references. */
export function countOf({ references, nPapers }) {
  const count = t("count.references", { n: references.length });
  return nPapers ? `${count} ${t("count.inPapers", { n: nPapers })}` : count;
}
