// A searchable list in a dialog, of which the user ticks some.

import { Query } from "../collection/search.js";
import { choice, labelled, searchInput } from "../parts/controls.js";
import { countOf } from "../parts/counts.js";
import { fill, h, turns } from "../parts/dom.js";
import { highlighted } from "../parts/painted.js";
import { report } from "../shell/notice.js";
import { t } from "../words/words.js";

const MAX_SHOWN = 40;

/** `kind` searches and describes the `items`. `chosen` is the set of those that are ticked. */
export function chooser({ kind, items, legend, typed = "", onChange }) {
  const chosen = new Set();
  const search = searchInput(() => draw().catch(report));
  const rows = h("div.choices");
  const status = h("p.remark", { role: "status" });
  const takeTurn = turns();

  function row(item, { title, byline, files = [] }, query) {
    function onchange({ target }) {
      chosen[target.checked ? "add" : "delete"](item);
      onChange();
    }
    const count = item.references?.length > 0 && countOf(item);
    const remarks = [byline, ...files, count].filter(Boolean).join(" · ");
    return choice(
      h("input", { type: "checkbox", checked: chosen.has(item), onchange }),
      h("span.title", { dir: "auto" }, highlighted(title, query)),
      h("span.remark", highlighted(remarks, query)),
    );
  }

  async function draw() {
    const isLatest = takeTurn();
    const query = new Query(search.value);
    const found = items.filter(kind.isFoundBy(query));
    // What is ticked stays in sight, whatever the search.
    const shown = [...new Set([...chosen, ...found.slice(0, MAX_SHOWN)])];
    const descriptions = await kind.describe(shown);
    if (!isLatest()) return;
    fill(
      rows,
      descriptions.map((description, n) => row(shown[n], description, query)),
    );
    const isCut = found.length > MAX_SHOWN;
    status.textContent = t(isCut ? "chooser.some" : "chooser.all", {
      n: found.length,
      shown: MAX_SHOWN,
    });
  }

  search.value = typed;
  draw().catch(report);
  const list = h("fieldset", h("legend", legend), rows);
  return { chosen, content: [labelled(t("chooser.search"), search), list, status] };
}
