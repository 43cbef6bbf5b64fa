// Sources in a temporary folder, for the editor to change.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));

/** All have the same dependencies, which are then built once. */
const manifest = (name) => `[package]
name = "${name}"
edition = "2024"

[workspace]

[dependencies]
bt-runtime = { path = ${JSON.stringify(join(REPOSITORY, "bt-runtime"))}, features = ["std"] }
fastrand = "2"
terminal_size = "0.4"
`;

export class Crate {
  folder = mkdtempSync(join(tmpdir(), "bt-edit-"));
  env = {
    ...process.env,
    CARGO_TARGET_DIR: join(REPOSITORY, "target", "editor"),
    CARGO_NET_OFFLINE: "true",
    // The editor keeps unsaved edits there.
    XDG_DATA_HOME: join(this.folder, ".data"),
  };

  /** Without a `name` it is no package, and so nothing is built after a save. */
  constructor(files, name) {
    for (const [file, text] of Object.entries(files)) this.write(file, text);
    if (!name) return;
    this.write("Cargo.toml", manifest(name));
    cpSync(join(REPOSITORY, "Cargo.lock"), join(this.folder, "Cargo.lock"));
  }

  static specimen() {
    const crate = new Crate({}, "specimen");
    cpSync(join(REPOSITORY, "examples", "specimen"), join(crate.folder, "src"), { recursive: true });
    return crate;
  }

  read(file = "src/trees.rs") {
    return readFileSync(join(this.folder, file), "utf8");
  }

  /** In one step, so that the editor never sees half of it. */
  write(file, text) {
    const path = join(this.folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  }

  /** As someone in a text editor would. */
  replace(old, text, file = "src/trees.rs") {
    if (!this.read(file).includes(old)) throw new Error(`${file} has no ${old}`);
    this.write(file, this.read(file).replace(old, () => text));
  }

  /** Gives what it prints. */
  cargo(verb, ...words) {
    return execFileSync("cargo", [verb, "--quiet", ...words], { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  remove() {
    rmSync(this.folder, { recursive: true });
  }
}
