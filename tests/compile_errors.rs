//! Each mistake gives one message, at its token. After changing one, run this test with
//! `TRYBUILD=overwrite` and read the difference.
//!
//! The cases in `macro/` get only the macro's own errors. Those in `rustc/` get rustc's, whose
//! wording and layout change, so each has `// says:` comments with the phrases that matter.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const RECORDED_WITH: &str = "rustc 1.95.";
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn mistakes_are_explained() {
    let version =
        Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into())).arg("-V").output();
    let is_recorded = version.unwrap().stdout.starts_with(RECORDED_WITH.as_bytes());

    let snapshots = trybuild::TestCases::new();
    snapshots.compile_fail("tests/compile_errors/macro/*.rs");
    if is_recorded {
        snapshots.compile_fail("tests/compile_errors/rustc/*.rs");
    }
    drop(snapshots);

    let cases = rustc_cases();
    if is_recorded {
        for case in &cases {
            let errors = fs::read_to_string(case.with_extension("stderr")).unwrap();
            let messages =
                errors.lines().filter(|it| it.starts_with("error") || it.starts_with("warning"));
            assert_eq!(
                messages.count(),
                phrases(case).len(),
                "{}: one message each",
                case.display()
            );
            assert_says(case, &errors);
        }
    } else {
        println!("note: not {RECORDED_WITH}*, so rustc's errors are checked for key phrases only");
        let package = package_of(&cases);
        cases.iter().for_each(|case| assert_says(case, &errors_of(case, &package)));
    }
}

fn rustc_cases() -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join("tests/compile_errors/rustc")).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn name(case: &Path) -> &str {
    case.file_stem().unwrap().to_str().unwrap()
}

fn phrases(case: &Path) -> Vec<String> {
    let source = fs::read_to_string(case).unwrap();
    source.lines().filter_map(|line| Some(line.split_once("// says: ")?.1.to_owned())).collect()
}

fn assert_says(case: &Path, errors: &str) {
    for phrase in phrases(case) {
        let is_said =
            errors.lines().any(|line| line.contains(&phrase) && !line.contains("// says:"));
        assert!(is_said, "`{}` should say \"{phrase}\", but says:\n{errors}", name(case));
    }
}

/// Writes a package that has each case as a binary.
fn package_of(cases: &[PathBuf]) -> PathBuf {
    let (root, package) =
        (Path::new(ROOT), Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes"));
    let mut manifest = format!(
        "[workspace]\n[package]\nname = 'mistakes'\nedition = '2024'\n[dependencies]\n\
         bt-runtime = {{ path = {:?}, features = ['serde'] }}\nbt-test-library.path = {:?}\n",
        root.join("bt-runtime"),
        root.join("tests/library"),
    );
    for case in cases {
        manifest += &format!("[[bin]]\nname = '{}'\npath = {case:?}\n", name(case));
    }
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), package.join("Cargo.lock")).unwrap();
    package
}

fn errors_of(case: &Path, package: &Path) -> String {
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--color=never", "--target-dir=target", "--bin", name(case)])
        .current_dir(package)
        .output()
        .unwrap();
    assert!(!output.status.success(), "`{}` should not compile", name(case));
    String::from_utf8(output.stderr).unwrap()
}
