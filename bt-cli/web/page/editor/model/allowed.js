// The warnings that a node's `#[allow(…)]` lines name.

const ALLOW = /^#\s*\[\s*allow\s*\((.*)\)\s*\]$/s;
const REASON = /\breason\s*=\s*(?:"(?:[^"\\]|\\.)*"|r(#*)".*?"\1)/s;

/** @param {string[]} lines Those of `Notes.above`. */
export function readAllowed(lines) {
  return lines.flatMap((line) => ALLOW.exec(line)?.[1].replace(REASON, "").match(/[\w:]+/g) ?? []);
}

/** A line keeps its reason while it keeps a name. @param {string[]} lines @param {string[]} names */
export function writeAllowed(lines, names) {
  const allow = (/** @type {string[]} */ parts) => `#[allow(${parts.join(", ")})]`;
  const unwritten = new Set(names);
  const kept = lines.flatMap((line) => {
    if (!ALLOW.test(line)) return [line];
    const [reason] = REASON.exec(line) ?? [];
    const own = reason ? readAllowed([line]).filter((name) => unwritten.delete(name)) : [];
    return reason && own.length > 0 ? [allow([...own, reason])] : [];
  });
  return unwritten.size > 0 ? [...kept, allow([...unwritten])] : kept;
}
