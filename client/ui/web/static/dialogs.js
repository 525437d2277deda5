// What comes up over the table: a question, something to read, the chat and the menu.

/** @import {Action, Line, Text} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { button, byId, capital, fill, make, set } from "./dom.js";
import { paragraphs } from "./sheets.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @param {string} title @param {Child[]} body @param {Child[]} buttons @param {string} leave */
export function open(title, body, buttons = [], leave = "Close") {
  fill(byId("dialog-title"), title);
  fill(byId("dialog-body"), ...body);
  const close = set(
    button("", () => dialog.close(), leave),
    { autofocus: "", "data-id": "close" },
  );
  fill(byId("dialog-buttons"), ...buttons, close);
  dialog.dataset.moment = "";
  if (!dialog.open) dialog.showModal();
  byId("dialog-body").scrollTop = 0;
}

/** @param {Action} action @param {(action: Action) => void} choose @param {string} tag */
export function choice(action, choose, tag = "") {
  const press = () => {
    dialog.close();
    choose(action);
  };
  return set(button(tag, press, capital(action.label)), { "data-id": action.id });
}

/** @param {Action} action @param {string} moment @param {(id: string) => void} perform */
export function confirm(action, moment, perform) {
  const asked = performance.now();
  const answers = (action.menu.length ? action.menu : [action]).map((answer) => {
    // The second half of a double tap must not answer the question that the first brought up.
    const press = () => {
      if (performance.now() - asked < 300) return;
      dialog.close();
      perform(answer.id);
    };
    return set(button("primary", press, capital(answer.label)), { "data-id": answer.id });
  });
  open(action.asks ?? "", [], answers, "Not now");
  if (!action.menu.length) dialog.dataset.moment = moment;
}

/** @param {string} moment */
export function closeIfStale(moment) {
  if (dialog.dataset.moment && dialog.dataset.moment !== moment) dialog.close();
}

/** @param {string} title @param {Text[]} page */
export function read(title, page) {
  open(title, paragraphs(page));
}

/** @param {Line[]} news */
export function drawLog(news) {
  const log = document.getElementById("log");
  if (log)
    fill(
      log,
      ...news.map((line) => set(make(`li.${line.kind}`, line.text), { dir: "auto" })),
    ).scrollTop = log.scrollHeight;
}

/** @param {Action} action @param {Line[]?} news @param {(id: string) => void} perform */
export function write(action, news, perform) {
  const input = document.createElement("input");
  const title = capital(action.label);
  set(input, {
    maxlength: action.longest,
    "aria-label": title,
    enterkeyhint: "send",
    dir: "auto",
    autocomplete: "off",
  });
  const form = make("form.row", input, make("button.primary", "Send"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim()) perform(`${action.id} ${input.value}`);
    input.value = "";
    if (!news) dialog.close();
  });
  open(title, [news && set(make("ul"), { id: "log" }), form]);
  drawLog(news ?? []);
}
