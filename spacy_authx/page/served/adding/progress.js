// Shows how far each added file has come.

import { app } from "../../app.js";
import { button } from "../../parts/controls.js";
import { fill, h } from "../../parts/dom.js";
import { paperLink } from "../../parts/links.js";
import { stateRemark } from "../../parts/paper-state.js";
import { keepingFocus } from "../../shell/focus.js";
import { reasonOf } from "../../shell/notice.js";
import { hrefOf } from "../../shell/route.js";
import { t } from "../../words/words.js";
import { isFinished, uploads } from "./uploads.js";

let drawCurrent;
uploads.addEventListener("change", ({ detail }) => drawCurrent?.(detail));

export function progressList() {
  const summary = h("p", { role: "status" });
  const stop = button(t("upload.stop"), () => uploads.stop(), { key: "stop" });
  const results = h("a", { href: hrefOf("references") }, t("upload.results"));
  const list = h("ol.rows");
  const head = h("div.listing-head", summary, stop, results);
  const element = h("section.progress", h("h2", t("upload.title")), head, list);
  const rows = [];

  function draw(changed) {
    const { jobs } = uploads;
    const nFailed = jobs.filter(({ state }) => state === "failed").length;
    const count = [
      t("upload.count", { done: jobs.filter(isFinished).length, n: jobs.length }),
      nFailed > 0 && t("trouble.failed", { n: nFailed }),
    ];
    const text = count.filter(Boolean).join(" · ");
    if (summary.textContent !== text) summary.textContent = text;
    const isFirst = element.hidden && element.isConnected;
    element.hidden = !jobs.length;
    keepingFocus(() => {
      stop.hidden = !uploads.isBusy;
      results.hidden = uploads.isBusy || !jobs.some(({ state }) => state === "done");
      for (const job of jobs.slice(rows.length)) {
        rows.push(h("li.entry", { "data-key": `job${rows.length}`, tabindex: -1 }, jobRow(job)));
        list.append(rows.at(-1));
      }
      if (changed) fill(rows[jobs.indexOf(changed)], jobRow(changed));
    });
    if (isFirst) head.scrollIntoView({ block: "nearest" });
  }

  drawCurrent = draw;
  draw();
  return element;
}

function jobRow(job) {
  const { name, state, error } = job;
  if (state === "done") return doneRow(job);
  const again = button(t("retry"), () => uploads.retry(job));
  if (state === "failed") {
    const reason = h("p.state", h("span.badge.failed", t("state.failed")), " ", reasonOf(error));
    // A file that was read and found wanting would fail again.
    return [h("div", h("p.title", name), reason), !error.status && again];
  }
  const value = { sending: job.sent, waiting: 0 }[state];
  return [
    h("div", h("p.title", name), h("p.remark", t(`upload.${state}`))),
    state === "stopped" ? again : h("progress", { value, "aria-label": name }),
  ];
}

function doneRow({ name, papers: ids }) {
  const papers = ids.map((id) => app.collection.papers.get(id)).filter(Boolean);
  const only = papers.length === 1 && papers[0];
  const n = papers.reduce((sum, paper) => sum + paper.references.length, 0);
  const isKnown = only && (!only.isCounted || only.also.includes(name));
  return [
    h(
      "div",
      h("p.title", only ? paperLink(only, name) : name),
      only ? stateRemark(only) : h("p.remark", t("count.papers", { n: papers.length })),
      isKnown && h("p.remark", t("upload.known")),
    ),
    h("p.count", t("count.references", { n })),
  ];
}
