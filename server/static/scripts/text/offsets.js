// Three ways to name a place in a text: the server's code points, JavaScript's UTF-16 units, and
// the DOM's nodes. Every element that shows a segment has exactly that segment as `textContent`.

/**
 * A function that turns a span in code points of `text` into UTF-16 units.
 * @param {string} text
 */
export function fromCodePoints(text) {
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return ([start, end]) => [units[start], units[end]];
}

/**
 * @param {HTMLElement} element
 * @param {Node} node
 * @param {number} offset
 */
export function offsetOf(element, node, offset) {
  const range = new Range();
  range.setStart(element, 0);
  range.setEnd(node, offset);
  return range.toString().length;
}

/**
 * The DOM position of an offset, never inside a chip.
 * @param {HTMLElement} element
 * @param {number} offset
 * @returns {[Node, number]}
 */
function locate(element, offset) {
  let index = 0;
  for (const child of element.childNodes) {
    const { length } = child.textContent;
    if (child instanceof Text && offset <= length) return [child, offset];
    if (child instanceof HTMLElement && child.dataset.look && offset <= length)
      return locate(child, offset);
    if (offset <= 0) break;
    offset = Math.max(0, offset - length);
    index++;
  }
  return [element, index];
}

/**
 * @param {HTMLElement} element
 * @param {Span} span
 */
export function rangeOf(element, [start, end]) {
  const range = new Range();
  range.setStart(...locate(element, start));
  range.setEnd(...locate(element, end));
  return range;
}

/**
 * The span of `element` that is selected, or null if the selection lies elsewhere.
 * @param {HTMLElement} element
 */
export function selectedSpan(element) {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const range = selection.getRangeAt(0);
  if (!element.contains(range.commonAncestorContainer)) return null;
  return [
    offsetOf(element, range.startContainer, range.startOffset),
    offsetOf(element, range.endContainer, range.endOffset),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {Span} span
 */
export function isUnderPointer(element, span, { clientX: x, clientY: y }) {
  return [...rangeOf(element, span).getClientRects()].some(
    (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
  );
}
