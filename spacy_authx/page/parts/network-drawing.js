// One node in the middle, and its neighbours in columns, so that nothing overlaps.

import { t } from "../words/words.js";
import { svg } from "./dom.js";
import { arrowhead, BOX, box, column, HEADING, heightOf } from "./network-shapes.js";

const WIDE = { name: "wide", width: 1000, box: 300, centre: 220, maxDrawn: 8 };
const UPRIGHT = { name: "upright", width: 290, indent: 40, maxDrawn: 4 };

/** The style sheet shows the one for which there is room. */
export const networkDrawings = (centre, groups) => [wide(centre, groups), upright(centre, groups)];

/** Citations run from left to right. Those cited together take the emptier side. */
function wide(centre, groups) {
  const named = drawnOf(groups, WIDE);
  const [left, right] = [named("citedBy"), named("cites")];
  (heightOf(left) < heightOf(right) ? left : right).push(...named("together"));
  const height = Math.max(heightOf(left), heightOf(right));
  const level = (height + HEADING - BOX.gap) / 2;
  const [inner, outer] = [(WIDE.width - WIDE.centre) / 2, WIDE.width - WIDE.box];
  const arrow = arrowhead();
  const side = (own, x, routeOf) =>
    column(own, { x, top: (height - heightOf(own)) / 2, width: WIDE.box, arrow, routeOf });
  return drawing(WIDE, height, centre, [
    arrow,
    side(left, 0, (y) => curve(WIDE.box, y, inner, level)),
    side(right, outer, (y) => curve(inner + WIDE.centre, level, outer, y)),
    centreBox(centre, { x: inner, y: level - BOX.height / 2 }, WIDE.centre),
  ]);
}

function curve(fromX, fromY, toX, toY) {
  const bend = (fromX + toX) / 2;
  return `M${fromX} ${fromY}C${bend} ${fromY} ${bend} ${toY} ${toX - 10} ${toY}h10`;
}

/** Citations run downwards, along the left margin. */
function upright(centre, groups) {
  const named = drawnOf(groups, UPRIGHT);
  const [above, below] = [named("citedBy"), [...named("cites"), ...named("together")]];
  const top = heightOf(above) + BOX.gap;
  const bottom = top + BOX.height;
  const { indent, width } = UPRIGHT;
  const place = { x: indent, width: width - indent, arrow: arrowhead() };
  const inwards = (y) => `M${indent} ${y}H28q-8 0 -8 8V${top}`;
  const outwards = (y, name) =>
    `M${name === "cites" ? 20 : 8} ${bottom}V${y - 8}q0 8 8 8H${indent}`;
  return drawing(UPRIGHT, bottom + heightOf(below), centre, [
    place.arrow,
    column(above, { ...place, top: 0, routeOf: inwards }),
    centreBox(centre, { x: 0, y: top }, width),
    column(below, { ...place, top: bottom, routeOf: outwards }),
  ]);
}

/** Gives the group of a name, if there is one, with each node's `strength` from 0 to 1. */
function drawnOf(groups, { maxDrawn }) {
  const heaviest = Math.max(2, ...groups.map(({ nodes }) => nodes[0].weight));
  const weighed = (node) => ({ ...node, strength: (node.weight - 1) / (heaviest - 1) });
  return (name) =>
    groups
      .filter((group) => group.name === name)
      .map((group) => ({ ...group, nodes: group.nodes.slice(0, maxDrawn).map(weighed) }));
}

const centreBox = (centre, place, width) =>
  svg("g", { class: "centre" }, box(centre, place, width));

function drawing({ name, width }, height, centre, shapes) {
  const attributes = {
    class: name,
    "data-key": name,
    viewBox: `-4 0 ${width + 8} ${height + 4}`,
    role: "group",
    "aria-label": t("network.drawing", { name: centre.title }),
  };
  return svg("svg", attributes, shapes);
}
