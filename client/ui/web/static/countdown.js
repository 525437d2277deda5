// The seconds beside the prompt. The page counts them down by itself between updates.

import { byId, fill } from "./dom.js";

const REDRAW_INTERVAL_MS = 250;

/** When the countdown reaches zero, on the clock of `performance.now()`. */
let deadline = 0;

/**
 * Starts the countdown afresh.
 * @param {number | null} seconds The time that is left, or null for no countdown.
 */
export function setCountdown(seconds) {
  deadline = seconds === null ? 0 : performance.now() + seconds * 1000;
  drawCountdown();
}

/** Shows the whole seconds that are left, or nothing once the time is up. */
function drawCountdown() {
  const secondsLeft = Math.ceil((deadline - performance.now()) / 1000);
  fill(byId("clock"), secondsLeft > 0 && `${secondsLeft} s`);
}

setInterval(drawCountdown, REDRAW_INTERVAL_MS);
