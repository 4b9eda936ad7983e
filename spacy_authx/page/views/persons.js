import { PERSONS } from "../parts/cited.js";
import { h } from "../parts/dom.js";
import { rankingList } from "../parts/ranking-list.js";
import { t } from "../words/words.js";
import { heading } from "./frame.js";

export function personsView() {
  const { element, draw } = rankingList(PERSONS);
  const about = h("p.remark", t("persons.about"));
  return { element: h("div.narrow", heading(t("persons")), about, element), draw };
}
