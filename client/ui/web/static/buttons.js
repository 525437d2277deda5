// Where each action that is on offer gets its button: under the cards, in the header, or in the
// More menu. The cards and piles that can be tapped are in table.js.

/** @import {Action, Choose, PageUpdate} from "./types.js" */
import { isMain } from "./actions.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { button, byId, capitalised, fill, make, setAttributes } from "./dom.js";
import { latest } from "./latest.js";
import { invitation, sealAndRecord } from "./sheets.js";
import { isSharedScreen } from "./visitor.js";

/** The `usual` actions that have a button of their own. Any other goes in the More menu. */
const HAS_OWN_BUTTON = ["hint", "say"];

/**
 * These actions would add nothing to the page. `hand` and `table` only say in words what the page
 * draws, and `help` only lists a terminal's keys beside the rules, which have their own button.
 */
const LEFT_OUT = ["hand", "table", "help"];

/**
 * Draws the buttons under the cards and those in the header.
 * @param {PageUpdate} update
 * @param {Choose} choose
 * @param {() => void} joinAgain Is called when someone who has left the table wants a seat again.
 */
export function drawButtons({ view, seated }, choose, joinAgain) {
  const offered = seated ? view.actions.filter(isOffered) : [];
  const betweenGames = view.stage === "lobby" || view.stage === "end";
  fill(
    byId("buttons"),
    ...footerButtons(offered, betweenGames, choose),
    !seated && !isSharedScreen && button("primary", () => joinAgain(), "Join again"),
  );
  fill(byId("usual"), ...headerButtons(offered, choose));
}

/**
 * Makes the buttons that go under the cards: the main actions, and then the quieter ones.
 * @param {Action[]} offered
 * @param {boolean} betweenGames Whether there is room for the `aside` actions too.
 * @param {Choose} choose
 */
function footerButtons(offered, betweenGames, choose) {
  // A card is discarded by tapping the card itself.
  const main = offered.filter((action) => isMain(action) && !action.id.startsWith("discard"));
  const asides = betweenGames ? offered.filter((action) => action.place === "aside") : [];
  const hints = offered.filter((action) => action.id === "hint");
  return [
    ...main.map((action) => actionButton(action, action.asks ? "" : "primary", choose)),
    ...[...asides, ...hints].map((action) => actionButton(action, "quiet", choose)),
  ];
}

/**
 * Makes the header's buttons: Chat, Rules and More.
 * @param {Action[]} offered
 * @param {Choose} choose
 */
function headerButtons(offered, choose) {
  const buttons = [];
  const chat = offered.find((action) => action.id === "say");
  if (chat) buttons.push(actionButton(chat, "quiet", choose));
  const rules = offered.find((action) => action.id === "rules");
  if (rules) {
    // The label heads the page that comes back, but is too long for the header.
    buttons.push(actionButton({ ...rules, label: "how to play" }, "quiet", choose, "Rules"));
  }
  if (!isSharedScreen) {
    const more = button("quiet", () => openMoreMenu(choose), "More");
    buttons.push(setAttributes(more, { "data-id": "more" }));
  }
  return buttons;
}

/**
 * Opens the More menu: the remaining actions, the QR code, the seal and the note on trust.
 * @param {Choose} choose
 */
function openMoreMenu(choose) {
  const { update } = latest;
  if (!update) return;
  /** @type {Choose} */
  const closeAndChoose = (action) => {
    closeDialog();
    choose(action);
  };
  const listed = update.view.actions.filter(belongsInMoreMenu);
  openDialog("More", [
    make("div.menu", ...listed.map((action) => actionButton(action, "", closeAndChoose))),
    invitation(update),
    ...sealAndRecord(update.view),
    make("p.small", byId("trust").textContent),
  ]);
}

/**
 * Says whether the More menu lists an action.
 * @param {Action} action
 */
function belongsInMoreMenu(action) {
  if (!isOffered(action) || isMain(action) || LEFT_OUT.includes(action.id)) return false;
  return action.place !== "usual" || !HAS_OWN_BUTTON.includes(action.id);
}

/**
 * Says whether the player may take an action now.
 * @param {Action} action
 */
function isOffered(action) {
  return action.refusal === null;
}

/**
 * Makes the button for an action.
 * @param {Action} action
 * @param {string} classes
 * @param {Choose} choose
 * @param {string} text
 */
function actionButton(action, classes, choose, text = capitalised(action.label)) {
  const element = button(classes, () => choose(action), text);
  return setAttributes(element, { "data-id": action.id });
}
