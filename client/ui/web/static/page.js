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
// A browser that has no seat yet is refused in step 1, and gets the welcome form instead. Opened
// at /watch, the page is a shared screen, such as a television, which joins by itself to watch.

/** @import {PageUpdate} from "./types.js" */
import { choose } from "./actions.js";
import { announce } from "./announcements.js";
import { drawButtons } from "./buttons.js";
import { setCountdown } from "./countdown.js";
import { refreshDialog } from "./dialogs.js";
import { keepingFocus } from "./dom.js";
import { drawFrame, feltInPlay } from "./frame.js";
import * as laptop from "./laptop.js";
import { latest } from "./latest.js";
import { startPolling, stopPolling } from "./polling.js";
import { drawSheet } from "./sheets.js";
import { drawTable } from "./table.js";
import { isSharedScreen, rememberIfTipsAreOver, rememberName } from "./visitor.js";
import * as welcome from "./welcome.js";

/**
 * Makes the page show an update from the laptop.
 * @param {PageUpdate} update
 */
function show(update) {
  const { view } = update;
  const previous = latest.update;
  latest.update = update;
  setCountdown(view.seconds);

  // The laptop also answers after a quiet spell, with nothing new but the time that is left.
  if (update.number === previous?.number && view.moment === previous.view.moment) return;

  keepingFocus(() => {
    drawFrame(update);
    // The middle of the page has the cards during a hand, and otherwise a sheet of text: the
    // lobby, a showdown or the result. The previous table tells which cards to animate.
    const felt = feltInPlay(update);
    if (felt) drawTable(view, felt, previous?.view.felt ?? null, choose);
    else drawSheet(update);
    drawButtons(update, choose, showWelcome);
    announce(update, previous);
    refreshDialog(update);
  });
  rememberIfTipsAreOver(view);
}

/**
 * Puts the table away and shows the form that asks for a name.
 * @param {string} reason Why the player has no seat, if that needs saying.
 */
function showWelcome(reason = "") {
  stopPolling();
  latest.update = null;
  welcome.showForm(reason);
}

/**
 * Asks the laptop for a seat, with the name and the table's code that are in the welcome form.
 * @param {string} role One of "person" (who plays), "watcher" and "screen".
 */
async function join(role) {
  const { name, code } = welcome.typed();
  try {
    show(await laptop.join(name, role, code));
    rememberName(name);
    followTable();
  } catch (error) {
    showWelcome();
    welcome.explainFailure(error);
  }
}

/** Shows each update from the laptop, for as long as this browser has a seat there. */
function followTable() {
  startPolling({
    onUpdate: show,
    onNoSeat: (reason) => (isSharedScreen ? join("screen") : showWelcome(reason)),
  });
}

// A phone that was locked may still be waiting on a connection that has died, so ask afresh.
document.addEventListener("visibilitychange", () => {
  if (latest.update && !document.hidden) followTable();
});
// The part of the address after "#" names the seat, and is only read when the page loads.
addEventListener("hashchange", () => location.reload());

document.body.classList.toggle("screen", isSharedScreen);
welcome.setUpForm(join);
// Try for an update before asking for a name: after a reload, this browser still has its seat.
followTable();
