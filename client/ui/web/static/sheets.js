// What lies on the table when no hand does: the lobby, a question, a showdown and the end.

/** @import {Felt, Lobby, Seat, Shown, Text} from "./types.js" */
import { face } from "./cards.js";
import { button, make, set } from "./dom.js";
import { downloadRecord, isScreen } from "./laptop.js";
import { tokens } from "./table.js";

/** @param {Text[]} texts */
export function paragraphs(texts) {
  return texts.map((it) =>
    make(`p.${it.heading ? "" : it.tone}`, it.heading && make("strong", `${it.heading} `), it.text),
  );
}

/** @param {Shown} shown */
export function invitation(shown) {
  const code = set(make("img"), { src: "/qr.svg", alt: "A QR code of this page's address" });
  return make(
    "figure.invitation",
    code,
    make("figcaption", "Scan to play", make("small", shown.address)),
  );
}

/** @param {Lobby} lobby */
function lobbySheet(lobby) {
  const people = lobby.people.map((it) =>
    make(`li.${it.tone}`, make("bdi", it.heading), make("small", it.text)),
  );
  return [
    make("h2", `Seated: ${lobby.players}`),
    make("ul.people", ...people),
    make("p", make("strong", `Rules: ${lobby.rules}. `), lobby.gist),
  ];
}

/** @param {Felt} felt @param {Seat} seat */
function hand(felt, seat) {
  const result = seat.result;
  const cards =
    result?.cards.map((it) => make(`span.${it.counts ? "counts" : ""}`, face(it.card, true))) ?? [];
  return (
    result &&
    make(
      `li.${result.loses ? "loses" : ""}.${seat.you ? "you" : ""}`,
      make("span.who", make("bdi.name", seat.name), tokens(felt, seat)),
      make("span.cards", ...cards),
      make("b.score", `${result.score}`),
      make(
        "span.fate",
        result.fate && make("b", result.fate),
        seat.knocked && make("small", "knocked"),
      ),
    )
  );
}

/** @param {Felt} felt */
function showdownSheet(felt) {
  const [ending, ...results] = felt.story;
  /** @param {Seat} seat Those whom the story is about come first. */
  const rank = (seat) => (seat.you ? 0 : seat.result?.fate ? 1 : seat.knocked ? 2 : 3);
  const seats = [...felt.seats].sort((a, b) => rank(a) - rank(b));
  return [
    make("h2", ending),
    make("p", results.join(" ")),
    make("ul.hands", ...seats.map((seat) => hand(felt, seat))),
  ];
}

/** @param {Shown} shown */
function endSheet({ view }) {
  const rows = view.standings.map(([place, it]) =>
    make(`li.${it.tone}`, make("b", `${place}`), make("bdi", it.heading), make("small", it.text)),
  );
  return [
    view.winner && make("h2.winner", view.winner),
    rows.length > 0 && make("ol.standings", ...rows),
  ];
}

/** @param {Shown} shown */
export function proof({ view }) {
  const record = view.record && !isScreen && button("", downloadRecord, "Download your record");
  return [make("p.seal", "Seal ", make("code", view.seal)), record];
}

/** @param {Shown} shown */
export function sheet(shown) {
  const { view } = shown;
  if (view.stage === "showdown" && view.felt)
    return [make("section.panel.showdown", ...showdownSheet(view.felt))];
  const top = view.stage === "lobby" && view.lobby ? lobbySheet(view.lobby) : endSheet(shown);
  const over = view.stage === "end" || view.stage === "broken" || !shown.seated;
  const panel = make(
    "section.panel",
    ...top,
    view.evening.length > 0 && make("div.evening", ...view.evening.map((line) => make("p", line))),
    ...paragraphs(view.paragraphs),
    ...(over ? proof(shown) : []),
  );
  return [panel, (isScreen || view.stage === "lobby") && invitation(shown)];
}
