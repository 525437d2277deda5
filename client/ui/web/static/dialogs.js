// What comes up over the table: a question, a list of options, a form, or something to read.
// The page has one <dialog>, so opening any of these replaces the one that was open.

/** @import {Action, NewsLine, PageUpdate, Paragraph} from "./types.js" */
/** @import {Child} from "./dom.js" */
import { button, byId, capitalised, fill, make, setAttributes } from "./dom.js";
import { paragraphs } from "./sheets.js";

/** The second half of a double tap must not answer the question that the first half brought up. */
const TOO_SOON_TO_ANSWER_MS = 300;

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** The view's moment that the open dialog belongs to, or "" if the dialog can outlast any. */
let onlyForMoment = "";

/**
 * Opens the dialog, with a button that closes it after any others.
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} buttons
 * @param {string} closeLabel
 */
export function openDialog(title, body, buttons = [], closeLabel = "Close") {
  const close = button("", closeDialog, closeLabel);
  setAttributes(close, { autofocus: "", "data-id": "close" });
  fill(byId("dialog-title"), title);
  fill(byId("dialog-body"), ...body);
  fill(byId("dialog-buttons"), ...buttons, close);
  onlyForMoment = "";
  if (!dialog.open) dialog.showModal();
  byId("dialog-body").scrollTop = 0;
}

/** Closes the dialog, if it is open. */
export function closeDialog() {
  dialog.close();
}

/**
 * Has the dialog that was just opened close by itself when the table moves on from a moment.
 * @param {string} moment
 */
export function closeAfter(moment) {
  onlyForMoment = moment;
}

/**
 * Closes a dialog that an update has overtaken, and adds the update's news to an open chat.
 * @param {PageUpdate} update
 */
export function refreshDialog(update) {
  if (onlyForMoment && onlyForMoment !== update.view.moment) closeDialog();
  drawChatLog(update.news);
}

/**
 * Shows paragraphs to read, such as the rules.
 * @param {string} title
 * @param {Paragraph[]} page
 */
export function showReading(title, page) {
  openDialog(title, paragraphs(page));
}

/**
 * Asks a question, with a button for each way of saying yes.
 * @param {string} question
 * @param {Action[]} answers
 * @param {(answer: Action) => void} onAnswer
 */
export function askToConfirm(question, answers, onAnswer) {
  const buttons = answers.map((answer) =>
    answerButton("primary", answer.id, capitalised(answer.label), () => onAnswer(answer)),
  );
  openDialog(question, [], buttons, "Not now");
}

/**
 * Asks the player to pick one of an action's options.
 * @param {Action} action
 * @param {(option: string) => void} onPick
 */
export function askForOption(action, onPick) {
  // An option may be somebody's name, so it is shown as it is spelled, in its own direction.
  const buttons = action.options.map((option) =>
    answerButton("", `${action.id} ${option}`, make("bdi", option), () => onPick(option)),
  );
  // The options go in the dialog's body, which scrolls if there are many.
  const title = action.about || capitalised(action.label);
  openDialog(title, [make("div.menu", ...buttons)], [], "Not now");
}

/**
 * Asks the player to type the text that an action takes.
 * @param {Action} action
 * @param {(text: string) => void} onText Is not called for a blank text.
 * @param {NewsLine[]} [chatLog] Makes the form a chat, which shows the news and stays open.
 */
export function askForText(action, onText, chatLog) {
  const title = capitalised(action.label);
  const input = setAttributes(document.createElement("input"), {
    maxlength: action.longest,
    "aria-label": title,
    enterkeyhint: "send",
    dir: "auto",
    autocomplete: "off",
  });
  const form = make("form.row", input, make("button.primary", "Send"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    if (!chatLog) closeDialog();
    if (text.trim()) onText(text);
  });
  if (chatLog) {
    openDialog(title, [setAttributes(make("ul"), { id: "log" }), form]);
    drawChatLog(chatLog);
  } else {
    openDialog(title, [form]);
  }
}

/**
 * Makes a button that closes the dialog and gives an answer, unless it is pressed too soon.
 * @param {string} classes
 * @param {string} id
 * @param {Child} label
 * @param {() => void} onAnswer
 */
function answerButton(classes, id, label, onAnswer) {
  const shownAt = performance.now();
  const onPress = () => {
    if (performance.now() - shownAt < TOO_SOON_TO_ANSWER_MS) return;
    closeDialog();
    onAnswer();
  };
  return setAttributes(button(classes, onPress, label), { "data-id": id });
}

/**
 * Lists the news in the chat, if the dialog has one, and scrolls to the last line.
 * @param {NewsLine[]} news
 */
function drawChatLog(news) {
  const log = document.getElementById("log");
  if (!log) return;
  const items = news.map((line) => {
    return setAttributes(make(`li.${line.kind}`, line.text), { dir: "auto" });
  });
  fill(log, ...items);
  log.scrollTop = log.scrollHeight;
}
