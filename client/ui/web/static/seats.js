// The other players' seats during a hand: each one's name, cards, chips and tags.

/** @import {Felt, SeatView} from "./types.js" */
import { cardBack, smallCardFace } from "./cards.js";
import { byId, fill, make, setAttributes } from "./dom.js";

/** With more seats than this, the seats are a scrolling list and never a ring. */
export const MOST_SEATS_IN_A_RING = 12;
/** With more other players than this, their seats are drawn smaller. */
const MOST_FULL_SIZE_SEATS = 3;
/** More chips or wins than this are shown as a number. */
const MOST_TOKENS_DRAWN = 5;

/**
 * Draws every seat but this player's own, starting with the one that plays after them.
 * @param {Felt} felt
 */
export function drawSeats(felt) {
  const others = otherSeats(felt);
  const crowded = others.length >= MOST_SEATS_IN_A_RING;
  const drawn = crowded ? others.filter((seat) => !seat.gone) : others;
  const anglePerSeat = (2 * Math.PI) / felt.seats.length;
  const items = drawn.map((seat, index) => seatItem(felt, seat, -anglePerSeat * (index + 1)));
  const list = fill(byId("seats"), ...items);
  list.classList.toggle("many", others.length > MOST_FULL_SIZE_SEATS);
  list.classList.toggle("crowded", crowded);
  if (crowded) list.querySelector(".to-move")?.scrollIntoView({ block: "nearest" });
}

/**
 * Makes the row of a seat's chips or, in a game for wins, its stars.
 * @param {Felt} felt
 * @param {SeatView} seat
 */
export function chipsOrWins(felt, seat) {
  const kind = felt.pot === null ? "win" : "chip";
  const row = make("span.tokens");
  if (felt.most_tokens > MOST_TOKENS_DRAWN) {
    row.append(make(`i.${kind}`), ` ${seat.tokens}`);
  } else {
    for (let index = 0; index < felt.most_tokens; index++) {
      row.append(make(index < seat.tokens ? `i.${kind}` : `i.${kind}.spent`));
    }
  }
  const label = seat.tokens === 1 ? `1 ${kind}` : `${seat.tokens} ${kind}s`;
  return setAttributes(row, { role: "img", "aria-label": label });
}

/**
 * Makes the small labels that say what is special about a seat, such as "knocked".
 * @param {SeatView} seat
 */
export function seatTags(seat) {
  const absence = seat.gone ?? seat.absent;
  return make(
    "span.tags",
    seat.knocked && make("b.tag.knocked", "knocked"),
    absence && make("b.tag.absent", absence),
    seat.last_life && make("b.tag.last", "last life"),
    seat.dealer && !absence && !seat.knocked && make("b.tag.dealer", "dealer"),
  );
}

/**
 * Returns the seats after this player's in the order of play, or all of them for a watcher.
 * @param {Felt} felt
 */
function otherSeats({ seats }) {
  const own = seats.findIndex((seat) => seat.you);
  if (own === -1) return seats;
  return [...seats.slice(own + 1), ...seats.slice(0, own)];
}

/**
 * Makes one seat.
 * @param {Felt} felt
 * @param {SeatView} seat
 * @param {number} angle Where page.css puts the seat on a wide screen, in radians from the bottom.
 */
function seatItem(felt, seat, angle) {
  const faceDown = Math.max(0, seat.hidden - seat.holds.length);
  const backs = Array.from({ length: faceDown }, cardBack);
  const item = make(
    "li.seat",
    make("bdi.name", seat.name),
    seat.to_move && make("span.unseen", "to move"),
    make("span.held", ...backs, ...seat.holds.map(smallCardFace)),
    !seat.gone && chipsOrWins(felt, seat),
    seatTags(seat),
  );
  item.classList.toggle("to-move", seat.to_move);
  item.classList.toggle("gone", Boolean(seat.gone));
  item.style.setProperty("--x", Math.sin(angle).toFixed(3));
  item.style.setProperty("--y", Math.cos(angle).toFixed(3));
  return setAttributes(item, { "data-seat": felt.seats.indexOf(seat) });
}
