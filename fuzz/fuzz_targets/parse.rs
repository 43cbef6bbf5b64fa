//! The macro gives items for any tokens, and `cargo bt check` gives places in the text.

#![no_main]

#[allow(dead_code, unused_imports, reason = "only the survey is run")]
#[path = "../../bt-cli/src/project/mod.rs"]
mod project;
mod text;

use proc_macro2::TokenStream;

use project::Source;

/// Form feeds divide an input into these.
const FILES: [(&str, &[&str]); 4] = [
    ("src/lib.rs", &[]),
    ("src/a.rs", &["a"]),
    ("src/a/b.rs", &["a", "b"]),
    ("src/c/mod.rs", &["c"]),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    expand(text);
    survey(text);
    text::forget_parsed_text();
});

fn expand(text: &str) {
    let Ok(tokens) = format!("[bt_runtime] {text}").parse::<TokenStream>() else { return };
    assert!(!bt_compiler::expand(tokens).is_empty(), "neither items nor an error");
}

fn survey(text: &str) {
    let source = |(text, (path, module)): (&str, (&str, &[&str]))| Source {
        path: path.into(),
        module: module.iter().map(ToString::to_string).collect(),
        text: text::as_file(text),
    };
    let sources: Vec<_> = text.split('\x0C').zip(FILES).map(source).collect();
    let survey = project::survey(&sources);
    for problem in survey.problems {
        let place = sources[problem.source].text.get(problem.range.clone());
        assert!(place.is_some(), "{:?} is no place for: {}", problem.range, problem.message);
    }
    for link in survey.links {
        assert!(sources[link.source].text[link.offset..].starts_with("subtree"));
        assert!(sources[link.target].text.is_char_boundary(link.target_offset));
    }
}
