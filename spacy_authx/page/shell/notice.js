// One message at a time: in the open dialog, or else at the foot of the window.

import { closeButton } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { t } from "../words/words.js";
import { keepingFocus, topDialog } from "./focus.js";

const foot = document.getElementById("notice");

/** An `action` is about finished work, so it stays out of a dialog that was opened since. */
export function say(content, { isError = false, action } = {}) {
  const inDialog = action ? null : topDialog()?.querySelector(".dialog-notice");
  const close = !inDialog && closeButton(hush);
  const notice = h(isError ? "div.notice.failed" : "div.notice", h("p", content), action, close);
  keepingFocus(() => fill(inDialog ?? foot, notice));
}

export function hush() {
  keepingFocus(() => foot.replaceChildren());
}

/** In the page's language, and then the English that came with it. */
export function reasonOf(error) {
  const detail = error.key ? error.detail : error.message;
  return [t(error.key ?? "error.failed"), detail && [" ", h("span", { lang: "en" }, detail)]];
}

export const report = (error) => say(reasonOf(error), { isError: true });

/** For a handler. It reports what goes wrong, and does not start again while it runs. */
export function guarded(action) {
  let isRunning = false;
  return async (event) => {
    event?.preventDefault();
    if (isRunning) return;
    isRunning = true;
    try {
      await action(event);
    } catch (error) {
      report(error);
    } finally {
      isRunning = false;
    }
  };
}
