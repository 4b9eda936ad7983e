// A work's or a person's neighbours in the network. A tie weighs as many as the papers that make it.

import { byCitations } from "./ranking.js";

const KINDS = {
  work: { citedIn: (reference) => [reference.work], behind: (paper) => [paper.work] },
  person: { citedIn: (reference) => reference.persons, behind: (paper) => paper.authors },
};

/** `kind` is "work" or "person". Each list has the strongest tie first. */
export function neighboursOf(collection, kind, centre) {
  const { citedIn, behind } = KINDS[kind];
  const citing = Map.groupBy(centre.references, (reference) => reference.paper);

  function ties(papers, idsOf) {
    const weights = new Map();
    for (const paper of papers) {
      for (const id of new Set(idsOf(paper))) weights.set(id, (weights.get(id) ?? 0) + 1);
    }
    return [...weights]
      .map(([id, weight]) => ({ node: collection[kind](id), weight }))
      .filter(({ node }) => node && node !== centre)
      .sort((a, b) => b.weight - a.weight || byCitations(a.node, b.node));
  }

  // Those who wrote one work together are not yet cited together.
  function citedBeside(paper) {
    const works = new Set(citing.get(paper).map((reference) => reference.work));
    const others = ({ work }) => works.size > 1 || !works.has(work);
    return paper.references.filter(others).flatMap(citedIn);
  }

  return {
    citedBy: ties(citing.keys(), behind),
    cites: ties(centre.papers, (paper) => paper.references.flatMap(citedIn)),
    together: ties(citing.keys(), citedBeside),
  };
}
