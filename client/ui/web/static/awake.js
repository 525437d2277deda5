// Keeps the screen from locking during a game. Plain HTTP has no wake lock, but browsers stay awake
// for a video that is playing in sight, so a blank and muted one plays behind the table.

import { setAttributes } from "./dom.js";

const canvas = setAttributes(document.createElement("canvas"), { width: 2, height: 2 });
const video = document.createElement("video");
let isWanted = false;
/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  apply();
}

function apply() {
  const stayAwake = isWanted && !document.hidden;
  if (navigator.wakeLock) {
    if (lock) lock.then((held) => held && held.release());
    lock = stayAwake ? navigator.wakeLock.request("screen").catch(() => {}) : null;
  } else if (stayAwake && "captureStream" in canvas) {
    playVideo();
  } else {
    video.pause();
  }
}

function playVideo() {
  const pen = canvas.getContext("2d");
  if (pen && !video.srcObject) {
    video.muted = true;
    video.srcObject = canvas.captureStream(1);
    document.body.prepend(setAttributes(video, { playsinline: "", "aria-hidden": "true" }));
    // The stream has a frame only when the canvas is drawn on.
    setInterval(() => isWanted && pen.clearRect(0, 0, 2, 2), 1000);
    pen.fillRect(0, 0, 2, 2);
  }
  video.play().catch(() => {});
}

document.addEventListener("visibilitychange", apply);
// A phone that is saving power plays a video only after a tap.
addEventListener("click", () => isWanted && video.srcObject && video.paused && apply());
