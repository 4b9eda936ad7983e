// Makes one of several works, or of several persons.

import { wordingOf } from "../collection/ranking.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { guarded, report, say } from "../shell/notice.js";
import { t } from "../words/words.js";
import { chooser } from "./chooser.js";
import { noteWork } from "./keeping.js";
import { write } from "./workspace.js";

export function openMerge(kind, subject) {
  kind.describe([subject]).then(([own]) => mergeDialog(kind, subject, own), report);
}

/** The first family name finds the likeliest twins. */
function likelySearch({ title, record }) {
  if (!record) return title.split(",")[0];
  const [first] = [...(record.authors ?? []), ...(record.editors ?? [])];
  return first?.family ?? first?.literal ?? title.split(" ").slice(0, 2).join(" ");
}

/** The longer the beginning that it shares with the subject, the earlier: "Beck, U.", then "Becker". */
function likeliestFirst(subject) {
  const wanted = wordingOf(subject);
  function shared(own) {
    const keys = wordingOf(own);
    let n = 0;
    while (n < wanted.length && keys[n] === wanted[n]) n++;
    return n;
  }
  return (a, b) => shared(b) - shared(a);
}

function mergeDialog(kind, subject, description) {
  const { chosen, content } = chooser({
    kind,
    items: kind
      .all()
      .filter((own) => own !== subject)
      .sort(likeliestFirst(subject)),
    legend: t(`merge.choose.${kind.name}`),
    typed: likelySearch(description),
    onChange() {
      merging.disabled = !chosen.size;
    },
  });

  async function undo() {
    await write("POST", "split", { json: { ids: [subject.id] } });
    say(t("undone"));
  }

  async function merge() {
    await write("POST", "merge", { json: { ids: [subject, ...chosen].map(({ id }) => id) } });
    noteWork();
    dialog.close();
    say(t("merge.done"), { action: button(t("undo"), guarded(undo)) });
  }

  const merging = button(t("merge.confirm"), guarded(merge), { kind: "primary", disabled: true });
  const dialog = openDialog(
    t(`merge.title.${kind.name}`),
    h("p.title", { dir: "auto" }, description.title),
    content,
    h("div.actions", merging),
  );
  dialog.classList.add("wide");
}
