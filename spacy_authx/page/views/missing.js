import { h } from "../parts/dom.js";
import { hrefOf } from "../shell/route.js";
import { t } from "../words/words.js";
import { heading } from "./frame.js";

export function missingView() {
  const home = h("a", { href: hrefOf("references") }, t("missing.home"));
  const element = h("div.narrow", heading(t("missing")), h("p", t("missing.why")), h("p", home));
  return { element, draw: async () => {} };
}
