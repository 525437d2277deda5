// The one piece of state that the modules share: the last update that the laptop sent.

/**
 * `latest.update` is what the page is showing, or null while this browser has no seat.
 * @type {{update: PageUpdate | null}}
 */
export const latest = { update: null };
