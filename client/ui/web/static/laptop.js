// The requests that the page makes to the laptop that holds its seat. server.py answers them.

/** @import {PageUpdate, Paragraph} from "./types.js" */
import { token, wantsTips } from "./visitor.js";

export const UNREACHABLE =
  "The laptop can't be reached. Your seat is kept, and this page goes on when it is back.";

/** What the laptop means by the HTTP statuses that the page tells apart. */
export const Status = {
  CODE_NEEDED: 401,
  NO_SEAT: 404,
  TABLE_MOVED_ON: 409,
  PROBLEM: 422,
  TOO_BUSY: 429,
};

/** The laptop was reached, and said no. The message is a sentence for the player. */
export class Refused extends Error {
  /**
   * Keeps the response's HTTP status beside its text.
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Says whether an error is the laptop's refusal with a given status.
 * @param {unknown} error
 * @param {number} status
 */
export function isRefusal(error, status) {
  return error instanceof Refused && error.status === status;
}

/**
 * Returns the sentence to show the player when a request has failed.
 * @param {unknown} error
 */
export function describeFailure(error) {
  return error instanceof Refused ? error.message : UNREACHABLE;
}

/**
 * Asks for a seat, and returns its first update.
 * @param {string} name
 * @param {string} role
 * @param {string} code A private table's code, or "".
 * @returns {Promise<PageUpdate>}
 */
export async function join(name, role, code) {
  const response = await request("/join", { name, role, code: code || null, tips: wantsTips() });
  return response.json();
}

/**
 * Waits for the next update. If nothing changes for a while, the laptop sends the same one again.
 * @param {string} after The number of the update that the page has, or "" for an answer at once.
 * @param {AbortSignal} signal
 * @returns {Promise<PageUpdate>}
 */
export async function nextUpdate(after, signal) {
  const response = await request(`/view?after=${after}`, undefined, signal);
  return response.json();
}

/**
 * Has the laptop perform an action, and returns its reply: a remark, a page to read, or null.
 * @param {string} moment That of the view on the page, so that a late move can be refused.
 * @param {string} command The action's id, followed by its option or text if it takes one.
 * @returns {Promise<string | Paragraph[] | null>}
 */
export async function act(moment, command) {
  const response = await request("/act", { moment, id: command });
  const { reply } = await response.json();
  return reply;
}

/** Saves the record of this seat's last game as a file. A plain link could not send the token. */
export async function downloadRecord() {
  const response = await request("/record");
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const link = document.createElement("a");
  link.download = /"(.*)"/.exec(disposition)?.[1] ?? "game.t31";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
}

/**
 * Sends a request with this browser's token, and throws `Refused` if the laptop says no.
 * @param {string} path
 * @param {object} [body] What to POST as JSON. Without a body, the request is a GET.
 * @param {AbortSignal} [signal]
 */
async function request(path, body, signal) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Refused(response.status, await response.text());
  return response;
}
