// Card faces, drawn here so that they look the same on every phone.

/** @import {Card} from "./types.js" */
import { fill, make, set } from "./dom.js";

/** @type {Record<string, [string, string]>} Each in a box from -10 to 10. */
const SUITS = {
  H: ["hearts", "M0 10C-3 5-10 1-10-4.5A5.2 5.2 0 0 1 0-6 5.2 5.2 0 0 1 10-4.5C10 1 3 5 0 10Z"],
  D: ["diamonds", "M0-11Q4-4 8.5 0 4 4 0 11-4 4-8.5 0-4-4 0-11Z"],
  S: [
    "spades",
    "M0-11C-3-6-10-2-10 2.5A4.6 4.6 0 0 0-1.2 4.4Q-1.5 8-4 10H4Q1.5 8 1.2 4.4A4.6 4.6 0 0 0 10 2.5C10-2 3-6 0-11Z",
  ],
  C: [
    "clubs",
    "M-3.3-2.2A5 5 0 1 1 3.3-2.2 4.9 4.9 0 1 1 1.1 4Q1.4 8 4 10H-4Q-1.4 8-1.1 4A4.9 4.9 0 1 1-3.3-2.2Z",
  ],
};
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const [L, M, R] = [36, 50, 64];
const CORNERS = [
  [L, 42],
  [R, 42],
  [L, 98],
  [R, 98],
];
const SIX = [...CORNERS, [L, 70], [R, 70]];
const EIGHT = [38, 59, 81, 102].flatMap((y) => [
  [L - 2, y],
  [R + 2, y],
]);
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [
    [M, 42],
    [M, 98],
  ],
  3: [
    [M, 42],
    [M, 70],
    [M, 98],
  ],
  4: CORNERS,
  5: [...CORNERS, [M, 70]],
  6: SIX,
  7: [...SIX, [M, 56]],
  8: [...SIX, [M, 56], [M, 84]],
  9: [...EIGHT, [M, 70]],
  T: [...EIGHT, [M, 48], [M, 92]],
};
/** @type {Record<string, string>} */
const HATS = {
  K: "M39 44L36 28 44 35 50 25 56 35 64 28 61 44Z",
  Q: "M40 44L38 33Q44 39 46 31 50 37 54 31 56 39 62 33L60 44Z",
  J: "M37 44Q38 31 54 32 62 25 67 27 62 30 61 35 64 39 62 44Z",
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  return fill(
    set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes),
    ...children,
  );
}

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
function pip(suit, x, y, scale) {
  const turn = y > 71 ? 180 : 0;
  return shape("path", {
    d: SUITS[suit][1],
    transform: `translate(${x} ${y}) rotate(${turn}) scale(${scale})`,
  });
}

/** @param {Node[]} half @returns {Node[]} It, and itself upside down. */
function bothWays(half) {
  return [
    ...half,
    shape("g", { transform: "rotate(180 50 70)" }, ...half.map((it) => it.cloneNode(true))),
  ];
}

/** @param {Card} card */
function picture([rank, suit]) {
  if (rank === "A") return [pip(suit, 50, 70, 2.2)];
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(suit, x, y, 0.85));
  const figure = [
    shape("path", { d: "M31 70Q32 57 44 55H56Q68 57 69 70Z" }),
    shape("path", { class: "gold", d: "M43 55L50 67 57 55Z" }),
    shape("ellipse", { class: "skin", cx: 50, cy: 49, rx: 9, ry: 9 }),
    shape("path", { class: "gold", d: HATS[rank] }),
    shape("path", { class: "features", d: "M46 48v1M54 48v1M47 53q3 2 6 0" }),
  ];
  return [
    shape("rect", { class: "court", x: 28, y: 22, width: 44, height: 96, rx: 4 }),
    ...bothWays(figure),
  ];
}

/** @param {Card} card */
export function cardName([rank, suit]) {
  return `${RANKS[rank] ?? rank} of ${SUITS[suit][0]}`;
}

/** @param {Card} card @param {boolean} small Only the rank and one large suit. */
export function face(card, small = false) {
  const [rank, suit] = card;
  const label = rank === "T" ? "10" : rank;
  const corner = [
    shape("text", { x: 15, y: 27, class: rank === "T" ? "ten" : "" }, label),
    pip(suit, 15, 41, 0.8),
  ];
  const drawn = small
    ? [
        shape("text", { x: 50, y: 62, class: "large" }, label),
        shape("g", { transform: "translate(0 32)" }, pip(suit, 50, 70, 2.6)),
      ]
    : [...picture(card), ...bothWays(corner)];
  const svg = shape("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...drawn);
  return set(make(`span.card.suit-${suit}`, svg), { role: "img", "aria-label": cardName(card) });
}

export function back() {
  return make("span.card.back");
}
