// Building elements. Strings only ever become text nodes, so users' text stays text.

const SVG = "http://www.w3.org/2000/svg";

/** @param {Attributes} attributes */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return show(element, ...children);
}

/**
 * Replace the children of an element. Lists are flattened; null and false are left out.
 * @template {Element} E
 * @param {E} element
 * @param {...any} children
 */
export function show(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((it) => it != null && it !== false));
  return element;
}

/**
 * `h("button.primary", { onclick }, "Save")`
 * @template {string} S
 * @param {S} selector
 * @param {Attributes} attributes
 * @param {...unknown} children
 * @returns {ElementOf<S>}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (element instanceof HTMLButtonElement) element.type = "button"; // It submits a form only if it says so.
  if (classes.length) element.className = classes.join(" ");
  return fill(element, attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  return h("label.labelled", {}, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * @param {string} label
 * @param {Attributes} [attributes]
 */
export function searchBox(label, attributes) {
  const named = { placeholder: label, "aria-label": label };
  return h("input", { type: "search", dir: "auto", maxlength: 500, ...named, ...attributes });
}

/**
 * A `select` of [value, label] pairs.
 * @param {Attributes} attributes
 * @param {string | number} [chosen]
 */
export function choice(attributes, options, chosen) {
  const option = ([value, label]) => h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

export function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/**
 * Text for screen readers alone.
 * @param {string} text
 */
export function spoken(text) {
  return h("span.spoken", {}, text);
}

/** `navigator.clipboard` is missing where the server is reached over plain HTTP. */
export function copyText(field) {
  field.select();
  return document.execCommand("copy");
}

/** @param {number} milliseconds */
export function debounced(action, milliseconds) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds, ...values);
  };
}
