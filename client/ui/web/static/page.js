// The page on which a friend plays Thirty-One from a phone. Start reading here.
//
// The page knows no rule of the game. A laptop at the table serves the page, holds the player's
// cards and runs their seat. The page only goes round this loop:
//
//   1. It asks the laptop for the next update: what this player can see, and the actions that
//      they can take (polling.js). The laptop answers as soon as something has changed.
//   2. It draws the update (`show`, below).
//   3. When the player taps an action, it sends the action's id to the laptop (actions.js). What
//      the action did to the game arrives in step 1, like any other change.
//
// A browser that has no seat yet is refused in step 1, and gets the welcome form instead
// (seating.js). Opened at /watch, the page is a shared screen, such as a television, which joins by
// itself to watch. connection.js has what the page says when it can't go round the loop.

/** @import {PageUpdate} from "./types.js" */
import { setCountdown } from "./countdown.js";
import { draw } from "./draw.js";
import * as laptop from "./laptop.js";
import { latest } from "./latest.js";
import { startPolling, stopPolling } from "./polling.js";
import { isSharedScreen, rememberIfTipsAreOver, rememberName } from "./visitor.js";
import * as welcome from "./welcome.js";

/**
 * Makes the page show an update from the laptop.
 * @param {Update} update
 */
function show(update) {
  const { view } = update;
  const previous = latest.update;
  latest.update = update;
  connection.enter(update.state, update.address ? "" : NO_ADDRESS);
  keepTokenInAddress();
  if (!isSharedScreen) {
    keepRecords(update.records);
    view.actions.push(notMeAction(update.name));
  }
  setCountdown(view.seconds);

  // The laptop also answers after a quiet spell, with nothing new but the time that is left.
  if (previous && update.number === previous.number && view.moment === previous.view.moment) return;

  draw(update, previous, showWelcome);
  rememberIfTipsAreOver(view);
}

/**
 * Makes the one action that is the page's own: leaving a seat that is somebody else's.
 * @param {string} name
 */
function notMeAction(name) {
  const asks = `This is the seat of “${name}”. Leave it to them, and join as yourself?`;
  const action = { id: "not-me", label: "this isn't me", place: "hidden", takes: "nothing", asks };
  const blanks = {
    key: "",
    refusal: null,
    menu: [],
    options: [],
    about: "",
    longest: 0,
    group: "",
  };
  return /** @type {Action} */ ({ ...action, ...blanks, value: null });
}

/**
 * Has the browser fetch the QR code again, if the laptop's address has changed.
 * @param {string | null} address
 */
function keepQrCodeCurrent(address) {
  document.body.classList.toggle("no-address", !address);
  if (!address) return;
  firstAddress = firstAddress || address;
  if (address === firstAddress) return;
  document.querySelectorAll('img[src^="/qr.svg"]').forEach((picture) => {
    picture.setAttribute("src", `/qr.svg?${encodeURIComponent(address)}`);
  });
}

// A phone that was locked may still be waiting on a connection that has died, so ask afresh.
document.addEventListener("visibilitychange", () => {
  if (latest.update && !document.hidden) followSeat();
});
// The part of the address after "#" names a seat, and is only read when the page loads.
addEventListener("hashchange", () => location.reload());

document.body.classList.toggle("screen", isSharedScreen);
ownActions.set("not-me", disownSeat);
begin(show);
