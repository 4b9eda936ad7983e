// The token, from the printed address or from the user.

import { labelled } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { say } from "../shell/notice.js";
import { t } from "../words/words.js";
import { recalled, remember } from "./session.js";

const IN_ADDRESS = /#token=(.*)/;

export let token = recalled("token");
let asking = null;

function use(given) {
  token = given;
  remember("token", given);
  asking?.dialog.close("given");
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** It leaves the address, so that no bookmark or shared link has it. */
export function takeToken() {
  const given = location.hash.match(IN_ADDRESS)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", location.pathname);
  // A header can hold nothing else.
  if (/^[!-~]+$/.test(decoded(given))) use(decoded(given));
}

/** Says whether the user gave one. All requests that wait for it share one form. */
export function askForToken() {
  asking ??= tokenForm();
  return asking.answer;
}

function tokenForm() {
  const input = h("input", { type: "password", required: true, pattern: " *[!-~]+ *" });
  function onsubmit(event) {
    event.preventDefault();
    const given = input.value.trim();
    use(decoded(given.match(IN_ADDRESS)?.[1] ?? "") || given);
  }
  const submit = h("div.actions", h("button.primary", t("token.submit")));
  const form = h("form.stack", { onsubmit }, labelled(t("token"), input), submit);
  const dialog = openDialog(t("token.title"), h("p", t("token.about")), form);
  input.focus();
  if (token) say(t("token.wrong"), { isError: true });
  const answer = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      asking = null;
      resolve(dialog.returnValue === "given");
    });
  });
  return { dialog, answer };
}
