//! Whatever XML is imported, the module is Rust, and the macro finds no mistake in its trees.

#![no_main]

#[path = "../../bt-cli/src/import"]
mod import {
    #[allow(dead_code, unused_imports, reason = "the command is not run")]
    pub mod convert;
}
#[allow(dead_code, reason = "the input is not Rust")]
mod text;
#[path = "../../bt-cli/src/wording.rs"]
mod wording;

use std::path::PathBuf;

use bt_compiler::draft;
use proc_macro2::{TokenStream, TokenTree};

use import::convert::{self, Element, File, Report};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut report = Report::default();
    let files = bytes.split(|&byte| byte == 0x0C).take(3);
    let files = files.enumerate().filter_map(|(index, bytes)| {
        let real_path = PathBuf::from(format!("/{}/{index}.xml", index % 2));
        let root = Element::read(&real_path, bytes, &mut report)?;
        Some(File { real_path, root, includes: Vec::new() })
    });
    match convert::module(&Vec::from_iter(files), &mut report) {
        Ok(imported) => check(&imported.text),
        Err(refusal) => assert!(!refusal.to_string().contains("bug"), "{refusal}"),
    }
    assert!(report.to_string().chars().all(|it| it == '\n' || !it.is_control()));
    text::forget_parsed_text();
});

fn check(module: &str) {
    assert_eq!(draft::format(module).text, module);
    for item in syn::parse_file(module).unwrap().items {
        if let syn::Item::Macro(block) = item {
            assert!(block.mac.path.is_ident("behavior_tree"));
            let input = "[bt_runtime]".parse::<TokenStream>().unwrap().into_iter();
            let expanded = bt_compiler::expand(input.chain(block.mac.tokens).collect());
            let is_error = |it| matches!(it, TokenTree::Ident(name) if name == "compile_error");
            assert!(!expanded.into_iter().any(is_error), "{module}");
        }
    }
}
