// Hands a text or a file to the user.

import { topDialog } from "../shell/focus.js";
import { h } from "./dom.js";

export function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says whether it worked. Plain http has no clipboard API, and a file may be refused it. */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

function copyBySelection(text) {
  const focused = document.activeElement;
  const holder = h("textarea.unseen", { readonly: true }, text);
  (topDialog() ?? document.body).append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  return isCopied;
}
