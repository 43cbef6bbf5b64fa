//! A crate outside the workspace's build, with Cargo's default profiles, as a user has.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub struct Scratch {
    name: &'static str,
    folder: PathBuf,
}

impl Scratch {
    pub fn new(name: &'static str) -> Self {
        let (folder, root) =
            (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), env!("CARGO_MANIFEST_DIR"));
        fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n\
             [dependencies]\nbt-runtime.path = '{root}/bt-runtime'\n\
             [profile.release]\nstrip = true\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(Path::new(root).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { name, folder }
    }

    pub fn write(&self, program: &str) {
        fs::write(self.folder.join("src/main.rs"), program).unwrap();
    }

    /// `wrapper` is a program and its arguments that run Cargo.
    pub fn try_cargo(&self, wrapper: &[&str], arguments: &[&str]) -> Output {
        let words = [wrapper, &[env!("CARGO")], arguments, &["--quiet", "--offline"]].concat();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(&self.folder).env("CARGO_INCREMENTAL", "0");
        command.env_remove("CARGO_PROFILE_DEV_DEBUG");
        command.env("CARGO_TARGET_DIR", self.target()).output().unwrap()
    }

    /// How long it took.
    pub fn cargo(&self, arguments: &[&str]) -> Duration {
        let start = Instant::now();
        let output = self.try_cargo(&[], arguments);
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}", errors.chars().take(4000).collect::<String>());
        start.elapsed()
    }

    #[allow(dead_code, reason = "the tests share this file, and measure nothing")]
    pub fn program(&self, profile: &str) -> PathBuf {
        self.target().join(format!("{profile}/{}{}", self.name, std::env::consts::EXE_SUFFIX))
    }

    /// All share one, so that the dependencies are built once.
    fn target(&self) -> PathBuf {
        self.folder.with_file_name("scale-target")
    }
}
