// On a paper's page: merging and removing it, and its rejected references.

import { app } from "../app.js";
import { WORKS } from "../parts/cited.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { paperTitle } from "../parts/links.js";
import { guarded, say } from "../shell/notice.js";
import { go, hrefOf } from "../shell/route.js";
import { t } from "../words/words.js";
import { rejectedItem } from "./correcting/rows.js";
import { forgetFailure } from "./failures.js";
import { write } from "./workspace.js";

export function paperTools(paper, decisions) {
  const work = paper.isCounted && app.collection.work(paper.work);
  const removing = button(t("remove"), () => confirmRemoval(paper), { key: "remove" });
  const rejected = paper.rejected.map(([correction, text]) => rejectedItem({ text }, correction));
  return [
    h("div.actions", work && decisions(WORKS, work), removing),
    rejected.length > 0 &&
      h(
        "details",
        { "data-key": "rejected" },
        h("summary", t("rejected.count", { n: rejected.length })),
        h("ul.rows", rejected),
      ),
  ];
}

function confirmRemoval(paper) {
  const name = paperTitle(paper);
  async function remove() {
    if (paper.id < 0) forgetFailure(paper.source);
    else await write("DELETE", `papers/${paper.id}`);
    await go(hrefOf("papers"), { replace: true });
    say(t("remove.done", { name }));
  }
  const dialog = openDialog(
    t("remove.title"),
    h("p", t("remove.about", { name })),
    h(
      "div.actions",
      button(t("remove.confirm"), guarded(remove), { kind: "primary" }),
      button(t("cancel"), () => dialog.close()),
    ),
  );
}
