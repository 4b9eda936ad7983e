// Text with stretches marked on it.

import { h } from "./dom.js";

/** Each layer is a list of { start, end, wrap }. Those of a later layer are cut by the earlier. */
export function painted(text, layers, from = 0, to = text.length) {
  if (from >= to) return [];
  if (!layers.length) return [text.slice(from, to)];
  const [stretches, ...inner] = layers;
  const nodes = [];
  let at = from;
  for (const stretch of stretches) {
    const start = Math.max(stretch.start, at);
    const end = Math.min(stretch.end, to);
    if (start >= end) continue;
    nodes.push(painted(text, inner, at, start), stretch.wrap(painted(text, inner, start, end)));
    at = end;
  }
  return [nodes, painted(text, inner, at, to)];
}

export const marked = (stretch) => ({ ...stretch, wrap: (content) => h("mark", content) });

export const matchLayer = (text, query) => query?.stretchesIn(text).map(marked) ?? [];

export const highlighted = (text, query) => painted(text, [matchLayer(text, query)]);
