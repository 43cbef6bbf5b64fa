// Merges my version of a tree and theirs, node by node, by what each has changed since a common base.

import { ROOT, sourceOf } from "../draft.js";
import { outlineOf } from "../outline.js";
import { alone, isRecord } from "./gist.js";
import { aligned } from "./match.js";
import { Structure } from "./structure.js";
import { fullerSide, mergeValue } from "./values.js";

/**
 * @typedef {import("../draft.js").Draft} Draft
 * @typedef {import("../draft.js").DraftNode} DraftNode
 * @typedef {import("./values.js").Side} Side
 * @typedef {{id: string, subject: string, mine: string, theirs: string}} Clash Something that both have changed, in words.
 * @typedef {(id: string) => Side} Choices
 */

/** The page's words for the parts of a draft. An empty one adds nothing to a path. @type {Record<string, string | undefined>} */
const WORDS = { notes: "comment", above: "", beside: "at the end of its line", closing: "closing comment", prefix: "visibility", children: "", body: "", items: "", fields: "" };

/**
 * A node has the same key in all three. The draft has every change of both, except those that lost a clash.
 * @param {Draft} original @param {Draft} mine @param {Draft} other @param {Choices} choices
 * @returns {{draft: Draft, clashes: Clash[], base: Draft, theirs: Draft}} `base` and `theirs` have the draft's keys.
 */
export function merge(original, mine, other, choices) {
  const { base, theirs } = aligned(original, mine, other);
  const versions = { base: outlineOf(base), mine: outlineOf(mine), theirs: outlineOf(theirs) };
  /** @type {Clash[]} */
  const clashes = [];
  const choose = (/** @type {Clash} */ clash) => (clashes.push(clash), choices(clash.id));
  /** @type {(key: number) => import("./values.js").Ask} */
  const askAbout = (key) => (path, own, their) => {
    const { title } = versions.base.nodes[key] ?? versions.mine.nodes[key];
    const part = path.map((name) => WORDS[name] ?? name).filter(Boolean).join(" ");
    return choose({ id: `${key} ${path}`, subject: `${title}: ${part}`, mine: inWords(own), theirs: inWords(their) });
  };

  const bare = (/** @type {Draft} */ draft) => ({ ...draft, body: { ...draft.body, items: /** @type {DraftNode[]} */ ([]) } });
  const tree = mergeValue(bare(base), bare(mine), bare(theirs), askAbout(ROOT));
  const children = new Structure(versions, choose).children();
  /** @type {(parent: number) => DraftNode[]} */
  const nodesUnder = (parent) =>
    (children.get(parent) ?? []).map((key) => {
      const [before, own, their] = [versions.base, versions.mine, versions.theirs].map(({ nodes }) => nodes[key] && alone(nodes[key].node));
      const node = own && their ? mergeNode(before, own, their, askAbout(key)) : (own ?? their);
      return { ...node, children: { ...node.children, items: nodesUnder(key) } };
    });
  return { draft: { ...tree, body: { ...tree.body, items: nodesUnder(ROOT) } }, clashes, base, theirs };
}

/** @param {DraftNode | undefined} base @param {DraftNode} mine @param {DraftNode} theirs @param {import("./values.js").Ask} ask */
function mergeNode(base, mine, theirs, ask) {
  // One side's arguments make no sense under the other's kind.
  const headOf = (/** @type {DraftNode} */ node) => ({ kind: node.kind, type: node.type, arguments: node.arguments });
  const side = fullerSide(base && headOf(base), headOf(mine), headOf(theirs));
  const head = headOf({ mine, theirs }[side ?? ask([mine.kind === theirs.kind ? "arguments" : "kind"], sourceOf(mine), sourceOf(theirs))]);
  return mergeValue(base, { ...mine, ...head }, { ...theirs, ...head }, ask);
}

/** @param {unknown} value */
const inWords = (value) => textOf(value) || (value === undefined ? "Deleted" : "None");

/** @param {unknown} value @returns {string} */
function textOf(value) {
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean).join("\n");
  if (!isRecord(value)) return typeof value === "string" ? value : "";
  if (!("name" in value)) return textOf(Object.values(value));
  return textOf([value.notes, `${value.name}${value.type && `: ${value.type}`}${value.value && ` = ${value.value}`}`]);
}
