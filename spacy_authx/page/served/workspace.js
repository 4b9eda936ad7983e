// Keeps the collection in step with the server. Writes go one after another.

import { app } from "../app.js";
import { hush, report } from "../shell/notice.js";
import { withFailures } from "./failures.js";
import { getJson, request } from "./http.js";

const POLL_MS = 10_000;

let queue = Promise.resolve();

function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

export async function loadListing(detail) {
  app.collection.load(withFailures(await getJson("listing")), detail);
}

/**
 * Returns the change. `options` may be a function, to be asked when its turn has come.
 * `corrected` is the id of the reference that a correction or an undo is about.
 */
export function write(method, path, options = {}, corrected = undefined) {
  return inTurn(async () => {
    const given = typeof options === "function" ? options() : options;
    const response = await request(method, path, given).catch(async (error) => {
      if (error.code === 409) await loadListing();
      throw error;
    });
    const change = await response.json();
    const detail = { corrected, ids: change.ids };
    if (change.previous === app.collection.revision) app.collection.apply(change, detail);
    else await loadListing(detail);
    return change;
  });
}

/** Notices what others write, and that the server has gone or is back. */
export function watchRevision() {
  let isFailing = false;
  async function check() {
    if (document.hidden) return;
    try {
      await inTurn(async () => {
        if ((await getJson("revision")).revision !== app.collection.revision) await loadListing();
      });
      if (isFailing) hush();
      isFailing = false;
    } catch (error) {
      if (!isFailing) report(error);
      isFailing = true;
    }
  }
  setInterval(check, POLL_MS);
  addEventListener("focus", check);
}
