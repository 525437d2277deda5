// The one piece of state that the modules share: the last update that the laptop sent.

/** @import {SeatState} from "./connection.js" */
/** @import {PageUpdate} from "./types.js" */

/**
 * An update, with the fields that are about the seat and not for drawing the table.
 * @typedef {PageUpdate & {state: SeatState, name: string, records: RecordOnOffer[]}} Update
 * @typedef {{name: string, size: number}} RecordOnOffer
 */

/**
 * `latest.update` is what the page is showing, or null while this browser has no seat.
 * @type {{update: Update | null}}
 */
export const latest = { update: null };
