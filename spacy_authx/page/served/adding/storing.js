// Adds results to the workspace. Those that are read during one write share the next.

import { addFailures } from "../failures.js";
import { write } from "../workspace.js";

let batch = null;

/** Takes one result as a line of JSON, and returns its paper's id. */
export async function store(line) {
  if (!batch) {
    const lines = [];
    function close() {
      batch = null;
      return { body: lines.join("\n") };
    }
    batch = { lines, written: write("POST", "papers", close) };
  }
  const { lines, written } = batch;
  const number = lines.push(line.trim()) - 1;
  return (await written).ids[number];
}

/** Takes a file that `extract` has saved, and returns the ids of its papers. */
export async function storeSaved(file) {
  const { ids } = await write("POST", "papers", { body: file });
  if (ids.includes(null)) {
    const lines = (await file.text()).split("\n").filter((line) => line.trim());
    addFailures(lines.filter((_, n) => ids[n] === null).map((line) => JSON.parse(line)));
  }
  return ids.filter((id) => id !== null);
}
