// The compiler speaks of source text. This says the same of the page's fields.

/**
 * @typedef {object} Advice
 * @property {string} message
 * @property {string} [field] The one to mend.
 * @property {boolean} [isOfTree] That field is the tree's, whichever node has the problem.
 */

/** Each has what to put for the match, and the field. @type {[RegExp, string, string?][]} */
const OF_TREE = [
  [/start the tree with `clock = …;`, giving (.*), or with `clock = super;`/, "fill in the tree's Clock with $1, or with `super`", "Clock"],
  [/start the tree with `random = …;`, giving (.*), or with `random = super;`/, "fill in the tree's Random with $1, or with `super`", "Random"],
  [/says `clock = super`, (.*): add .*/, "uses its caller's time, $1: fill in its Clock", "Clock"],
  [/says `random = super`, (.*): add .*/, "uses its caller's seed, $1: fill in its Random", "Random"],
  [/add `error = …;`/, "fill in its Error", "Error"],
  [/write `error: Type = super;`/, "fill in Error type", "Error type"],
  [/write `error = place;`/, "clear Error type", "Error type"],
  [/^`error` is written .*/, "Error type needs `super` in Error", "Error"],
  [/give it `#\[save\]` or .*/, "choose a form of Saving for it, or turn off Restart", "Saving"],
  [/^a version is (.*): `version = 1`/, "Version is $1", "Version"],
  [/^in the setting `clock`/, "in Clock", "Clock"],
  [/^in the setting `random`/, "in Random", "Random"],
  [/^in the setting `error`/, "in Error", "Error"],
];

/** @type {[RegExp, string, string?][]} */
const OF_NODE = [
  [/^(?:this )?(`\w+`) is (?:incomplete: write|written) `.*`$/, "$1 needs Arguments such as the help under that field shows", "Arguments"],
  [/write `\w+::<Type>\([^`]*\)`/, "fill in Type", "Type"],
  [/^each child of (`\w+`) needs a `=>`.*/, "each child of $1 needs an Arm", "Arm"],
  [/^a subtree's braces hold the bodies of its slots.*/, "each child of a subtree needs a slot's name for its Arm, such as `work(me)`", "Arm"],
  [/put `#\[save\(restart\)\]` on its/, "turn on Restart for its", "Restart"],
  [/for a placeholder write `action\(\(\)\)`/, "add one inside it"],
  [/`#\[save\(durable\)\]`, so it needs that too/, "durable Saving, so it needs that too"],
  [/`#\[save\]`, so it needs `#\[save\]` too/, "Saving, so it needs that too"],
];

/** @param {string} message @returns {Advice} */
export function adviceFor(message) {
  const rule = [...OF_TREE, ...OF_NODE].find(([pattern]) => pattern.test(message));
  // Text that would break the file is blamed on its field already.
  if (!rule) return { message, field: /^in ([A-Z]\w+):/.exec(message)?.[1] };
  const [pattern, wording, field] = rule;
  return { message: message.replace(pattern, wording), field, isOfTree: OF_TREE.includes(rule) };
}
