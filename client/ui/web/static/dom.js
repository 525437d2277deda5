// Building elements. Text only ever goes in as a text node, so nothing a player types is markup.

/**
 * Something to put in an element. A falsy child is skipped, so `condition && child` is allowed.
 * @typedef {Node | string | null | false | undefined} Child
 */

/**
 * Makes an element with children.
 * @param {string} tag The tag's name and any classes, as in "p.small". Empty classes are skipped.
 * @param {...Child} children
 */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, ...children);
}

/**
 * Replaces an element's children, and returns the element.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const present = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  element.replaceChildren(...present);
  return element;
}

/**
 * Sets attributes on an element, and returns the element.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Finds an element that index.html is known to have.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes a button that calls a function and submits no form.
 * @param {string} classes Joined by dots, as in "slot.stock".
 * @param {() => void} onPress
 * @param {...Child} children
 */
export function button(classes, onPress, ...children) {
  const element = make(`button.${classes}`, ...children);
  element.addEventListener("click", onPress);
  return setAttributes(element, { type: "button" });
}

/**
 * Redraws, and then gives the keyboard's focus to the new button with the focused one's `data-id`.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focusedId = document.activeElement?.getAttribute("data-id");
  redraw();
  if (!focusedId) return;
  const successor = document.querySelector(`#game [data-id="${CSS.escape(focusedId)}"]`);
  if (successor instanceof HTMLElement) successor.focus();
}

/**
 * Returns a text with its first letter in upper case.
 * @param {string} text
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
