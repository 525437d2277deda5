// Talking to the laptop that lends this seat.

/** @import {Shown, Text} from "./types.js" */

export const isScreen = location.pathname === "/watch";

/** @param {string} name @param {string} [value] Storage can be off, and then the address has to do. */
export function stored(name, value) {
  try {
    const storage = isScreen ? sessionStorage : localStorage;
    if (value !== undefined) storage.setItem(name, value);
    return storage.getItem(name);
  } catch {
    return null;
  }
}

function ownToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const found = /^#([0-9a-f]{32})$/.exec(location.hash)?.[1] ?? stored("token") ?? fresh;
  stored("token", found);
  // A camera's own browser forgets its storage, and hands only the address on to the real one.
  if (!isScreen) history.replaceState(null, "", `#${found}`);
  return found;
}

const token = ownToken();

export class Refused extends Error {
  /** @param {number} status @param {string} text */
  constructor(status, text) {
    super(text);
    this.status = status;
  }
}

/** @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
async function ask(path, body, signal) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify(body),
    signal,
  });
  if (!response.ok) throw new Refused(response.status, await response.text());
  return response;
}

/** @param {string} name @param {string} role @param {string} code @returns {Promise<Shown>} */
export async function join(name, role, code) {
  return (
    await ask("/join", { name, role, code: code || null, tips: !isScreen && !stored("played") })
  ).json();
}

/** @param {string} after @param {AbortSignal} signal @returns {Promise<Shown>} */
export async function look(after, signal) {
  return (await ask(`/view?after=${after}`, undefined, signal)).json();
}

/** @param {string} moment @param {string} id @returns {Promise<string | Text[] | null>} */
export async function act(moment, id) {
  return (await (await ask("/act", { moment, id })).json()).reply;
}

export async function downloadRecord() {
  const response = await ask("/record");
  const link = document.createElement("a");
  link.download =
    /"(.*)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "game.t31";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
}
