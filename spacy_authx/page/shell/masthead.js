// The head of the page: its name, its sections and its language. It scrolls away with the rest.

import { app } from "../app.js";
import { button } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { language, t } from "../words/words.js";
import { keepingFocus } from "./focus.js";
import { hrefOf } from "./route.js";

const OTHER_LANGUAGE = { en: ["de", "Deutsch"], de: ["en", "English"] };

export function drawMasthead(sections, current, onLanguage) {
  const [code, name] = OTHER_LANGUAGE[language];
  const links = sections.map((section) =>
    h("a", { href: hrefOf(section), "aria-current": section === current && "page" }, t(section)),
  );
  const content = [
    button(t("skip"), () => document.querySelector("h1").focus(), { kind: "skip" }),
    h("p.brand", t("brand")),
    h("nav.tabs", { "aria-label": t("sections"), "data-key": "sections" }, links),
    button(name, () => onLanguage(code), { kind: "quiet language", key: "language", lang: code }),
  ];
  const masthead = document.getElementById("masthead");
  keepingFocus(() => fill(masthead, h("div.masthead", content), app.desk?.keeping()));
}
