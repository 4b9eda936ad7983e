// The server keeps no file that failed. The page lists them among the papers, with ids below 0.

import { app } from "../app.js";
import { recalled, remember } from "./session.js";

let failures = recalled("failures") ?? [];

function paperOf({ id, source, status, message, unread_pages = [] }) {
  const nothing = {
    also: [],
    copy_of: null,
    work: null,
    authors: [],
    references: [],
    rejected: [],
  };
  return { ...nothing, id, source, status, message, unread_pages };
}

function update(isGone, added = []) {
  const removed = failures.filter(isGone).map(({ id }) => id);
  if (!removed.length && !added.length) return;
  failures = [...failures.filter((own) => !isGone(own)), ...added];
  if (app.settings.has_index) remember("failures", failures);
  app.collection.apply({ papers: added, removed });
}

export function withFailures(listing) {
  return { ...listing, papers: [...failures, ...listing.papers] };
}

/** Each has the `source`, `status` and `message` of a result. */
export function addFailures(results) {
  const first = (failures.at(-1)?.id ?? 0) - 1;
  const papers = results.map((result, n) => paperOf({ ...result, id: first - n }));
  const sources = new Set(results.map(({ source }) => source));
  update(({ source }) => sources.has(source), papers);
}

export const forgetFailure = (source) => update((own) => own.source === source);
