import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** A child process, and the lines that it has printed. */
export class Program {
  lines = [];

  constructor(path, words, options) {
    this.child = spawn(path, words, { ...options, stdio: ["pipe", "pipe", "inherit"] });
    this.closed = once(this.child, "close");
    this.output = createInterface(this.child.stdout).on("line", (line) => this.lines.push(line));
  }

  /** Waits until it has printed something that matches, and gives that. */
  async printed(pattern) {
    for (;;) {
      const line = this.lines.find((it) => pattern.test(it));
      if (line) return line.match(pattern)[0];
      const hasEnded = await Promise.race([once(this.output, "line").then(() => false), this.closed]);
      if (hasEnded) throw new Error(`${this.child.spawnfile} ended without printing ${pattern}`);
    }
  }

  async stop() {
    this.child.kill();
    await this.closed;
  }
}

/** Starts `cargo bt view` on a file or an address. */
export function startViewer(binary, source, port = "0") {
  return new Program(binary, ["view", source, "--no-open", "--port", port]);
}

/** Starts `cargo bt edit` on a `Crate`. */
export function startEditor(binary, crate, options) {
  return new Program(binary, ["edit", "--no-open", ...options], { cwd: crate.folder, env: crate.env });
}

export const PAGE_URL = /http:\/\/127\.0\.0\.1:\d+\S*/;
