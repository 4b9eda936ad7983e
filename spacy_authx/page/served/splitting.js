// Takes references out of a work, or works from a person.

import { WORKS } from "../parts/cited.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h, joined } from "../parts/dom.js";
import { paperTitle } from "../parts/links.js";
import { guarded, say } from "../shell/notice.js";
import { worksOf } from "../views/person.js";
import { t } from "../words/words.js";
import { chooser } from "./chooser.js";
import { noteWork } from "./keeping.js";
import { write } from "./workspace.js";

const REFERENCES = {
  isFoundBy: (query) => query.finds,
  describe: (items) => items.map(({ text, paper }) => ({ title: text, byline: paperTitle(paper) })),
};

export function openSplit(kind, subject) {
  const isWork = kind === WORKS;
  const { chosen, content } = chooser({
    kind: isWork ? REFERENCES : WORKS,
    items: isWork ? subject.references : worksOf(subject),
    legend: t(`split.choose.${kind.name}`),
    onChange() {
      taking.disabled = !chosen.size;
    },
  });

  async function split(leaving) {
    const json = { ids: [subject, ...leaving].map(({ id }) => id) };
    const { ids } = await write("POST", "split", { json });
    noteWork();
    dialog.close();
    async function undo() {
      await write("POST", "merge", { json: { ids } });
      say(t("undone"));
    }
    const link = (id) => h("a", { href: kind.hrefOf(id) }, `${t(kind.name)} ${id}`);
    const others = ids.filter((id) => id !== subject.id).map(link);
    say([t("split.done"), " ", joined(others, ", ")], { action: button(t("undo"), guarded(undo)) });
  }

  const taking = button(
    t("split.chosen"),
    guarded(() => split(chosen)),
    { kind: "primary", disabled: true },
  );
  const dialog = openDialog(
    t(`split.title.${kind.name}`),
    content,
    h(
      "div.actions",
      taking,
      button(
        t("split.automatic"),
        guarded(() => split([])),
      ),
    ),
    h("p.remark", t("split.about")),
  );
  dialog.classList.add("wide");
}
