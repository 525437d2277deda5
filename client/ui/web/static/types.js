// What the laptop sends. client/ui/view.py says what each field means.

/**
 * @typedef {[string, string]} Card
 * @typedef {{text: string, tone: string, heading: string}} Text
 * @typedef {{card: Card, counts: boolean, new: boolean, leaves: number | null}} Face
 * @typedef {{cards: Face[], score: number, fate: string, loses: boolean}} Result
 * @typedef {{id: string, label: string, place: string, refusal: string | null, asks: string | null,
 *   menu: Action[], longest: number}} Action
 * @typedef {{name: string, you: boolean, tokens: number, gone: string | null, absent: string | null,
 *   to_move: boolean, knocked: boolean, dealer: boolean, last_life: boolean, hidden: number, holds: Card[],
 *   result: Result | null}} Seat
 * @typedef {{hand: number, pot: number | null, most_tokens: number, seats: Seat[],
 *   stock: number | null, discard: Card | null, cards: Face[], awaits_cards: boolean, worth: string,
 *   moves: number, recent: [number, string][], story: string[]}} Felt
 * @typedef {{rules: string, gist: string, people: Text[], players: number}} Lobby
 * @typedef {{stage: string, moment: string, turn: string | null, seal: string, badge: string[],
 *   prompt: Text, seconds: number | null, actions: Action[], lobby: Lobby | null, felt: Felt | null,
 *   winner: string, standings: [number, Text][], paragraphs: Text[], spoken: string[],
 *   record: string | null, evening: string[], tip: string}} View
 * @typedef {{number: number, kind: string, text: string, flourish: string}} Line
 * @typedef {{number: string, seated: boolean, view: View, news: Line[], address: string}} Shown
 */

export {};
