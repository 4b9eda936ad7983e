// The dialog that copies or downloads a selection, or everything.

import { app } from "../app.js";
import { guarded, report, say } from "../shell/notice.js";
import { t, term } from "../words/words.js";
import { button, labelled, options, radios, select } from "./controls.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { copy, download } from "./saving.js";

const NETWORKS = ["citation", "co-citation", "coupling", "author-co-citation"];
let lastFormat = "bibtex";

/** A selection has a `label`, and `references` or `works`. With neither, it is everything. */
export function openExport(selection) {
  app.source.formats().then((formats) => exportDialog(selection, formats), report);
}

function exportDialog({ label, ...selection }, formats) {
  const canChoose = Boolean(selection.references ?? selection.works);
  const scopes = [canChoose && ["chosen", label], ["all", t("export.all")]].filter(Boolean);
  const scope = radios(t("export.what"), scopes, offerFormats);
  const format = select([], adapt);
  const network = select(NETWORKS.map((name) => [name, term("network", name)]));
  const networkField = labelled(t("export.network"), network);
  const chosenFormat = () => formats.find(({ name }) => name === format.value);

  function offerFormats() {
    const offered = formats.filter((own) => scope.value === "all" || own.scope === "references");
    const groups = Map.groupBy(offered, (own) => own.scope);
    const optgroup = ([name, members]) => {
      const pairs = members.map((own) => [own.name, term("format", own.name)]);
      return h("optgroup", { label: t(`export.scope.${name}`) }, options(pairs));
    };
    fill(format, [...groups].map(optgroup));
    if (offered.some(({ name }) => name === lastFormat)) format.value = lastFormat;
    adapt();
  }

  function adapt() {
    lastFormat = format.value;
    networkField.hidden = !chosenFormat().is_network;
    copying.disabled = !chosenFormat().is_text;
  }

  function file() {
    say(t("export.working"));
    return app.source.file({
      format: format.value,
      network: chosenFormat().is_network ? network.value : undefined,
      ...(scope.value === "chosen" && selection),
    });
  }

  async function copyFile() {
    const isCopied = await copy(await (await file()).text());
    say(t(isCopied ? "export.copied" : "export.notCopied"), { isError: !isCopied });
  }

  async function downloadFile() {
    const made = await file();
    download(made);
    say(t("export.downloaded", { name: made.name }));
  }

  const copying = button(t("export.copy"), guarded(copyFile));
  const downloading = button(t("export.download"), guarded(downloadFile), { kind: "primary" });
  offerFormats();
  openDialog(
    t("export.title"),
    scope,
    labelled(t("export.format"), format),
    networkField,
    h("div.actions", downloading, copying),
  );
}
