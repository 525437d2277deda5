// What surrounds the table at every stage: the heading, the fairness badge, the prompt and the tip.

/** @import {Felt, PageUpdate} from "./types.js" */
import { byId, fill, setAttributes } from "./dom.js";
import { isSharedScreen } from "./visitor.js";

/**
 * Returns the cards and seats to draw while a hand is dealt or played, and null at other times.
 * @param {PageUpdate} update
 */
export function feltInPlay({ view, seated }) {
  const inHand = view.stage === "shuffle" || view.stage === "play";
  return seated && inHand ? view.felt : null;
}

/**
 * Draws the frame, and tells page.css whether the middle of the page is the table or a sheet.
 * @param {PageUpdate} update
 */
export function drawFrame(update) {
  const { view } = update;
  document.body.dataset.stage = feltInPlay(update) ? "play" : "sheet";
  document.body.classList.toggle("your-turn", view.turn !== null);
  fill(byId("where"), heading(view.felt));
  const [longVerdict, shortVerdict] = view.badge;
  const badge = fill(byId("badge"), isSharedScreen ? longVerdict : shortVerdict);
  setAttributes(badge, { title: longVerdict });
  fill(byId("words"), view.prompt.text);
  fill(byId("tip"), view.tip);
}

/**
 * Returns the page's heading, such as "Hand 3 · pot 2".
 * @param {Felt | null} felt
 */
function heading(felt) {
  if (!felt?.hand) return "Thirty-One";
  return felt.pot ? `Hand ${felt.hand} · pot ${felt.pot}` : `Hand ${felt.hand}`;
}
