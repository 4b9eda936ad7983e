// Files and folders may be dropped anywhere on the page.

import { report } from "../../shell/notice.js";
import { go, hrefOf } from "../../shell/route.js";
import { uploads } from "./uploads.js";

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

export function watchDrops() {
  const showTarget = (isShown) => document.body.classList.toggle("dragging", isShown);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showTarget(false);
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    Promise.all(items.map(filesOfItem)).then((files) => uploads.add(files.flat()), report);
    go(hrefOf("add"));
  });
}

function filesOfItem(item) {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesIn(entry);
  const file = item.getAsFile();
  return { file, name: file.name };
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ file, name: entry.fullPath.slice(1) }];
  }
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries = [];
  for (let some = await next(); some.length; some = await next()) entries.push(...some);
  const visible = entries.filter(({ name }) => !name.startsWith("."));
  visible.sort((a, b) => a.name.localeCompare(b.name));
  return (await Promise.all(visible.map(filesIn))).flat();
}
