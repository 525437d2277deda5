// What happens between a tap on an action and the laptop's reply.
//
// The action's own fields decide the steps, so a new action needs no code here:
//   1. If it `takes` a text or a choice, a dialog collects that.
//   2. If it `asks` a question, the player has to confirm.
//   3. Its id goes to the laptop, followed by the text or the option.

/** @import {Action} from "./types.js" */
import { remark } from "./announcements.js";
import * as dialogs from "./dialogs.js";
import { capitalised } from "./dom.js";
import { Status, act, describeFailure, isRefusal } from "./laptop.js";
import { latest } from "./latest.js";

const DOUBLE_TAP_MS = 350;

let lastMainTapAt = 0;

/**
 * Says whether an action is a move, or another step that the table is waiting for.
 * @param {Action} action
 */
export function isMain(action) {
  return action.place === "move" || action.place === "main";
}

/**
 * Carries out an action that the player has tapped.
 * @param {Action} action
 */
export function choose(action) {
  if (!latest.update) return;
  if (isMain(action)) {
    // The second half of a double tap would land on the button that took the first one's place.
    if (performance.now() - lastMainTapAt < DOUBLE_TAP_MS) return;
    lastMainTapAt = performance.now();
  }
  collectArgument(action);
}

/**
 * Gets the text or the option that an action takes, if any, and goes on to confirm it.
 * @param {Action} action
 */
function collectArgument(action) {
  /** @type {(argument: string) => void} */
  const proceed = (argument) => confirmAndSend(action, argument);
  if (action.takes === "text") {
    const chatLog = action.id === "say" ? latest.update?.news : undefined;
    dialogs.askForText(action, proceed, chatLog);
  } else if (action.takes === "choice") {
    dialogs.askForOption(action, proceed);
    // An option that was meant for this turn must not be sent in a later one.
    if (isMain(action)) dialogs.closeAfter(currentMoment());
  } else {
    proceed("");
  }
}

/**
 * Sends an action, after the player has said yes to its question if it has one.
 * @param {Action} action
 * @param {string} argument The text or the option, or "" if the action takes nothing.
 */
function confirmAndSend(action, argument) {
  if (!action.asks) {
    send(action, argument);
    return;
  }
  const question = argument ? action.asks.split("{}").join(argument) : action.asks;
  if (action.menu.length > 0 && !argument) {
    // The menu has several ways of saying yes, such as the ways to quit. None is asked about again.
    dialogs.askToConfirm(question, action.menu, (way) => collectArgument({ ...way, asks: null }));
  } else {
    dialogs.askToConfirm(question, [action], () => send(action, argument));
    dialogs.closeAfter(currentMoment());
  }
}

/**
 * Has the laptop perform an action, and shows the reply or the reason why it failed.
 * @param {Action} action
 * @param {string} argument
 */
async function send(action, argument) {
  const command = argument ? `${action.id} ${argument}` : action.id;
  try {
    const reply = await act(currentMoment(), command);
    if (typeof reply === "string") remark(reply);
    else if (reply) dialogs.showReading(capitalised(action.label), reply);
  } catch (error) {
    // A tap that came too late needs no words: the next update shows what happened instead.
    if (!isRefusal(error, Status.TABLE_MOVED_ON)) remark(describeFailure(error));
  }
}

/** Returns the moment of the view that is on the page. */
function currentMoment() {
  return latest.update?.view.moment ?? "";
}
