// The table during a hand: the seats, the two piles and this player's own cards.
// A pile or a card is a button whenever tapping it would be a legal move.

/** @import {Action, Choose, Face, Felt, TableView} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { animateChanges } from "./animation.js";
import { cardBack, cardFace, cardName } from "./cards.js";
import { button, byId, fill, make, setAttributes } from "./dom.js";
import { chipsOrWins, drawSeats, seatTags } from "./seats.js";

const HAND_SIZE = 3;

/**
 * Draws the table, and animates the cards that have moved.
 * @param {TableView} view
 * @param {Felt} felt
 * @param {Felt | null} previousFelt
 * @param {Choose} choose
 */
export function drawTable(view, felt, previousFelt, choose) {
  drawSeats(felt);
  drawPiles(view, felt, choose);
  drawOwnCards(view, felt, choose);
  drawOwnStanding(felt);
  animateChanges(felt, previousFelt);
}

/**
 * Draws the stock and the discard pile.
 * @param {TableView} view
 * @param {Felt} felt
 * @param {Choose} choose
 */
function drawPiles(view, felt, choose) {
  const stockTop = felt.stock === 0 ? make("span.card.none") : cardBack();
  const stockLabel = make("span.under", `Stock ${felt.stock ?? ""}`);
  const stock = slot(findOffered(view, "draw"), choose, stockTop, stockLabel);
  stock.classList.add("stock");

  const discardTop = felt.discard ? cardFace(felt.discard) : make("span.card.none");
  const discardLabel = make("span.under", "Discard");
  const discard = slot(findOffered(view, "take"), choose, discardTop, discardLabel);
  discard.classList.add("discard");

  fill(byId("piles"), stock, discard);
}

/**
 * Draws this player's cards, which are face down until the deal.
 * @param {TableView} view
 * @param {Felt} felt
 * @param {Choose} choose
 */
function drawOwnCards(view, felt, choose) {
  const bestScore = Math.max(...felt.cards.map((face) => face.leaves ?? 0));
  const slots = felt.cards.map((face, index) =>
    ownCard(face, findOffered(view, `discard ${index + 1}`), bestScore, choose),
  );
  if (felt.awaits_cards) {
    slots.push(...Array.from({ length: HAND_SIZE }, () => make("div.slot", cardBack())));
  }
  fill(byId("hand"), ...slots);
}

/**
 * Makes one of this player's cards. One that can be discarded says what score that would leave.
 * @param {Face} face
 * @param {Action | undefined} discard
 * @param {number} bestScore The highest score that any discard would leave.
 * @param {Choose} choose
 */
function ownCard(face, discard, bestScore, choose) {
  const element = slot(discard, choose, cardFace(face.card), face.new && make("b.tag", "new"));
  element.classList.toggle("counts", face.counts);
  element.classList.toggle("new", face.new);
  if (discard) {
    const leaves = make("span.under", "leaves ", make("b", `${face.leaves}`));
    leaves.classList.toggle("best", face.leaves === bestScore);
    element.append(leaves);
    const label = `Discard ${cardName(face.card)}, which leaves ${face.leaves}`;
    setAttributes(element, { "aria-label": label });
  }
  return element;
}

/**
 * Draws the line under this player's cards: their chips, what the cards are worth, and any tags.
 * @param {Felt} felt
 */
function drawOwnStanding(felt) {
  const own = felt.seats.find((seat) => seat.you);
  fill(
    byId("mine"),
    own && !own.gone && chipsOrWins(felt, own),
    felt.worth && make("strong", felt.worth),
    own && seatTags(own),
  );
}

/**
 * Makes the place where a card or a pile lies, which is a button if it has an action.
 * @param {Action | undefined} action
 * @param {Choose} choose
 * @param {...Child} children
 */
function slot(action, choose, ...children) {
  if (!action) return make("div.slot", ...children);
  const element = button("slot", () => choose(action), ...children);
  return setAttributes(element, { "data-id": action.id });
}

/**
 * Finds the action with an id, if the player may take it now.
 * @param {TableView} view
 * @param {string} id
 */
function findOffered(view, id) {
  return view.actions.find((action) => action.id === id && action.refusal === null);
}
