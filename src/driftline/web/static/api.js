// Talking to the server. Tokens travel only in a header.

import { acts } from "./press.js";

export { pause } from "./pause.js";

/** The server's refusal. `status` is 0 when the server could not be reached. */
export class Refusal extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

/** A connection can break before the reply begins or in the middle of it, and both mean the same. */
async function overTheLine(waiting, signal) {
  try {
    return await waiting;
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Refusal(0, "unreachable", "The table is out of reach. Is Driftline still running?");
  }
}

/** The raw response. `body` is JSON, or a File to upload; with one, the method is POST unless given. */
export async function request(path, { token, body, method = body === undefined ? "GET" : "POST", signal } = {}) {
  const headers = token ? { Authorization: `Bearer ${token.replace(/[^ -~]/g, "")}` } : {};
  const url = new URL(path, location.origin);
  if (body instanceof File) url.searchParams.set("name", body.name);
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  // Firefox holds a request back while its cache waits on another to the same address, which a stream never ends.
  const sent = fetch(url, { method, headers, body, signal, cache: "no-store" });
  const response = await overTheLine(method === "GET" ? sent : acts(sent), signal);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, error?.code, error?.message ?? `The server answered ${response.status}.`);
}

/** The reply: parsed if it is JSON, and text otherwise. */
export async function call(path, options) {
  const response = await request(path, options);
  const text = await overTheLine(response.text(), options?.signal);
  return response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
}

/** The reply as a File, under the name that the server gives it. */
export async function fileFrom(path, options) {
  const response = await request(path, options);
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.split("''")[1] ?? "driftline");
  const blob = await overTheLine(response.blob(), options?.signal);
  return new File([blob], name, { type: blob.type });
}

/** Save the reply as a file. */
export const download = async (path, options) => saveFile(await fileFrom(path, options));

export function saveFile(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** crypto.randomUUID is missing on plain HTTP. */
export function newId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(36)).join("");
}
