// The boxes, edges and headings that a drawing of neighbours is made of.

import { number, t } from "../words/words.js";
import { newId, svg } from "./dom.js";

export const BOX = { height: 46, gap: 8, padding: 10 };
export const HEADING = 36;

export function heightOf(groups) {
  return groups.reduce(
    (sum, { nodes }) => sum + HEADING + nodes.length * (BOX.height + BOX.gap),
    0,
  );
}

/** The groups, one below the other. `routeOf` gives an edge's path, from its node's level. */
export function column(groups, { x, top, width, arrow, routeOf }) {
  return groups.map(({ name, nodes, total }, place) => {
    const start = top + heightOf(groups.slice(0, place)) + HEADING;
    const count =
      nodes.length < total ? t("network.part", { n: nodes.length, total }) : number(total);
    const drawn = nodes.map((node, n) => {
      const y = start + n * (BOX.height + BOX.gap);
      const edge = svg("path", {
        class: "edge",
        d: routeOf(y + BOX.height / 2, name),
        "stroke-width": 1 + 3 * node.strength,
        "marker-end": name !== "together" && `url(#${arrow.id})`,
      });
      return [edge, svg("a", { href: node.href }, box(node, { x, y }, width))];
    });
    const heading = `${t(`network.${name}`)} (${count})`;
    const label = svg("text", { x, y: start - 11, class: "heading" }, heading);
    return svg("g", { class: name, "data-key": name }, label, drawn);
  });
}

export function arrowhead() {
  const size = { markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse" };
  const shape = svg("path", { d: "M0 0L10 5L0 10z" });
  return svg("marker", { id: newId(), refX: 10, refY: 5, orient: "auto", ...size }, shape);
}

export function box({ title, short, weight }, { x, y }, width) {
  const lines = [short, title].filter(Boolean);
  const room = width - 2 * BOX.padding;
  const baseline = (n) => y + BOX.height / 2 + 5 + (n - (lines.length - 1) / 2) * 18;
  const text = (line, n) => {
    const content = shortened(line, n ? "13px" : "600 14px", room - (weight > 1 && !n ? 36 : 0));
    return svg(
      "text",
      { x: x + BOX.padding, y: baseline(n), class: n ? "second" : "first" },
      content,
    );
  };
  const corner = {
    x: x + width - BOX.padding,
    y: baseline(0),
    class: "second",
    "text-anchor": "end",
  };
  return [
    svg("title", {}, lines.join(": ")),
    svg("rect", { x, y, width, height: BOX.height, rx: 6 }),
    lines.map(text),
    weight > 1 && svg("text", corner, `${number(weight)}×`),
  ];
}

const ruler = document.createElement("canvas").getContext("2d");

function shortened(text, size, width) {
  ruler.font = `${size} ${getComputedStyle(document.body).fontFamily}`;
  const fits = (line) => ruler.measureText(line).width <= width;
  if (fits(text)) return text;
  const signs = [...text].slice(0, width / 4);
  while (signs.length && !fits(`${signs.join("")}…`)) signs.pop();
  return `${signs.join("").trimEnd()}…`;
}
