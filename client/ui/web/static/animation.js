// Cards that fly between the piles and the hands. They are only decoration: the table underneath
// has already been drawn as it is after the move.

/** @import {Card, Felt} from "./types.js" */
import { cardBack, cardFace } from "./cards.js";
import { setAttributes } from "./dom.js";
import { MOST_SEATS_IN_A_RING } from "./seats.js";

const FLIGHT_MS = 320;
const DELAY_PER_SEAT_MS = 50;
const DELAY_PER_MOVE_MS = 200;
/** This is the width that page.css gives to `.card.flying`. */
const FLYING_CARD_WIDTH_PX = 100;
const CARD_HEIGHT_PER_WIDTH = 1.4;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Animates the deal or the moves that led from one state of the table to the next.
 * @param {Felt} felt
 * @param {Felt | null} previous
 */
export function animateChanges(felt, previous) {
  if (reducedMotion.matches || !previous) return;
  const wasAlreadyDealt = previous.hand === felt.hand && previous.stock !== null;
  if (wasAlreadyDealt) animateMoves(felt, previous);
  else if (felt.stock !== null) animateDeal(felt);
}

/**
 * Sends a card from the stock to each seat that is in the hand.
 * @param {Felt} felt
 */
function animateDeal(felt) {
  const stock = document.querySelector(".stock .card");
  for (const [number, seat] of felt.seats.slice(0, MOST_SEATS_IN_A_RING).entries()) {
    if (seat.hidden > 0) fly(cardBack(), stock, handOf(felt, number), number * DELAY_PER_SEAT_MS);
  }
}

/**
 * Sends a card on its way for each draw, take and discard since the previous state.
 * @param {Felt} felt
 * @param {Felt} previous
 */
function animateMoves(felt, previous) {
  const newMoves = felt.moves - previous.moves;
  if (newMoves <= 0) return;
  const stock = document.querySelector(".stock .card");
  const pile = document.querySelector(".discard .card");
  for (const [index, [seatNumber, kind]] of felt.recent.slice(-newMoves).entries()) {
    const hand = handOf(felt, seatNumber);
    const delay = index * DELAY_PER_MOVE_MS;
    if (kind === "draw") fly(cardBack(), stock, hand, delay);
    if (kind === "take") fly(faceOrBack(previous.discard), pile, hand, delay);
    if (kind === "discard") fly(faceOrBack(felt.discard), hand, pile, delay);
  }
}

/**
 * Finds where a seat's cards are on the page.
 * @param {Felt} felt
 * @param {number} seatNumber
 */
function handOf(felt, seatNumber) {
  if (felt.seats[seatNumber].you) return document.querySelector("#hand .slot:last-child .card");
  return document.querySelector(`[data-seat="${seatNumber}"] .held`);
}

/**
 * Makes a card that is face up if it is known.
 * @param {Card | null} card
 */
function faceOrBack(card) {
  return card ? cardFace(card) : cardBack();
}

/**
 * Flies a card from one element to another, if both are on the page, and then removes the card.
 * @param {HTMLElement} card
 * @param {Element | null} from
 * @param {Element | null} to
 * @param {number} delay In milliseconds.
 */
function fly(card, from, to, delay) {
  if (!from || !to) return;
  card.classList.add("flying");
  document.body.append(setAttributes(card, { "aria-hidden": "true" }));
  const keyframes = [keyframeOver(from), keyframeOver(to)];
  const flight = card.animate(keyframes, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
  flight.onfinish = () => card.remove();
}

/**
 * Returns the keyframe that centres a flying card over an element, at a size that fits inside.
 * @param {Element} element
 */
function keyframeOver(element) {
  const box = element.getBoundingClientRect();
  const width = Math.min(box.width, box.height / CARD_HEIGHT_PER_WIDTH);
  const left = box.left + (box.width - width) / 2;
  const scale = width / FLYING_CARD_WIDTH_PX;
  return { transform: `translate(${left}px, ${box.top}px) scale(${scale})`, opacity: 1 };
}
