// How far a paper's file was read.

export const STATES = ["read", "partly", "empty", "failed"];

export function stateOf({ status, message, unread_pages: unread }) {
  if (status === "no_references") return unread.length ? "partly" : "empty";
  if (status !== "ok") return "failed";
  return unread.length || message ? "partly" : "read";
}
