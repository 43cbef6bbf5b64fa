// Builds the programs, and leaves their paths in the environment, which test workers inherit.

import { execFileSync } from "node:child_process";
import { Crate } from "./crate.js";

/** Gives the path of each executable by its target's name. */
export function build(...options) {
  const messages = execFileSync(
    "cargo",
    ["build", "--locked", "--message-format=json-render-diagnostics", ...options],
    { cwd: new URL("../../../..", import.meta.url), stdio: ["ignore", "pipe", "inherit"], maxBuffer: 1 << 26 },
  );
  const artifacts = String(messages).trim().split("\n").map((line) => JSON.parse(line));
  return Object.fromEntries(artifacts.filter((it) => it.executable).map((it) => [it.target.name, it.executable]));
}

export const CLI_TARGETS = ["-p", "bt-cli", "--bin", "cargo-bt", "--example", "scenes"];

export default function setUp() {
  // With `--workspace`, features unify as they do for the Rust tests, so nothing is built twice.
  process.env.BT_PROGRAMS ??= JSON.stringify(build("--workspace", "--bins", "--examples"));
  // So that no test's time limit has to cover the dependencies.
  const specimen = Crate.specimen();
  try {
    specimen.cargo("build");
    specimen.cargo("check");
  } finally {
    specimen.remove();
  }
}
