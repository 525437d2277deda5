// Asking the laptop for one update after another, and trying again when it can't be reached.

/** @import {PageUpdate} from "./types.js" */
import { byId, fill } from "./dom.js";
import { Refused, Status, UNREACHABLE, nextUpdate } from "./laptop.js";
import { latest } from "./latest.js";
import { isSharedScreen } from "./visitor.js";

/** The laptop answers within `POLL_SECONDS` of server.py, so a longer wait is a dead connection. */
const POLL_TIMEOUT_MS = 22000;
const RETRY_DELAY_MS = 1000;

/** Aborting this ends the loop that is running. */
let running = new AbortController();

/**
 * Polls until it is stopped or this browser turns out to have no seat. Any earlier loop ends.
 * @param {object} handlers
 * @param {(update: PageUpdate) => void} handlers.onUpdate
 * @param {(reason: string) => void} handlers.onNoSeat The reason is "" for a newcomer.
 */
export async function startPolling({ onUpdate, onNoSeat }) {
  stopPolling();
  running = new AbortController();
  const stop = running.signal;
  while (!stop.aborted) {
    try {
      onUpdate(await pollOnce(stop));
      showTrouble("");
    } catch (error) {
      if (stop.aborted) return;
      const refusal = error instanceof Refused && error.status !== Status.TOO_BUSY ? error : null;
      if (refusal && meansNoSeat(refusal)) {
        showTrouble("");
        onNoSeat(refusal.status === Status.NO_SEAT ? "" : refusal.message);
        return;
      }
      showTrouble(describeTrouble(refusal));
      await prepareToRetry();
    }
  }
}

/** Ends the polling, and with it the request that is waiting for an answer. */
export function stopPolling() {
  running.abort();
}

/**
 * Waits for one update, and throws if that takes too long or the polling is stopped.
 * @param {AbortSignal} stop
 */
async function pollOnce(stop) {
  const request = new AbortController();
  const giveUp = () => request.abort();
  const timer = setTimeout(giveUp, POLL_TIMEOUT_MS);
  stop.addEventListener("abort", giveUp);
  try {
    return await nextUpdate(latest.update?.number ?? "", request.signal);
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", giveUp);
  }
}

/**
 * Says whether a refusal means joining again. A seated player waits out a problem at the laptop.
 * @param {Refused} refusal
 */
function meansNoSeat(refusal) {
  return isSharedScreen || !latest.update || refusal.status !== Status.PROBLEM;
}

/**
 * Returns what to tell the player about a failed poll, or "" for nothing.
 * @param {Refused | null} refusal Null if the laptop was too busy or did not answer.
 */
function describeTrouble(refusal) {
  if (refusal) return refusal.message;
  // Someone who has left the table has no seat to be reassured about.
  return latest.update?.seated === false ? "" : UNREACHABLE;
}

/**
 * Shows a red banner across the top of the page, or hides the banner if the text is "".
 * @param {string} text
 */
function showTrouble(text) {
  const banner = byId("trouble");
  fill(banner, text);
  banner.hidden = !text;
}

/** Pauses, and then forgets the update's number, so that the next poll is answered at once. */
async function prepareToRetry() {
  await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
  if (latest.update) latest.update = { ...latest.update, number: "" };
}
