//! What the commands that the editor runs inherit from it.

use std::env;
use std::path::Path;
use std::process::Command;

/// Cargo takes a relative one from its own current folder, which is not ours.
const FOLDER_VARIABLES: [&str; 3] = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_HOME"];
const TOOLCHAIN_FILES: [&str; 2] = ["rust-toolchain.toml", "rust-toolchain"];

/// Cargo runs in `folder`, so that the package's own configuration and toolchain apply.
pub fn cargo(folder: &Path) -> Command {
    let inherited = env::var_os("CARGO").filter(|_| !has_own_toolchain(folder));
    let mut command = Command::new(inherited.unwrap_or("cargo".into()));
    command.current_dir(folder).arg("--color=never");
    release_toolchain(&mut command, folder);
    for name in FOLDER_VARIABLES {
        if let Some(path) = env::var_os(name).and_then(|it| std::path::absolute(it).ok()) {
            command.env(name, path);
        }
    }
    command
}

/// Lets rustup choose afresh in `command`, unless the user chose.
pub fn release_toolchain(command: &mut Command, folder: &Path) {
    if has_own_toolchain(folder) {
        for name in ["CARGO", "RUSTUP_TOOLCHAIN", "RUSTUP_TOOLCHAIN_SOURCE"] {
            command.env_remove(name);
        }
    }
}

/// rustup pins the toolchain of the folder in which `cargo bt` was typed, for all that it starts.
fn has_own_toolchain(folder: &Path) -> bool {
    let has_file = |folder: &Path| TOOLCHAIN_FILES.iter().any(|name| folder.join(name).is_file());
    env::var_os("RUSTUP_TOOLCHAIN").is_some()
        && match env::var("RUSTUP_TOOLCHAIN_SOURCE").as_deref() {
            Ok("cli" | "env") => false,
            Ok(_) => true,
            // Before 1.29, rustup does not tell.
            Err(_) => folder.ancestors().any(has_file),
        }
}
