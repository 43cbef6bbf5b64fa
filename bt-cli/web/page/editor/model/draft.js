// A tree as `bt_compiler::draft` gives it, with a key on each node that lasts through edits.
// A draft is never changed: an edit makes a new one, which shares the parts that it leaves alone.

import { offers } from "./kinds.js";

/**
 * @typedef {{above: string[], beside: string}} Notes
 * @typedef {{notes: Notes, name: string, type: string, value: string}} Entry
 */
/** @template T @typedef {{items: T[], closing: string[], inline: boolean}} List */
/**
 * @typedef {object} DraftNode
 * @property {number} key
 * @property {Notes} notes
 * @property {string[]} claims
 * @property {string} arm
 * @property {string} kind
 * @property {boolean} implicit
 * @property {string} type
 * @property {string} arguments
 * @property {string | null} label
 * @property {List<DraftNode>} children
 * @property {string[]} [blanks] The stand-ins that the palette put in its arguments.
 * @property {Record<string, {arm: string, implicit: boolean}>} [formerArms] By the kind of the parent that it has left.
 *
 * @typedef {object} Draft
 * @property {Notes} notes
 * @property {string} prefix
 * @property {string} name
 * @property {string} generics
 * @property {List<Entry>} parameters
 * @property {string} bounds
 * @property {Entry[]} settings
 * @property {{notes: Notes, fields: List<Entry>} | null} blackboard
 * @property {List<DraftNode>} body
 */

/** The key of the tree itself, which stands as the parent of its body. */
export const ROOT = 0;
/** @type {Notes} */
export const NO_NOTES = { above: [], beside: "" };

let lastKey = ROOT;

/** Keeps new nodes clear of the keys of restored ones, and gives the highest in use. */
export function reserveKeys(upTo = ROOT) {
  return (lastKey = Math.max(lastKey, upTo));
}

/** @template T @param {T[]} items @returns {List<T>} */
export const listOf = (items, inline = false) => ({ items, closing: [], inline });

/** @param {Partial<Entry>} parts @returns {Entry} */
export const newEntry = (parts) => ({ notes: NO_NOTES, name: "", type: "", value: "", ...parts });

/** @param {string} kind @param {Partial<DraftNode>} [parts] @returns {DraftNode} */
export function newNode(kind, parts) {
  const blank = { notes: NO_NOTES, claims: [], arm: "", kind, implicit: false, type: "", arguments: "", label: null };
  return { ...blank, children: listOf([]), ...parts, key: parts?.key ?? ++lastKey };
}

/** @param {string} name @param {Entry[]} parameters @returns {Draft} */
export function newDraft(name, parameters) {
  const header = { notes: NO_NOTES, prefix: "pub", name, generics: "", parameters: listOf(parameters, true), bounds: "" };
  return { ...header, settings: [], blackboard: null, body: listOf([]) };
}

/** @param {DraftNode} node @returns {DraftNode} */
export const copyOf = (node) => ({ ...node, key: ++lastKey, children: copies(node.children) });

/** @param {List<DraftNode>} list */
const copies = (list) => ({ ...list, items: list.items.map(copyOf) });

/** @param {Draft} draft @returns {Draft} */
export const withKeys = (draft) => ({ ...draft, body: copies(draft.body) });

/** @param {Draft} draft @returns {object} */
export const withoutKeys = (draft) => JSON.parse(contentOf(draft));

/** @type {WeakMap<Draft, string>} */
const contents = new WeakMap();

/** What the page knows of a node, and its source does not say. */
export const UNWRITTEN = new Set(["key", "blanks", "formerArms"]);

/** @param {Draft} draft */
function contentOf(draft) {
  const content = contents.get(draft) ?? JSON.stringify(draft, (name, value) => (UNWRITTEN.has(name) ? undefined : value));
  contents.set(draft, content);
  return content;
}

/** Whether two drafts are written alike. @param {Draft | null} a @param {Draft | null} b */
export const areSame = (a, b) => a === b || (a !== null && b !== null && contentOf(a) === contentOf(b));

/** A node as it is written, up to its label. @param {DraftNode} node */
export function sourceOf(node) {
  const head = node.type ? `${node.kind}::<${node.type}>` : node.kind;
  if (!node.arguments) return head;
  return offers.get(node.kind)?.bareArguments ? `${head} ${node.arguments}` : `${head}(${node.arguments})`;
}

/** The name at the start of a slot's arm. @param {string} arm */
export const slotOf = (arm) => arm.split("(")[0].trim();
