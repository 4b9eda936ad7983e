// One work, and each place that cites it.

import { app } from "../app.js";
import { WORKS } from "../parts/cited.js";
import { button } from "../parts/controls.js";
import { h, joined } from "../parts/dom.js";
import { openExport } from "../parts/export.js";
import { fieldList } from "../parts/fields.js";
import { paperLink } from "../parts/links.js";
import { network } from "../parts/network.js";
import { referenceList } from "../parts/reference-list.js";
import { t } from "../words/words.js";
import { heading, tabbedView } from "./frame.js";

export function workView(work) {
  async function head() {
    const [{ title, record }] = await WORKS.describe([work]);
    const papers = work.papers.map((paper) => paperLink(paper, paper.name));
    const exporting = () => openExport({ label: t("export.work"), works: [work] });
    return [
      h("p.kind", `${t("work")} ${work.id}`),
      heading(title),
      fieldList({ ...record, title: null }, { isPlain: true }),
      papers.length > 0 && h("p", `${t("work.isPaper")}: `, joined(papers, ", ")),
      h(
        "div.actions",
        work.references.length > 0 && button(t("export.thisWork"), exporting, { key: "work" }),
        app.desk?.decisions(WORKS, work),
      ),
    ];
  }

  return tabbedView(head, {
    places: () => referenceList({ references: () => work.references, withMentions: true }),
    network: () => network(WORKS, () => work),
  });
}
