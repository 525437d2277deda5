// The seats, the piles and your cards, and cards moving between them.

/** @import {Action, Face, Felt, Seat, View} from "./types.js" */
import { back, cardName, face } from "./cards.js";
import { button, byId, fill, make, set } from "./dom.js";

const MOST_DRAWN = 5;
const MOST_ROUND = 12;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {(action: Action) => void} Choose */

/** @param {Felt} felt @param {Seat} seat */
export function tokens(felt, seat) {
  const kind = felt.pot === null ? "win" : "chip";
  const drawn =
    felt.most_tokens > MOST_DRAWN
      ? [make(`i.${kind}`), ` ${seat.tokens}`]
      : Array.from({ length: felt.most_tokens }, (_, n) =>
          make(`i.${kind}.${n < seat.tokens ? "" : "spent"}`),
        );
  const label = `${seat.tokens} ${kind}${seat.tokens === 1 ? "" : "s"}`;
  return set(make("span.tokens", ...drawn), { role: "img", "aria-label": label });
}

/** @param {Seat} seat */
function tags(seat) {
  const absent = seat.gone ?? seat.absent;
  return make(
    "span.tags",
    seat.knocked && make("b.tag.knocked", "knocked"),
    absent && make("b.tag.absent", absent),
    seat.last_life && make("b.tag.last", "last life"),
    seat.dealer && !absent && !seat.knocked && make("b.tag.dealer", "dealer"),
  );
}

/** @param {Felt} felt @param {Seat} seat @param {number} angle */
function seatAt(felt, seat, angle) {
  const backs = Array.from({ length: Math.max(0, seat.hidden - seat.holds.length) }, back);
  const item = make(
    `li.seat.${seat.to_move ? "to-move" : ""}.${seat.gone ? "gone" : ""}`,
    make("bdi.name", seat.name),
    seat.to_move && make("span.unseen", "to move"),
    make("span.held", ...backs, ...seat.holds.map((card) => face(card, true))),
    !seat.gone && tokens(felt, seat),
    tags(seat),
  );
  item.style.setProperty("--x", Math.sin(angle).toFixed(3));
  item.style.setProperty("--y", Math.cos(angle).toFixed(3));
  return set(item, { "data-seat": felt.seats.indexOf(seat) });
}

/** @param {Felt} felt */
function drawSeats(felt) {
  const mine = felt.seats.findIndex((seat) => seat.you);
  const others = [...felt.seats.slice(mine + 1), ...felt.seats.slice(0, Math.max(mine, 0))];
  const crowded = others.length >= MOST_ROUND;
  const shown = crowded ? others.filter((seat) => !seat.gone) : others;
  const step = (2 * Math.PI) / felt.seats.length;
  const list = fill(byId("seats"), ...shown.map((seat, n) => seatAt(felt, seat, -step * (n + 1))));
  list.className = crowded ? "many crowded" : others.length > 3 ? "many" : "";
  if (crowded) list.querySelector(".to-move")?.scrollIntoView({ block: "nearest" });
}

/** @param {View} view @param {string} id */
function offered(view, id) {
  return view.actions.find((action) => action.id === id && action.refusal === null);
}

/** @param {string} tag @param {Action | undefined} action @param {Choose} choose @param {...(Node | string | false)} children */
function slot(tag, action, choose, ...children) {
  if (!action) return make(`div.slot.${tag}`, ...children);
  return set(
    button(`slot.${tag}`, () => choose(action), ...children),
    { "data-id": action.id },
  );
}

/** @param {View} view @param {Felt} felt @param {Choose} choose */
function drawPiles(view, felt, choose) {
  const stock = felt.stock === 0 ? make("span.card.none") : back();
  const top = felt.discard ? face(felt.discard) : make("span.card.none");
  fill(
    byId("piles"),
    slot(
      "stock",
      offered(view, "draw"),
      choose,
      stock,
      make("span.under", `Stock ${felt.stock ?? ""}`),
    ),
    slot("discard", offered(view, "take"), choose, top, make("span.under", "Discard")),
  );
}

/** @param {View} view @param {Felt} felt @param {Choose} choose */
function drawHand(view, felt, choose) {
  const best = Math.max(...felt.cards.map((held) => held.leaves ?? 0));
  /** @param {Face} held @param {number} place */
  const drawn = (held, place) => {
    const action = offered(view, `discard ${place + 1}`);
    const leaves =
      action &&
      make(
        `span.under.${held.leaves === best ? "best" : ""}`,
        "leaves ",
        make("b", `${held.leaves}`),
      );
    const tag = `${held.counts ? "counts" : ""}.${held.new ? "new" : ""}`;
    const made = slot(
      tag,
      action,
      choose,
      face(held.card),
      held.new && make("b.tag", "new"),
      leaves || false,
    );
    return action
      ? set(made, { "aria-label": `Discard ${cardName(held.card)}, which leaves ${held.leaves}` })
      : made;
  };
  const waiting = felt.awaits_cards ? [0, 1, 2].map(() => make("div.slot", back())) : [];
  fill(byId("hand"), ...felt.cards.map(drawn), ...waiting);
  const me = felt.seats.find((seat) => seat.you);
  fill(
    byId("mine"),
    me && !me.gone && tokens(felt, me),
    felt.worth && make("strong", felt.worth),
    me && tags(me),
  );
}

/** @param {Element?} from @param {Element?} to @param {HTMLElement} card @param {number} delay */
function fly(from, to, card, delay) {
  if (!from || !to) return;
  /** @param {Element} place */
  const over = (place) => {
    const box = place.getBoundingClientRect();
    const width = Math.min(box.width, box.height / 1.4);
    return {
      transform: `translate(${box.left + (box.width - width) / 2}px, ${box.top}px) scale(${width / 100})`,
    };
  };
  document.body.append(set(card, { "aria-hidden": "true" }));
  card.classList.add("flying");
  const frames = [
    { ...over(from), opacity: 1 },
    { ...over(to), opacity: 1 },
  ];
  card.animate(frames, { duration: 320, delay, easing: "ease-in-out" }).onfinish = () =>
    card.remove();
}

/** @param {Felt} felt @param {Felt?} before */
function showMoves(felt, before) {
  /** @param {string} selector */
  const find = (selector) => document.querySelector(selector);
  /** @param {number} seat */
  const handOf = (seat) =>
    find(felt.seats[seat].you ? "#hand .slot:last-child .card" : `[data-seat="${seat}"] .held`);
  const [stock, pile] = [find(".stock .card"), find(".discard .card")];
  if (before?.hand !== felt.hand || before.stock === null) {
    if (!before || felt.stock === null) return;
    felt.seats
      .slice(0, MOST_ROUND)
      .forEach((seat, n) => seat.hidden && fly(stock, handOf(n), back(), n * 50));
    return;
  }
  const fresh = felt.moves - before.moves;
  (fresh > 0 ? felt.recent.slice(-fresh) : []).forEach(([seat, kind], n) => {
    if (kind === "draw") fly(stock, handOf(seat), back(), n * 200);
    if (kind === "take")
      fly(pile, handOf(seat), before.discard ? face(before.discard) : back(), n * 200);
    if (kind === "discard")
      fly(handOf(seat), pile, felt.discard ? face(felt.discard) : back(), n * 200);
  });
}

/** @param {View} view @param {Felt} felt @param {Felt?} before @param {Choose} choose */
export function drawTable(view, felt, before, choose) {
  drawSeats(felt);
  drawPiles(view, felt, choose);
  drawHand(view, felt, choose);
  if (!stillness.matches) showMoves(felt, before);
}
