// The page with its server.

import { app } from "./app.js";
import { button } from "./parts/controls.js";
import { fill, h } from "./parts/dom.js";
import { watchDrops } from "./served/adding/dropping.js";
import { desk } from "./served/desk.js";
import { getJson } from "./served/http.js";
import { watchLeaving } from "./served/keeping.js";
import { serverSource } from "./served/source.js";
import { takeToken } from "./served/token.js";
import { de } from "./served/words/de.js";
import { en } from "./served/words/en.js";
import { loadListing, watchRevision } from "./served/workspace.js";
import { reasonOf } from "./shell/notice.js";
import { start } from "./shell/shell.js";
import { heading } from "./views/frame.js";
import { addWords, t } from "./words/words.js";

async function open() {
  try {
    app.settings = await getJson("settings");
    await loadListing();
  } catch (error) {
    const again = button(t("retry"), open, { kind: "primary" });
    const reason = h("p", { role: "alert" }, reasonOf(error));
    fill(document.getElementById("main"), h("div.narrow", heading(t("brand")), reason, again));
    return;
  }
  start(app.collection.papers.size ? "references" : "add");
  watchRevision();
  watchLeaving();
  watchDrops();
}

addWords({ en, de });
app.source = serverSource;
app.desk = desk;
takeToken();
addEventListener("popstate", takeToken);
open();
