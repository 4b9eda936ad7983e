// One node in the middle, and its neighbours in a column on each side, so that nothing overlaps.

import { number, t } from "../words/words.js";
import { svg } from "./dom.js";

const WIDTH = 1000;
const BOX = { width: 300, height: 46, gap: 8, padding: 10 };
const CENTRE_WIDTH = 220;
const HEADING = 36;
const MAX_DRAWN = 8; // of a group

export function networkDrawing(centre, groups) {
  const sides = sidesOf(groups.map((own) => ({ ...own, nodes: own.nodes.slice(0, MAX_DRAWN) })));
  const height = Math.max(...sides.map(heightOf));
  const heaviest = Math.max(2, ...groups.map(({ nodes }) => nodes[0].weight));
  const columns = sides.map((side, isRight) => column(side, { isRight, height, heaviest }));
  const middle = { x: (WIDTH - CENTRE_WIDTH) / 2, y: middleOf(height) - BOX.height / 2 };
  return svg(
    "svg",
    {
      viewBox: `-4 0 ${WIDTH + 8} ${height}`,
      role: "group",
      "aria-label": t("network.drawing", { name: centre.title }),
    },
    arrowhead(),
    columns,
    svg("g", { class: "centre" }, box(centre, middle, CENTRE_WIDTH)),
  );
}

/** Citations run from left to right. Those cited together take the emptier side. */
function sidesOf(groups) {
  const named = (name) => groups.filter((group) => group.name === name);
  const [left, right] = [named("citedBy"), named("cites")];
  (heightOf(left) < heightOf(right) ? left : right).push(...named("together"));
  return [left, right];
}

function heightOf(groups) {
  return groups.reduce(
    (sum, { nodes }) => sum + HEADING + nodes.length * (BOX.height + BOX.gap),
    0,
  );
}

const middleOf = (height) => (height + HEADING - BOX.gap) / 2;

function column(groups, { isRight, height, heaviest }) {
  const x = isRight ? WIDTH - BOX.width : 0;
  const inner = { x: (WIDTH + (isRight ? 1 : -1) * CENTRE_WIDTH) / 2, y: middleOf(height) };
  let top = (height - heightOf(groups)) / 2;
  return groups.map((group) => {
    const { name, nodes, total } = group;
    const count =
      nodes.length < total ? t("network.part", { n: nodes.length, total }) : number(total);
    const heading = `${t(`network.${name}`)} (${count})`;
    const drawn = nodes.map((node, n) => {
      const y = top + HEADING + n * (BOX.height + BOX.gap);
      const outer = { x: isRight ? x : BOX.width, y: y + BOX.height / 2 };
      const [from, to] = isRight ? [inner, outer] : [outer, inner];
      return [
        edge(name, from, to, 1 + (3 * (node.weight - 1)) / (heaviest - 1)),
        svg("a", { href: node.href }, box(node, { x, y }, BOX.width)),
      ];
    });
    const label = svg("text", { x, y: top + HEADING - 11, class: "heading" }, heading);
    top += heightOf([group]);
    return svg("g", { class: name, "data-key": name }, label, drawn);
  });
}

function edge(name, from, to, width) {
  const bend = (from.x + to.x) / 2;
  return svg("path", {
    class: "edge",
    d: `M${from.x} ${from.y}C${bend} ${from.y} ${bend} ${to.y} ${to.x - 10} ${to.y}h10`,
    "stroke-width": width,
    "marker-end": name !== "together" && "url(#arrowhead)",
  });
}

function arrowhead() {
  const size = { markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse" };
  const shape = svg("path", { d: "M0 0L10 5L0 10z" });
  return svg("marker", { id: "arrowhead", refX: 10, refY: 5, ...size }, shape);
}

function box({ title, short, weight }, { x, y }, width) {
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
