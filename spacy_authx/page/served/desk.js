// What the server adds to the views.

import { button } from "../parts/controls.js";
import { t } from "../words/words.js";
import { addView } from "./adding/view.js";
import { recordActions, rejectedRow } from "./correcting/rows.js";
import { keepingBanner } from "./keeping.js";
import { openMerge } from "./merging.js";
import { paperTools } from "./paper-tools.js";
import { openSplit } from "./splitting.js";

function decisions(kind, subject) {
  const canSplit = subject.references.length + subject.papers.length > 1;
  return [
    button(t("merge"), () => openMerge(kind, subject), { key: "merge" }),
    canSplit && button(t("split"), () => openSplit(kind, subject), { key: "split" }),
  ];
}

export const desk = {
  sections: [["add", addView]],
  keeping: keepingBanner,
  recordActions,
  rejectedRow,
  decisions,
  paperTools: (paper) => paperTools(paper, decisions),
};
