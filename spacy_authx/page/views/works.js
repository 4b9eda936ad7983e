import { WORKS } from "../parts/cited.js";
import { h } from "../parts/dom.js";
import { rankingList } from "../parts/ranking-list.js";
import { t } from "../words/words.js";
import { heading } from "./frame.js";

export function worksView() {
  const { element, draw } = rankingList(WORKS);
  const about = h("p.remark", t("works.about"));
  return { element: h("div.narrow", heading(t("works")), about, element), draw };
}
