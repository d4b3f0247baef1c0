/** Making elements. Strings only ever become text nodes, so a designer's words stay words. */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string | null} Content */

const ICONS = {
  list: "M4 6h16M4 12h16M4 18h16",
  rules: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 3M12 19v.1",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  startOver: "M6 5v14M19 5l-9 7 9 7z",
  turn: "M4 4v5h5M4.5 9A8 8 0 1 1 4.6 15",
  takeBack: "M12 3v11M7 10l5 5 5-5M4 16v4h16v-4",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  next: "M4 12h15M13 5l7 7-7 7",
  eye: "M2 12q10-13 20 0q-10 13-20 0zM12 10a2 2 0 1 0 .01 0",
  tick: "M5 13l5 5 9-12",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.4L12 17l-5.7 3.3 1.5-6.4L3 9.6 9.3 9z",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function html(tag, attributes = {}, ...content) {
  return fill(document.createElement(tag), attributes, content);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon ${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Icon} name
 * @param {string} text
 * @param {() => void} action
 */
export function button(name, text, action) {
  const made = html("button", { name, title: text }, icon(name), html("span", {}, text));
  made.addEventListener("click", action);
  return made;
}

/**
 * Give a canvas pixels for the room that it has now. Returns whether it has any.
 * @param {HTMLCanvasElement} canvas
 * @param {number} leastWidth
 */
export function fit(canvas, leastWidth = 0) {
  const density = Math.max(Math.min(devicePixelRatio, 3), leastWidth / (canvas.clientWidth || 1));
  canvas.width = Math.round(canvas.clientWidth * density);
  canvas.height = Math.round(canvas.clientHeight * density);
  return canvas.width > 0 && canvas.height > 0;
}

/**
 * Centre an element on a place of its parent.
 * @param {HTMLElement} element
 * @param {number[]} place From 0 to 1, rightward and downward.
 */
export function pinned(element, [x, y]) {
  element.classList.add("pinned");
  element.style.left = `${100 * x}%`;
  element.style.top = `${100 * y}%`;
  return element;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...content.filter((each) => each !== null));
  return element;
}
