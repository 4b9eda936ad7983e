// The neighbours of a work or a person: drawn, and as lists.

import { app } from "../app.js";
import { neighboursOf } from "../collection/neighbours.js";
import { keepingFocus } from "../shell/focus.js";
import { number, t } from "../words/words.js";
import { fill, h, turns } from "./dom.js";
import { networkDrawings } from "./network-drawing.js";

const MAX_LISTED = 20;

/** `centre` gives the work or person. */
export function network(kind, centre) {
  const element = h("div.network");
  const takeTurn = turns();

  async function groupOf([name, ties]) {
    const listed = ties.slice(0, MAX_LISTED);
    const descriptions = await kind.describe(listed.map(({ node }) => node));
    const nodes = listed.map(({ node, weight }, n) => ({
      ...descriptions[n],
      weight,
      href: kind.hrefOf(node.id, { tab: "network" }),
    }));
    return { name, nodes, total: ties.length };
  }

  async function draw() {
    const isLatest = takeTurn();
    const neighbours = neighboursOf(app.collection, kind.name, centre());
    const named = Object.entries(neighbours).filter(([, ties]) => ties.length);
    const [[own], ...groups] = await Promise.all([
      kind.describe([centre()]),
      ...named.map(groupOf),
    ]);
    if (!isLatest()) return;
    const content = groups.length
      ? [
          h("p.remark", t(`network.about.${kind.name}`)),
          networkDrawings(own, groups),
          h("div.ties", { "data-key": "ties" }, groups.map(tieList)),
        ]
      : h("p.nothing", t("network.none"));
    keepingFocus(() => fill(element, content));
  }

  return { element, draw };
}

function tieList({ name, nodes, total }) {
  const item = ({ title, short, href, weight }) =>
    h(
      "li.entry",
      h("div", h("a.title", { href, dir: "auto" }, title), short && h("p.remark", short)),
      h("p.count", t("count.papers", { n: weight })),
    );
  return h(
    "section",
    { "data-key": name },
    h("h3", `${t(`network.${name}`)} (${number(total)})`),
    h("ol.rows.compact", nodes.map(item)),
    total > nodes.length && h("p.remark", t("network.more", { n: total - nodes.length })),
  );
}
