// The merge alone, without a browser: its cases, and its laws on random trees.

import { expect, test } from "@playwright/test";
import { ROOT, areSame, copyOf, listOf, newDraft, newEntry, newNode, withoutKeys } from "../../page/editor/model/draft.js";
import { learnKinds } from "../../page/editor/model/kinds.js";
import { withKeysOf } from "../../page/editor/model/merge/match.js";
import { merge } from "../../page/editor/model/merge/merge.js";
import { outlineOf } from "../../page/editor/model/outline.js";

learnKinds([{ kind: "if", clauses: [{ kind: "else", owner: "if" }] }]);

/** Theirs comes from the disk, without keys. */
const merged = (base, mine, theirs, choices) => merge(base, mine, withKeysOf(withoutKeys(theirs), base), choices);

/** From `a[b c:label]`. A word is a node's arguments, and a node with children is a `guard`. */
function tree(text) {
  const words = text.match(/[^\s[\]]+|\S/g);
  const nodes = () => {
    const items = [];
    for (let word; (word = words.shift()) && word !== "]"; ) {
      const [name, label = null] = word.split(":");
      const children = words[0] === "[" && words.shift() ? nodes() : null;
      const kind = name === "else" ? name : children ? "guard" : "action";
      items.push(newNode(kind, { arguments: name, label, children: children ?? listOf([]) }));
    }
    return listOf(items);
  };
  return { ...newDraft("T", []), body: nodes() };
}

const shapeOf = ({ items }) =>
  items.map((node) => [node.arguments, node.label && `:${node.label}`, node.children.items.length > 0 && `[${shapeOf(node.children)}]`].filter(Boolean).join("")).join(" ");

test("changes to different nodes are merged, and a clash costs no other change", () => {
  // Base, mine, theirs, and then the result, or one for each choice.
  const cases = [
    ["a b c", "a:x b c", "a b c:y", "a:x b c:y"],
    ["a b", "a:x b", "z b", "z:x b"],
    ["a b", "a m b", "a t b", "a m t b"],
    ["a b", "a n b:x", "a n b", "a n b:x"],
    ["a b", "n a b", "a b n", "n a b n"],
    ["a b c", "c a b", "a t b:y c", "c a t b:y"],
    ["a b c", "a w[b] c", "a b t c", "a w[b] t c"],
    ["a b c", "a w[b] c", "c a b", "c a w[b]"],
    ["p[a b] c", "a b c", "p[a b:y] t c", "a b:y t c"],
    ["p[a b] q[c]", "p[a] q[c b]", "p[a b:y] q[c]", "p[a] q[c b:y]"],
    ["p[a] b", "p[a else[m]] b", "p[a t else[u]] b", "p[a t else[m u]] b"],
    ["a b c", "a c", "a c:y", "a c:y"],
    ["a a a", "a a:x a", "a a a t", "a a:x a t"],
    ["a b c", "a:m b:x c", "a b:y c:t", "a:m b:x c:t", "a:m b:y c:t"],
    ["p[a b] c", "c:m", "p[a b:y] c t", "c:m t", "p[a b:y] c:m t"],
    ["p[a] c", "p[a m] c", "c:t", "p[a m] c:t", "c:t"],
    ["p[a] c d", "c d", "p[a d] c", "c d", "p[a d] c"],
    ["p[a b] c", "a b c", "p[a t b] c", "a t b c", "p[a t b] c"],
    ["a b c", "b a c:m", "a c b", "b a c:m", "a c:m b"],
    ["a b", "m[a] b", "t[a] b", "m[a] b", "t[a] b"],
    ["p[a] q[b]", "p[a q[b]]", "q[b p[a]]", "p[a q[b]]", "q[b p[a]]"],
  ];
  for (const [before, own, other, ...results] of cases) {
    const base = tree(before);
    const outcomes = ["mine", "theirs"].map((side) => merged(base, withKeysOf(tree(own), base), tree(other), () => side));
    const shapes = outcomes.slice(0, outcomes[0].clashes.length + 1).map(({ draft }) => shapeOf(draft.body));
    expect.soft(shapes, `${before} | ${own} | ${other}`).toEqual(results);
  }
});

test("a circle loses no node, whatever is chosen beside it", () => {
  const base = tree("p[q[a]] r[b]");
  for (const [kept, circle] of [["mine", "theirs"], ["theirs", "mine"]]) {
    const choose = (id) => (id === "circle" ? circle : kept);
    const { draft } = merged(base, withKeysOf(tree("r[b p[q[a]]]"), base), tree("q[a r[b]]"), choose);
    expect(shapeOf(draft.body).match(/[qrab]/g).sort()).toEqual([..."abqr"]);
  }
});

test("a node that was cut and pasted takes their change with it", () => {
  const base = tree("p[a b] c");
  const [p, c] = base.body.items;
  const { draft, clashes } = merged(base, { ...base, body: listOf([c, { ...copyOf(p), blanks: ["unwritten"] }]) }, tree("p[a b:y] c"), () => "mine");
  expect([shapeOf(draft.body), clashes]).toEqual(["c p[a b:y]", []]);
});

test("the tree's own parts merge one by one, as does a part that the merge has never heard of", () => {
  const entries = (text) => text.split(" ").map((it) => newEntry({ name: it.split(":")[0], type: it.split(":")[1] }));
  const body = tree("a").body;
  const version = (parameters, settings, fields, rest) => {
    const blackboard = fields && { notes: newEntry({}).notes, fields: listOf(entries(fields)) };
    return { ...newDraft("T", entries(parameters)), settings: entries(settings), blackboard, body, novelty: "", ...rest };
  };
  const base = version("a:u8 b:u8 c:u8", "clock:A", null);
  const mine = version("z:u8 b:u8 c:i8", "clock:A error:E", "x:u8", { prefix: "" });
  const theirs = version("a:u16 c:f32 d:u8", "clock:B", "y:u8", { novelty: "new" });
  const { draft, clashes } = merged(base, mine, theirs, () => "mine");
  expect(withoutKeys(draft)).toEqual(withoutKeys(version("z:u16 c:i8 d:u8", "clock:B error:E", "x:u8 y:u8", { prefix: "", novelty: "new" })));
  expect(clashes).toMatchObject([{ subject: "T: parameters c type", mine: "i8", theirs: "f32" }]);
});

test("white space is a change only inside a literal", () => {
  const base = tree("a");
  const saying = (text) => ({ ...base, body: listOf([{ ...base.body.items[0], arguments: text }]) });
  const clashes = (theirs) => merged(saying('f(1+2, " ")'), saying("g()"), saying(theirs), () => "mine").clashes.length;
  expect([clashes('f(\n1 + 2," ")'), clashes('f(1+2, "  ")')]).toEqual([0, 1]);
});

/** Makes random trees and edits. Each edit that adds text adds a word that occurs nowhere else. */
class Chance {
  #words = 0;

  /** With `repeats`, the first tree has many equal nodes. */
  constructor(seed, repeats) {
    Object.assign(this, { state: seed, repeats });
  }

  below(limit) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * limit);
  }

  pick = (items) => items[this.below(items.length)];
  word = (prefix) => `${prefix}_${this.#words++}`;

  branch(depth) {
    const children = Array.from({ length: depth > 0 ? 1 + this.below(3) : 0 }, () => this.branch(this.below(depth)));
    return newNode(depth > 0 ? "guard" : "action", { arguments: this.repeats ? this.pick(["x", "y"]) : this.word("base"), children: listOf(children) });
  }

  /** Changes only what is below the node `top`. */
  edited(original, prefix, top = ROOT) {
    const draft = structuredClone(original);
    for (let count = 1 + this.below(4); count > 0; count--) {
      const outline = outlineOf({ ...draft });
      const isBelow = (id, above) => id === above || outline.ancestors(id).includes(above);
      const item = this.pick(outline.order.filter(({ id }) => id !== top && isBelow(id, top)));
      if (!item) break;
      const { node, id } = item;
      const siblings = outline.parentOf(id).node.children.items;
      const replace = (...nodes) => siblings.splice(siblings.indexOf(node), 1, ...nodes);
      const homes = outline.order.filter((it) => it.kind !== "action" && isBelow(it.id, top) && !isBelow(it.id, id));
      const put = (child, { items } = this.pick(homes).node.children) => items.splice(this.below(items.length + 1), 0, child);
      this.pick([
        () => (node.label = this.word(prefix)),
        () => (node.arguments = `${node.arguments} + ${this.word(prefix)}`),
        () => (node.notes = { above: [`// ${this.word(prefix)}`], beside: "" }),
        () => put(newNode("action", { arguments: this.word(prefix) })),
        () => replace(newNode("guard", { arguments: this.word(prefix), children: listOf([node]) })),
        () => replace(),
        () => replace(...node.children.items),
        () => put(replace()[0]),
      ])();
    }
    return draft;
  }
}

const wordsOf = (draft) => JSON.stringify(draft).match(/(base|mine|theirs)_\d+/g) ?? [];

test("no edit is lost, doubled or asked about without cause, on random trees", () => {
  const broken = [];
  let [clean, clashing] = [0, 0];
  for (let seed = 1; seed <= 500; seed++) {
    const chance = new Chance(seed * 7919, seed % 3 === 0);
    const holds = (law, isTrue) => isTrue || broken.push(`seed ${seed}: ${law}`);
    const base = { ...newDraft("T", []), body: listOf([chance.branch(3), chance.branch(3)]) };
    const [mine, theirs] = [chance.edited(base, "mine"), chance.edited(base, "theirs")];
    const gives = ({ draft, clashes }, expected) => clashes.length === 0 && areSame(draft, expected);
    holds("only they changed", gives(merged(base, base, theirs, () => "mine"), theirs));
    holds("only I changed", gives(merged(base, mine, base, () => "theirs"), mine));

    // Matching their nodes is a guess where little is left of one, so only true keys make every law hold.
    const hasTrueKeys = seed % 2 === 0;
    const choices = [() => "mine", () => "theirs", () => chance.pick(["mine", "theirs"])];
    const outcomes = choices.map((choose) => (hasTrueKeys ? merge : merged)(base, mine, theirs, choose));
    const isDistinct = (all) => new Set(all).size === all.length;
    holds("no node is doubled", outcomes.every(({ draft }) => isDistinct(outlineOf(draft).order.map(({ id }) => id))));
    const [before, own, other] = [base, mine, theirs].map(wordsOf);
    const has = ({ draft }, words) => words.every(Set.prototype.has, new Set(wordsOf(draft)));
    const [added, untouched] = [(words) => words.filter((it) => !before.includes(it)), own.filter((it) => other.includes(it))];
    holds("a side that wins each clash keeps all its edits", has(outcomes[0], added(own)) && has(outcomes[1], added(other)));
    holds("what both kept stays", outcomes.every((outcome) => has(outcome, untouched)));
    if (outcomes[0].clashes.length > 0) clashing++;
    else if (hasTrueKeys) {
      clean++;
      const expected = [...added(own), ...added(other), ...untouched];
      holds("without a clash, it has just what both want", String(wordsOf(outcomes[0].draft).sort()) === String(expected.sort()));
    }

    if (chance.repeats) continue;
    const [left, right] = base.body.items.map(({ key }, side) => chance.edited(base, ["mine", "theirs"][side], key));
    const both = { ...base, body: listOf([left.body.items[0], right.body.items[1]]) };
    holds("edits of different branches are both made", gives(merged(base, left, right, () => "mine"), both));
  }
  expect(broken).toEqual([]);
  expect(Math.min(clean, clashing)).toBeGreaterThan(50);
});
