// Shows the view that the address names. A view has an `element`, and `draw(params, change)`.

import { app } from "../app.js";
import { turns } from "../parts/dom.js";
import { missingView } from "../views/missing.js";
import { paperView } from "../views/paper.js";
import { papersView } from "../views/papers.js";
import { personView } from "../views/person.js";
import { personsView } from "../views/persons.js";
import { referencesView } from "../views/references.js";
import { workView } from "../views/work.js";
import { worksView } from "../views/works.js";
import { chooseLanguage, t } from "../words/words.js";
import { focusOn, topDialog } from "./focus.js";
import { drawMasthead } from "./masthead.js";
import { hush, report } from "./notice.js";
import { currentRoute, go, hrefOf, watchRoute } from "./route.js";

const main = document.getElementById("main");
const sections = new Map([
  ["references", referencesView],
  ["works", worksView],
  ["persons", personsView],
  ["papers", papersView],
]);
const singles = new Map([
  ["works", { view: workView, find: (id) => app.collection.work(id) }],
  ["persons", { view: personView, find: (id) => app.collection.person(id) }],
  ["papers", { view: paperView, find: (id) => app.collection.papers.get(Number(id)) }],
]);

const takeTurn = turns();
let shown = null;

export function start(home = "references") {
  for (const [name, view] of app.desk?.sections ?? []) sections.set(name, view);
  watchRoute(show);
  app.collection.addEventListener("change", ({ detail }) => show({ change: detail }));
  if (currentRoute().path) show({ place: history.state });
  else go(hrefOf(home), { replace: true });
}

function switchLanguage(code) {
  chooseLanguage(code);
  hush();
  shown = null;
  show({});
}

function viewFor({ path, section, id }, change) {
  const subject = id ? singles.get(section)?.find(id) : null;
  // A correction may leave nothing of a work, and must still be there to be undone.
  const isSame = shown?.path === path && (shown.exists === Boolean(subject) || change?.corrected);
  if (isSame) return shown;
  const make = id
    ? subject && singles.get(section).view
    : sections.get(path ? section : "references");
  return { ...(make ?? missingView)(subject), path, exists: Boolean(subject) };
}

async function show({ from, place, change }) {
  const isLatest = takeTurn();
  main.ariaBusy = "true";
  if (!change) {
    // Keystrokes that have queued up meanwhile come first.
    await new Promise((resolve) => setTimeout(resolve));
    if (!isLatest()) return;
  }
  const route = currentRoute();
  const view = viewFor(route, change);
  const hasMoved = shown !== null && shown.path !== view.path;
  if (hasMoved) {
    hush();
    topDialog()?.close();
  }
  await view.draw(route.params, change).catch(report);
  if (!isLatest()) return;

  if (view !== shown) main.replaceChildren(view.element);
  shown = view;
  main.ariaBusy = null;
  drawMasthead([...sections.keys()], route.section, switchLanguage);
  document.title = `${main.querySelector("h1")?.textContent} – ${t("brand")}`;
  if (place) {
    scrollTo(0, place.top);
    if (hasMoved) focusOn(place.focus);
  } else if (hasMoved) {
    scrollTo(0, 0);
    focusOn([]);
  } else if (from?.closest(".pager")) {
    const summary = main.querySelector(".summary");
    summary.focus({ preventScroll: true });
    summary.scrollIntoView();
  }
}
