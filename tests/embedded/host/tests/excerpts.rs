//! The firmware in `docs/embedded.md` cannot be a doctest, so it is held to files that CI builds.

use std::fs;
use std::path::Path;

#[test]
fn each_excerpt_is_in_the_file_linked_before_it() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs");
    let page = fs::read_to_string(docs.join("embedded.md")).unwrap();
    let parts: Vec<_> = page.split("```").collect();
    let mut excerpts = 0;
    for pair in parts.chunks_exact(2) {
        let (language, code) = pair[1].split_once('\n').unwrap();
        if matches!(language, "rust" | "sh") {
            continue;
        }
        let link = pair[0].rsplit_once("](").and_then(|(_, rest)| rest.split_once(')'));
        let (path, _) = link.unwrap_or_else(|| panic!("no link before:\n{code}"));
        let file = fs::read_to_string(docs.join(path)).unwrap();
        assert!(file.contains(code), "{path} does not contain:\n{code}");
        excerpts += 1;
    }
    assert!(excerpts > 0);
}
