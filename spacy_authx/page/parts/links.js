// Links to the collection's own pages, and the few kinds that may lead away from it.

import { app } from "../app.js";
import { hrefOf } from "../shell/route.js";
import { h } from "./dom.js";

export const workHref = (id, params) => hrefOf(`works/${id}`, params);
export const personHref = (id, params) => hrefOf(`persons/${id}`, params);
export const paperHref = (id) => hrefOf(`papers/${id}`);

export const paperTitle = (paper) => paper.title || paper.name;

export function paperLink(paper, content = paperTitle(paper)) {
  return h("a", { href: paperHref(paper.id), dir: "auto" }, content);
}

/** Only text, for someone whom the collection does not count. */
export function personLink(id, content = app.collection.person(id)?.name) {
  return app.collection.person(id)
    ? h("a", { href: personHref(id), dir: "auto" }, content)
    : content;
}

const inPath = (id) => encodeURIComponent(id).replaceAll("%2F", "/");
const ADDRESSES = {
  url: (url) => /^https?:\/\/\S+$/i.test(url) && url,
  doi: (doi) => `https://doi.org/${inPath(doi)}`,
  gnd: (id) => `https://d-nb.info/gnd/${inPath(id)}`,
  orcid: (id) => `https://orcid.org/${inPath(id)}`,
};

/** The value of a field, as a link if it is one. */
export function outerLink(field, value, text = value) {
  const href = ADDRESSES[field]?.(value);
  return href ? h("a", { href, target: "_blank", rel: "noopener noreferrer" }, text) : text;
}

export function authorityLinks({ gnd, orcid }) {
  return [
    gnd && outerLink("gnd", gnd, `GND ${gnd}`),
    orcid && outerLink("orcid", orcid, `ORCID ${orcid}`),
  ];
}
