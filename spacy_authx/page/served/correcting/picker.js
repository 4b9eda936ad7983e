// Lets the user choose a stretch of a reference: by dragging, by two taps, by keys or from two lists.

import { labelled, options, select } from "../../parts/controls.js";
import { fill, h } from "../../parts/dom.js";
import { painted } from "../../parts/painted.js";
import { fieldLayer } from "../../parts/printed.js";
import { t } from "../../words/words.js";

// An ideograph, an initial, a word, a number, or any other sign
const TOKEN =
  /\p{Ideographic}|\p{Lu}\.|(?:(?!\p{Ideographic})[\p{L}\p{M}]|['’](?<=\p{L}.)(?=\p{L}))+|\p{N}+|\S/gu;
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** `onChange` gets the stretch's { start, end }, or null. */
export function picker(onChange) {
  const text = h("p.printed.picker", {
    role: "group",
    tabindex: 0,
    dir: "auto",
    "aria-label": t("picker.text"),
    onclick,
    onkeydown,
  });
  const from = select([], () => choose(Number(from.value), Math.max(from.value, to.value)));
  const to = select([], () => choose(Math.min(from.value || to.value, to.value), Number(to.value)));
  const status = h("p.remark", { role: "status" });
  let record, tokens;
  // The numbers of tokens: the stretch begins at one end, and is extended at the other.
  let anchor, head;
  let awaitsSecondTap = false;

  function choose(fixed, moving = fixed) {
    [anchor, head, awaitsSecondTap] = [fixed, moving, false];
    drawChoice();
  }

  function drawChoice() {
    const [first, last] = [Math.min(anchor, head), Math.max(anchor, head)];
    const stretch = first >= 0 ? { start: tokens[first].start, end: tokens[last].end } : null;
    for (const piece of text.querySelectorAll("[data-token]")) {
      piece.classList.toggle("chosen", piece.dataset.token >= first && piece.dataset.token <= last);
    }
    [from.value, to.value] = stretch ? [first, last] : ["", ""];
    const words = stretch && record.text.slice(stretch.start, stretch.end);
    status.textContent = stretch ? t("picker.chosen", { words }) : t("picker.none");
    onChange(stretch);
  }

  function onclick({ target }) {
    if (!getSelection().isCollapsed) {
      takeSelection();
      getSelection().removeAllRanges();
      return;
    }
    const number = Number(target.dataset.token);
    if (!Number.isInteger(number)) return;
    if (awaitsSecondTap) return choose(anchor, number);
    choose(number);
    awaitsSecondTap = true;
  }

  function onkeydown(event) {
    if (!(event.key in STEPS) || event.altKey) return;
    event.preventDefault();
    const next = Math.min(Math.max((head ?? -1) + STEPS[event.key], 0), tokens.length - 1);
    choose(event.shiftKey ? (anchor ?? next) : next, next);
  }

  function takeSelection() {
    const selection = getSelection();
    if (selection.isCollapsed || !text.contains(selection.anchorNode)) return;
    const before = new Range();
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const offsetOf = (node, offset) => {
      before.setStart(text, 0);
      before.setEnd(node, offset);
      return String(before).length;
    };
    const [start, end] = [offsetOf(startContainer, startOffset), offsetOf(endContainer, endOffset)];
    const first = tokens.findIndex((token) => token.end > start);
    const last = tokens.findLastIndex((token) => token.start < end);
    if (first >= 0 && first <= last) choose(first, last);
  }

  const clear = () => choose(undefined);

  function endTapping() {
    awaitsSecondTap = false;
  }

  function show(shown) {
    const keepsChoice = shown.text === record?.text;
    record = shown;
    tokens = Array.from(record.text.matchAll(TOKEN), ({ index, 0: word }) => ({
      word,
      start: index,
      end: index + word.length,
    }));
    fill(text, painted(record.text, [fieldLayer(record), tokenLayer(tokens)]));
    for (const list of [from, to]) {
      const none = h("option", { value: "", disabled: true }, "–");
      fill(list, none, options(tokens.map(({ word }, n) => [n, word])));
    }
    if (keepsChoice) drawChoice();
    else clear();
  }

  const lists = h("div.fields", labelled(t("picker.from"), from), labelled(t("picker.to"), to));
  return { text, lists, status, show, clear, endTapping, takeSelection };
}

/** The gap after a token has its number and a half, so that a stretch is drawn in one piece. */
function tokenLayer(tokens) {
  const piece = (start, end, number) => ({
    start,
    end,
    wrap: (content) => h("span", { "data-token": number }, content),
  });
  return tokens.flatMap(({ start, end }, n) => [
    piece(start, end, n),
    piece(end, tokens[n + 1]?.start ?? end, n + 0.5),
  ]);
}
