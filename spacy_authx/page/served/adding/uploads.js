// The files that the user has added, and how far each has come.

import { app } from "../../app.js";
import { addFailures, forgetFailure } from "../failures.js";
import { patiently, ServerError, upload } from "../http.js";
import { store, storeSaved } from "./storing.js";

export const maxMegabytes = () => Number((app.settings.max_bytes / 2 ** 20).toFixed(3));

export const isFinished = ({ state }) => ["done", "failed", "stopped"].includes(state);

/** A job's `state` goes from "waiting" by "sending", "busy", "reading" and "storing" to its end. */
class Uploads extends EventTarget {
  jobs = [];
  #nReading = 0;

  get isBusy() {
    return !this.jobs.every(isFinished);
  }

  /** Each has a `file`, and a `name` with its folders. */
  add(files) {
    for (const { file, name } of files) this.jobs.push({ file, name, state: "waiting" });
    this.#startNext();
  }

  retry(job) {
    this.#set(job, { state: "waiting" });
    this.#startNext();
  }

  stop() {
    for (const job of this.jobs) {
      if (job.state === "waiting") this.#set(job, { state: "stopped" });
      job.stopper?.abort();
    }
  }

  #set(job, values) {
    Object.assign(job, values);
    this.dispatchEvent(new CustomEvent("change", { detail: job }));
  }

  #startNext() {
    for (const job of this.jobs) {
      if (this.#nReading >= app.settings.workers) break;
      if (job.state === "waiting") this.#run(job);
    }
  }

  async #run(job) {
    this.#set(job, { state: "sending", sent: 0, stopper: new AbortController() });
    try {
      const papers = await this.#papersOf(job);
      forgetFailure(job.name);
      this.#set(job, { state: "done", papers });
    } catch (error) {
      if (error.name === "AbortError") return this.#set(job, { state: "stopped" });
      this.#set(job, { state: "failed", error });
      addFailures([{ source: job.name, status: error.status ?? "unsent", message: error.detail }]);
    }
  }

  async #papersOf(job) {
    if (job.file.size > app.settings.max_bytes) {
      const detail = `The limit is ${maxMegabytes()} MB. --max-megabytes raises it.`;
      throw new ServerError(413, { status: "too_large", detail });
    }
    const line = /\.jsonl$/i.test(job.name) ? null : await this.#read(job);
    this.#set(job, { state: "storing" });
    return line ? [await store(line)] : storeSaved(job.file);
  }

  async #read(job) {
    const path = `extract?${new URLSearchParams({ name: job.name })}`;
    const onProgress = (sent) => this.#set(job, { state: sent < 1 ? "sending" : "reading", sent });
    this.#nReading++;
    try {
      return await patiently(
        () => upload(path, job.file, { onProgress, signal: job.stopper.signal }),
        () => this.#set(job, { state: "busy" }),
      );
    } finally {
      this.#nReading--;
      this.#startNext();
    }
  }
}

export const uploads = new Uploads();
