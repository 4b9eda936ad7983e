// Requests to the server, and what can go wrong with them.

import { askForToken, token } from "./token.js";

const KEYS = { 401: "error.token", 409: "error.conflict", 413: "error.large", 503: "error.busy" };

// Without an index, the server keeps a workspace under this name.
const PAGE = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
  byte.toString(16).padStart(2, "0"),
).join("");

/** `key` names its words in the page's language, and `status` is that of a file. */
export class ServerError extends Error {
  constructor(code, answer) {
    super(answer?.detail);
    this.code = code;
    this.detail = answer?.detail;
    this.status = answer?.status;
    this.key = this.status ? `status.${this.status}` : (KEYS[code] ?? "error.failed");
    if (!code) this.key = "error.gone";
  }
}

const headers = () => ({ "Authx-Page": PAGE, ...(token && { Authorization: `Bearer ${token}` }) });

export async function request(method, path, { json, ...options } = {}) {
  const used = token;
  const response = await fetch(`api/${path}`, {
    method,
    headers: { ...headers(), ...(json && { "Content-Type": "application/json" }) },
    body: json && JSON.stringify(json),
    ...options,
  }).catch(() => {
    throw new ServerError(0);
  });
  if (response.ok) return response;
  if (response.status === 401 && (token !== used || (await askForToken()))) {
    return request(method, path, { json, ...options });
  }
  throw await errorOf(response);
}

export const getJson = async (path) => (await request("GET", path)).json();

async function errorOf(response) {
  const error = new ServerError(response.status, await response.json().catch(() => null));
  error.retryAfter = Number(response.headers.get("Retry-After"));
  return error;
}

/** Returns the answer's text. `fetch` cannot tell how much it has sent. */
export async function upload(path, file, { onProgress, signal }) {
  signal.throwIfAborted();
  const sending = new XMLHttpRequest();
  sending.open("POST", `api/${path}`);
  const sent = { ...headers(), "Content-Type": "application/octet-stream" };
  for (const [name, value] of Object.entries(sent)) sending.setRequestHeader(name, value);
  sending.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 1);
  signal.addEventListener("abort", () => sending.abort());
  await new Promise((resolve) => {
    sending.onloadend = resolve;
    sending.send(file);
  });
  signal.throwIfAborted();
  const { status, responseText } = sending;
  if (status === 200) return responseText;
  if (!status) throw new ServerError(0);
  const retry = { "Retry-After": sending.getResponseHeader("Retry-After") };
  throw await errorOf(new Response(responseText, { status, headers: retry }));
}

/** Tries again for as long as all the server's workers are busy. */
export async function patiently(attempt, onBusy) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (error.code !== 503) throw error;
      onBusy();
      await new Promise((resolve) => setTimeout(resolve, 1000 * (error.retryAfter || 1)));
    }
  }
}
