// Building and updating elements. Strings only ever become text.

/** @typedef {string | number | boolean | null | undefined} AttributeValue */
/** @typedef {Record<string, AttributeValue>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Writes only what differs. `true` gives an empty attribute; `false` and nothing remove it.
 * @param {Element} element @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : value === false ? null : (value?.toString() ?? null);
    if (element.getAttribute(name) === text) continue;
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} id Of a symbol. */
export function icon(id) {
  return svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#${id}` }));
}

/** The shape that stands for a state or a kind of event. @param {string} name */
export function mark(name) {
  const badge = svg("svg", { class: "badge", "aria-hidden": "true" }, svg("use"));
  setMark(badge, name);
  return badge;
}

/** @param {Element} badge Made by `mark`. @param {string} name */
export function setMark(badge, name) {
  setAttributes(badge, { "data-mark": name });
  setAttributes(badge.children[0], { href: `#mark-${name}` });
}

/** @param {number} count @param {string} one @param {string} [many] */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/**
 * The element around an event's target that has `attribute`, read as a number.
 * @param {Event} event @param {string} attribute
 */
export function numberAt(event, attribute) {
  const holder = event.target instanceof Element ? event.target.closest(`[${attribute}]`) : null;
  return holder ? Number(holder.getAttribute(attribute)) : null;
}

/** A container whose rows are kept while their keys stay, and with them focus and text selection. */
export class KeyedList {
  /** @type {Map<string, Element>} */
  #rows = new Map();

  /** @param {Element} container */
  constructor(container) {
    this.container = container;
  }

  /**
   * @param {{key: string, build: () => Element}[]} items
   * @returns {boolean} Whether anything changed.
   */
  show(items) {
    const rows = new Map(items.map(({ key, build }) => [key, this.#rows.get(key) ?? build()]));
    let changed = false;
    for (const [key, row] of this.#rows) {
      if (rows.has(key)) continue;
      row.remove();
      changed = true;
    }
    let next = this.container.firstElementChild;
    for (const row of rows.values()) {
      if (row === next) {
        next = row.nextElementSibling;
      } else {
        this.container.insertBefore(row, next);
        changed = true;
      }
    }
    this.#rows = rows;
    return changed;
  }
}
