// The changes that a user asks for on one reference, while earlier ones are still being saved.

import { app } from "../../app.js";
import { report } from "../../shell/notice.js";

/**
 * In `enqueue(name, seen, change)`, `change` gets the reference that it builds on: the one that
 * was `seen`, or what the change before has made of it. A failure drops the changes that wait.
 */
export function changeQueue() {
  let last;
  return (name, seen, change) => {
    if (name === last?.name) return; // a double click
    const done = last
      ? last.done.then(() => change(app.collection.reference(seen.id) ?? seen))
      : change(seen);
    const own = { name, done };
    last = own;
    done.catch(report).finally(() => {
      if (last === own) last = undefined;
    });
  };
}
