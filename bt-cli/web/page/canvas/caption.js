// What a node says, cut to fit, and how wide that makes it.

/**
 * @typedef {object} CanvasNode
 * @property {number} id
 * @property {number | null} parent
 * @property {number[]} children
 * @property {number} descendants
 * @property {string} kind
 * @property {string} title
 * @property {string} label
 * @property {string} source
 * @property {string} arm
 * @property {string} [outro] The keyword of the outro that it is.
 * @property {string} [detail] What follows a label; by default the kind.
 *
 * @typedef {{arm: string, head: string, tail: string, width: number}} Caption `head` and `tail` make the title line.
 */

export const TEXT_LEFT = 27;
export const TEXT_GAP = 5;
const TEXT_RIGHT = 11;
const MAX_TEXT = 176;
const MAX_ARM = 90;
/** No more than this many characters ever fit. */
const MAX_CHARACTERS = 80;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const family = getComputedStyle(document.documentElement).getPropertyValue("--sans");

/** @param {CanvasNode} node @param {number} [room] For its title. @returns {Caption} */
export function captionOf(node, room = MAX_TEXT) {
  // A title is a label, or source that starts with its keyword: either way the name stands out from the rest.
  const keyword = !node.label && node.title.startsWith(node.kind) ? node.kind : node.title;
  const arm = cut(node.outro ? `${node.outro}:` : node.arm && `${node.arm} ⇒`, 400, MAX_ARM);
  const head = cut(keyword, 600, room);
  const tail = cut(node.label ? (node.detail ?? node.kind) : node.title.slice(keyword.length), 400, room - head.width);
  const gaps = (arm.text ? TEXT_GAP : 0) + (node.label ? TEXT_GAP : 0);
  const width = TEXT_LEFT + arm.width + head.width + tail.width + gaps + TEXT_RIGHT;
  return { arm: arm.text, head: head.text, tail: tail.text, width };
}

/** @param {string} whole @param {number} weight @param {number} room */
function cut(whole, weight, room) {
  if (!whole) return { text: "", width: 0 };
  ruler.font = `${weight} 12px ${family}`;
  const characters = Array.from(whole.slice(0, MAX_CHARACTERS));
  let text = characters.join("");
  let { width } = ruler.measureText(text);
  while (width > room && characters.length > 0) {
    characters.length = Math.min(characters.length - 1, Math.ceil((characters.length * room) / width));
    text = characters.length > 0 ? `${characters.join("").trimEnd()}…` : "";
    ({ width } = ruler.measureText(text));
  }
  return { text, width };
}
