// Telling the player what has just happened: in the ticker, which is the line of news above the
// prompt, in a banner, through a screen reader, in the tab's title and by vibrating.

/** @import {NewsLine, PageUpdate, TableView} from "./types.js" */
import { byId, fill, make } from "./dom.js";

const REMARK_MS = 7000;
const FLOURISH_MS = 1500;
const VIBRATION_MS = 120;
/** News of these kinds is shown as a remark, so that the next move does not wipe it out. */
const URGENT_KINDS = ["chat", "refusal", "alert"];

let remarkEndsAt = 0;

/**
 * Highlights a sentence in the ticker for a few seconds, and has a screen reader say it.
 * @param {string} text
 */
export function remark(text) {
  remarkEndsAt = performance.now() + REMARK_MS;
  setTicker(text, "remark");
  fill(byId("spoken"), text);
}

/**
 * Announces whatever is new in an update.
 * @param {PageUpdate} update
 * @param {PageUpdate | null} previous
 */
export function announce(update, previous) {
  const fresh = freshNews(update, previous);
  updateTicker(update, previous, fresh);
  showFlourish(fresh);
  tellScreenReader(update.view, previous?.view, fresh);
  signalTurn(update.view, previous?.view);
}

/**
 * Returns the news since the previous update. After a reload or a lost connection, none is fresh.
 * @param {PageUpdate} update
 * @param {PageUpdate | null} previous
 */
function freshNews(update, previous) {
  if (!previous || seriesOf(previous) !== seriesOf(update)) return [];
  const lastHeard = previous.news.at(-1)?.number ?? -1;
  return update.news.filter((line) => line.number > lastHeard);
}

/**
 * Returns the first half of an update's number. News is numbered from 0 again in each series.
 * @param {PageUpdate} update
 */
function seriesOf(update) {
  return update.number.split("-")[0];
}

/**
 * Puts urgent news in the ticker, or else the last news unless a remark should stay there.
 * @param {PageUpdate} update
 * @param {PageUpdate | null} previous
 * @param {NewsLine[]} fresh
 */
function updateTicker({ view, news }, previous, fresh) {
  const urgent = fresh.findLast((line) => URGENT_KINDS.includes(line.kind));
  const remarkHasExpired = performance.now() > remarkEndsAt;
  const othersArePlayingOn = view.moment !== previous?.view.moment && !view.turn;
  if (urgent) remark(urgent.text);
  else if (remarkHasExpired || othersArePlayingOn) setTicker(news.at(-1)?.text ?? "", "");
}

/**
 * Replaces the ticker's text and its look.
 * @param {string} text
 * @param {string} className
 */
function setTicker(text, className) {
  const ticker = byId("ticker");
  fill(ticker, text);
  ticker.className = className;
}

/**
 * Flashes a banner for news that deserves a moment of its own.
 * @param {NewsLine[]} fresh
 */
function showFlourish(fresh) {
  const line = fresh.findLast((line) => line.flourish);
  if (!line) return;
  const banner = fill(byId("flourish"), line.flourish);
  banner.animate({ opacity: [0, 1, 1, 1, 0] }, FLOURISH_MS);
}

/**
 * Has a screen reader say the fresh news and, if the prompt has changed, what the player must do.
 * @param {TableView} view
 * @param {TableView | undefined} previousView
 * @param {NewsLine[]} fresh
 */
function tellScreenReader(view, previousView, fresh) {
  const sentences = fresh.map((line) => line.text);
  if (view.prompt.text !== previousView?.prompt.text) {
    sentences.push(view.tip, view.prompt.text, ...view.spoken);
  }
  if (sentences.length > 0) fill(byId("spoken"), ...sentences.map((text) => make("p", text)));
}

/**
 * Says in the tab's title whether it is the player's turn, and vibrates as the turn begins.
 * @param {TableView} view
 * @param {TableView | undefined} previousView
 */
function signalTurn(view, previousView) {
  document.title = view.turn ? "Your turn! Thirty-One" : "Thirty-One";
  const turnHasBegun = view.turn && view.turn !== previousView?.turn;
  // Browsers refuse to vibrate for a page that has never been touched.
  if (turnHasBegun && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(VIBRATION_MS);
}
