// Says how far a file was read, and why no further.

import { app } from "../app.js";
import { STATES, stateOf } from "../collection/states.js";
import { hrefOf } from "../shell/route.js";
import { t, term } from "../words/words.js";
import { h, joined } from "./dom.js";

export function stateRemark(paper) {
  const state = stateOf(paper);
  if (state === "read") return null;
  const message = paper.message && h("span.remark", { lang: "en" }, paper.message);
  const badge = h(`span.badge.${state}`, t(`state.${state}`));
  return h("p.state", joined([badge, reasonFor(paper, state), message], " "));
}

function reasonFor({ status, unread_pages: unread }, state) {
  if (state !== "partly") return term("status", status);
  return unread.length ? t("status.unreadPages", { n: unread.length }) : t("status.gaps");
}

export function countStates(papers) {
  const counts = Object.fromEntries(STATES.map((state) => [state, 0]));
  for (const paper of papers) counts[stateOf(paper)]++;
  return counts;
}

/** Leads to the files that failed or were partly read, if there are any. */
export function troubleLinks() {
  const counts = countStates(app.collection.papers.values());
  const link = (state) =>
    h("a", { href: hrefOf("papers", { state }) }, t(`trouble.${state}`, { n: counts[state] }));
  const links = ["failed", "partly"].filter((state) => counts[state]).map(link);
  return links.length > 0 && h("p.trouble", joined(links, " · "));
}
