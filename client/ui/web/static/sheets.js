// The sheet of text that fills the middle of the page when no hand is being played: the lobby, a
// question, a showdown or the end of a game.

/** @import {Felt, Lobby, PageUpdate, Paragraph, SeatView, TableView} from "./types.js" */
import { smallCardFace } from "./cards.js";
import { button, byId, fill, make, setAttributes } from "./dom.js";
import { downloadRecord } from "./laptop.js";
import { chipsOrWins } from "./seats.js";
import { isSharedScreen } from "./visitor.js";

/**
 * Draws the sheet for an update's stage.
 * @param {PageUpdate} update
 */
export function drawSheet(update) {
  const { view } = update;
  if (view.stage === "showdown" && view.felt) {
    fill(byId("sheet"), showdownPanel(view.felt));
  } else {
    const invites = isSharedScreen || view.stage === "lobby";
    fill(byId("sheet"), generalPanel(update), invites && invitation(update));
  }
}

/**
 * Makes an element for each paragraph. One with a heading stands out by that, and not by its tone.
 * @param {Paragraph[]} page
 */
export function paragraphs(page) {
  return page.map(({ heading, text, tone }) =>
    heading ? make("p", make("strong", `${heading} `), text) : make(`p.${tone}`, text),
  );
}

/**
 * Makes the QR code with which another phone can join.
 * @param {PageUpdate} update
 */
export function invitation({ address }) {
  const picture = make("img");
  setAttributes(picture, { src: "/qr.svg", alt: "A QR code of this page's address" });
  const caption = make("figcaption", "Scan to play", make("small", address));
  return make("figure.invitation", picture, caption);
}

/**
 * Makes what a player needs to check a game: its seal, and a button to download its record.
 * @param {TableView} view
 */
export function sealAndRecord(view) {
  const parts = [make("p.seal", "Seal ", make("code", view.seal))];
  if (view.record && !isSharedScreen) {
    parts.push(button("", downloadRecord, "Download your record"));
  }
  return parts;
}

/**
 * Makes the panel for any stage but a showdown, from whichever parts the view has.
 * @param {PageUpdate} update
 */
function generalPanel({ view, seated }) {
  const top = view.stage === "lobby" && view.lobby ? lobbyParts(view.lobby) : resultParts(view);
  const evening = view.evening.map((line) => make("p", line));
  const isOver = view.stage === "end" || view.stage === "broken" || !seated;
  return make(
    "section.panel",
    ...top,
    evening.length > 0 && make("div.evening", ...evening),
    ...paragraphs(view.paragraphs),
    ...(isOver ? sealAndRecord(view) : []),
  );
}

/**
 * Makes the list of who is in the lobby, and the summary of the rules.
 * @param {Lobby} lobby
 */
function lobbyParts(lobby) {
  const people = lobby.people.map((person) =>
    make(`li.${person.tone}`, make("bdi", person.heading), make("small", person.text)),
  );
  return [
    make("h2", `Seated: ${lobby.players}`),
    make("ul.people", ...people),
    make("p", make("strong", `Rules: ${lobby.rules}. `), lobby.gist),
  ];
}

/**
 * Makes the winner's headline and the standings, if the game has them.
 * @param {TableView} view
 */
function resultParts(view) {
  const rows = view.standings.map(([place, { heading, text, tone }]) =>
    make(`li.${tone}`, make("b", `${place}`), make("bdi", heading), make("small", text)),
  );
  return [
    view.winner && make("h2.winner", view.winner),
    rows.length > 0 && make("ol.standings", ...rows),
  ];
}

/**
 * Makes the panel that tells how a hand ended and shows everyone's cards.
 * @param {Felt} felt
 */
function showdownPanel(felt) {
  const [ending, ...consequences] = felt.story;
  const seats = [...felt.seats].sort((a, b) => showdownOrder(a) - showdownOrder(b));
  return make(
    "section.panel.showdown",
    make("h2", ending),
    make("p", consequences.join(" ")),
    make("ul.hands", ...seats.map((seat) => showdownRow(felt, seat))),
  );
}

/**
 * Returns a sort key that puts this player first, and then those whom the story is about.
 * @param {SeatView} seat
 */
function showdownOrder(seat) {
  if (seat.you) return 0;
  if (seat.result?.fate) return 1;
  if (seat.knocked) return 2;
  return 3;
}

/**
 * Makes a seat's row in a showdown, or returns null for a seat that was not in the hand.
 * @param {Felt} felt
 * @param {SeatView} seat
 */
function showdownRow(felt, seat) {
  const { result } = seat;
  if (!result) return null;
  const cards = result.cards.map((face) =>
    make(face.counts ? "span.counts" : "span", smallCardFace(face.card)),
  );
  const row = make(
    "li",
    make("span.who", make("bdi.name", seat.name), chipsOrWins(felt, seat)),
    make("span.cards", ...cards),
    make("b.score", `${result.score}`),
    make(
      "span.fate",
      result.fate && make("b", result.fate),
      seat.knocked && make("small", "knocked"),
    ),
  );
  row.classList.toggle("loses", result.loses);
  row.classList.toggle("you", seat.you);
  return row;
}
