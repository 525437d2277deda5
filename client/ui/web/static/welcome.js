// The welcome form, which asks for a name and, at a private table, for the table's code.

import { cardFace } from "./cards.js";
import { byId, fill } from "./dom.js";
import { Status, describeFailure, isRefusal } from "./laptop.js";
import { isSharedScreen, rememberedName } from "./visitor.js";

const ASK_FOR_CODE = "This table is private. Ask the host for its code.";

const nameInput = /** @type {HTMLInputElement} */ (byId("name"));
const codeInput = /** @type {HTMLInputElement} */ (byId("code"));

/**
 * Gets the form ready, without showing it.
 * @param {(role: string) => void} onSubmit Is given the role that the pressed button stands for.
 */
export function setUpForm(onSubmit) {
  fill(byId("fan"), cardFace(["A", "H"]), cardFace(["K", "H"]), cardFace(["T", "H"]));
  nameInput.value = rememberedName();
  nameInput.required = !isSharedScreen;
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    const pressed = event.submitter?.getAttribute("value") ?? "person";
    onSubmit(isSharedScreen ? "screen" : pressed);
  });
}

/**
 * Shows the form in place of the table.
 * @param {string} reason A sentence to show in the form, or "".
 */
export function showForm(reason) {
  document.body.dataset.stage = "welcome";
  fill(byId("refusal"), reason);
}

/** Returns what has been typed into the form. */
export function typed() {
  return { name: nameInput.value, code: codeInput.value };
}

/**
 * Says in the form why joining failed, and asks for the code if the table wants one.
 * @param {unknown} error
 */
export function explainFailure(error) {
  const needsCode = isRefusal(error, Status.CODE_NEEDED);
  fill(byId("refusal"), needsCode && !codeInput.value ? ASK_FOR_CODE : describeFailure(error));
  if (needsCode) {
    byId("code-row").hidden = false;
    codeInput.focus();
  }
}
