// Draws the view that the laptop sends, and hands back the id of an action. It knows no rule.

/** @import {Action, Shown} from "./types.js" */
import { face } from "./cards.js";
import * as dialogs from "./dialogs.js";
import { button, byId, capital, fill, make, set } from "./dom.js";
import * as laptop from "./laptop.js";
import { invitation, proof, sheet } from "./sheets.js";
import { drawTable } from "./table.js";

const DOUBLE_TAP = 350;
const LONGEST_POLL = 22000;
const REMARK_TIME = 7000;
const UNREACHABLE =
  "The laptop can't be reached. Your seat is kept, and this page goes on when it is back.";
/** Both only say in words what the page draws. */
const DRAWN_ANYWAY = ["hand", "table"];

/** @type {Shown?} */
let shown = null;
let polling = new AbortController();
let [deadline, tappedAt, remarkUntil] = [0, 0, 0];

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} text */
function remark(text) {
  remarkUntil = performance.now() + REMARK_TIME;
  fill(byId("ticker"), text).className = "remark";
  fill(byId("spoken"), text);
}

/** @param {string} id @param {string} title */
async function perform(id, title = "") {
  try {
    const reply = await laptop.act(shown?.view.moment ?? "", id);
    if (typeof reply === "string") remark(reply);
    else if (reply) dialogs.read(title, reply);
  } catch (error) {
    if (!(error instanceof laptop.Refused)) remark(UNREACHABLE);
    else if (error.status !== 409) remark(error.message);
  }
}

/** @param {Action} action */
function choose(action) {
  const timely = action.place === "move" || action.place === "main";
  if (!shown || (timely && performance.now() - tappedAt < DOUBLE_TAP)) return;
  tappedAt = timely ? performance.now() : tappedAt;
  if (action.asks) dialogs.confirm(action, shown.view.moment, perform);
  else if (action.longest) dialogs.write(action, action.id === "say" ? shown.news : null, perform);
  else perform(action.id, capital(action.label));
}

function openMenu() {
  if (!shown) return;
  const rest = shown.view.actions.filter(
    (it) => ["aside", "hidden"].includes(it.place) || it.id === "quit",
  );
  const listed = rest.filter((it) => it.refusal === null && !DRAWN_ANYWAY.includes(it.id));
  const about = [invitation(shown), ...proof(shown), make("p.small", byId("trust").textContent)];
  dialogs.open("More", [
    make("div.menu", ...listed.map((it) => dialogs.choice(it, choose))),
    ...about,
  ]);
}

/** @param {Shown} now */
function drawButtons({ view, seated }) {
  const offered = seated ? view.actions.filter((action) => action.refusal === null) : [];
  /** @param {string} id */
  const named = (id) => offered.filter((action) => action.id === id);
  /** @param {Action} action @param {string} tag */
  const drawn = (action, tag) =>
    set(
      button(tag, () => choose(action), capital(action.label)),
      { "data-id": action.id },
    );
  const main = offered.filter(
    (it) => ["move", "main"].includes(it.place) && !it.id.startsWith("discard"),
  );
  const inSight = view.stage === "lobby" || view.stage === "end";
  const again = !seated && !laptop.isScreen && button("primary", () => welcome(""), "Join again");
  const asides = inSight ? offered.filter((it) => it.place === "aside") : [];
  const hint = [...asides, ...named("hint")].map((action) => drawn(action, "quiet"));
  fill(
    byId("buttons"),
    ...main.map((action) => drawn(action, action.asks ? "" : "primary")),
    ...hint,
    again,
  );
  const help = named("rules").map((action) => drawn({ ...action, label: "how to play" }, "quiet"));
  const more = !laptop.isScreen && set(button("quiet", openMenu, "More"), { "data-id": "more" });
  fill(
    byId("usual"),
    ...named("say").map((action) => drawn(action, "quiet")),
    ...help.map((it) => fill(it, "Rules")),
    more,
  );
}

/** @param {Shown} now @param {Shown?} before */
function announce(now, before) {
  const same = before?.number.split("-")[0] === now.number.split("-")[0];
  const heard = same ? (before?.news.at(-1)?.number ?? -1) : Infinity;
  const fresh = now.news.filter((line) => line.number > heard);
  const urgent = fresh.findLast((line) => ["chat", "refusal", "alert"].includes(line.kind));
  if (urgent) remark(urgent.text);
  else if (
    performance.now() > remarkUntil ||
    (now.view.moment !== before?.view.moment && !now.view.turn)
  ) {
    fill(byId("ticker"), now.news.at(-1)?.text).className = "";
  }
  const flourish = fresh.findLast((line) => line.flourish)?.flourish;
  if (flourish) fill(byId("flourish"), flourish).animate({ opacity: [0, 1, 1, 1, 0] }, 1500);
  const prompted = now.view.prompt.text !== before?.view.prompt.text;
  const said = [
    ...fresh.map((line) => line.text),
    ...(prompted ? [now.view.tip, now.view.prompt.text, ...now.view.spoken] : []),
  ];
  if (said.length) fill(byId("spoken"), ...said.map((text) => make("p", text)));
  document.title = now.view.turn ? "Your turn! Thirty-One" : "Thirty-One";
  if (
    now.view.turn &&
    now.view.turn !== before?.view.turn &&
    navigator.userActivation?.hasBeenActive
  )
    navigator.vibrate?.(120);
}

function drawClock() {
  const left = Math.ceil((deadline - performance.now()) / 1000);
  fill(byId("clock"), left > 0 && `${left} s`);
}

/** @param {Shown} now */
function draw(now) {
  const [before, { view }] = [shown, now];
  shown = now;
  deadline = view.seconds === null ? 0 : performance.now() + view.seconds * 1000;
  drawClock();
  if (before?.number === now.number && before.view.moment === view.moment) return;
  const focused =
    document.activeElement instanceof HTMLElement && document.activeElement.dataset.id;
  const inHand = now.seated && view.felt && ["play", "shuffle"].includes(view.stage);
  document.body.dataset.stage = inHand ? "play" : "sheet";
  document.body.classList.toggle("your-turn", view.turn !== null);
  const pot = view.felt?.pot ? ` · pot ${view.felt.pot}` : "";
  fill(byId("where"), view.felt?.hand ? `Hand ${view.felt.hand}${pot}` : "Thirty-One");
  set(fill(byId("badge"), view.badge[laptop.isScreen ? 0 : 1]), { title: view.badge[0] });
  fill(byId("words"), view.prompt.text);
  if (inHand && view.felt) drawTable(view, view.felt, before?.view.felt ?? null, choose);
  else fill(byId("sheet"), ...sheet(now));
  fill(byId("tip"), view.tip);
  if (view.felt && !view.actions.some((it) => it.id === "tips")) laptop.stored("played", "yes");
  drawButtons(now);
  announce(now, before);
  dialogs.closeIfStale(view.moment);
  dialogs.drawLog(now.news);
  if (focused)
    /** @type {HTMLElement?} */ (
      document.querySelector(`#game [data-id="${CSS.escape(focused)}"]`)
    )?.focus();
}

/** @param {string} refusal */
function welcome(refusal) {
  polling.abort();
  shown = null;
  document.body.dataset.stage = "welcome";
  fill(byId("refusal"), refusal);
}

/** @param {string} role */
async function join(role) {
  try {
    draw(await laptop.join(input("name").value, role, input("code").value));
    laptop.stored("name", input("name").value);
    follow();
  } catch (error) {
    const asksCode = error instanceof laptop.Refused && error.status === 401;
    const first = asksCode && !input("code").value;
    welcome(
      first
        ? "This table is private. Ask the host for its code."
        : error instanceof laptop.Refused
          ? error.message
          : UNREACHABLE,
    );
    byId("code-row").hidden &&= !asksCode;
    if (asksCode) input("code").focus();
  }
}

/** Asks again and again for the next view. Starting it anew ends the one before. */
async function follow() {
  polling.abort();
  const mine = (polling = new AbortController());
  while (!mine.signal.aborted) {
    const one = new AbortController();
    const giveUp = () => one.abort();
    const timer = setTimeout(giveUp, LONGEST_POLL);
    mine.signal.addEventListener("abort", giveUp);
    try {
      draw(await laptop.look(shown?.number ?? "", one.signal));
      byId("trouble").hidden = true;
    } catch (error) {
      if (mine.signal.aborted) return;
      const refused = error instanceof laptop.Refused && error.status !== 429 ? error : null;
      fill(byId("trouble"), UNREACHABLE).hidden = refused !== null || shown?.seated === false;
      if (refused && laptop.isScreen) return join("screen");
      if (refused && !(shown && refused.status === 422))
        return welcome(refused.status === 404 ? "" : refused.message);
      if (refused) fill(byId("trouble"), refused.message).hidden = false;
      await new Promise((wake) => setTimeout(wake, 1000));
      if (shown) shown = { ...shown, number: "" };
    } finally {
      clearTimeout(timer);
      mine.signal.removeEventListener("abort", giveUp);
    }
  }
}

document.body.classList.toggle("screen", laptop.isScreen);
fill(byId("fan"), face(["A", "H"]), face(["K", "H"]), face(["T", "H"]));
input("name").value = laptop.stored("name") ?? "";
input("name").required = !laptop.isScreen;
byId("joining").addEventListener("submit", (event) => {
  event.preventDefault();
  join(laptop.isScreen ? "screen" : (event.submitter?.getAttribute("value") ?? "person"));
});
// A phone that was locked may still be waiting on a connection that died meanwhile.
document.addEventListener("visibilitychange", () => shown && !document.hidden && follow());
addEventListener("hashchange", () => location.reload());
setInterval(drawClock, 250);
follow();
