//! Whatever is done to the tokens of a valid tree, the macro ends, and gives items that parse.
//!
//! `MUTATIONS=100000 cargo test --release -p bt-compiler --test mutations` tries more.

mod samples;

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use proc_macro2::TokenStream;

use samples::{TREES, lex, mutant};

/// Whether the trees are accepted.
fn expand(trees: TokenStream) -> bool {
    let output = bt_compiler::expand(lex("[bt_runtime]").into_iter().chain(trees).collect());
    let file: syn::File = syn::parse2(output).expect("the output must parse");
    !file.items.iter().any(|item| matches!(item, syn::Item::Macro(_)))
}

#[test]
fn the_trees_are_valid_until_mutated() {
    for tree in TREES {
        assert!(expand(tree.parse().unwrap()), "{tree}");
    }
}

#[test]
fn mutated_trees_expand_to_items() {
    let count = samples::count();
    let (sender, started) = channel();
    let worker = move || {
        let strays = samples::strays();
        let accepted = (0..count).filter(|&seed| {
            let trees = mutant(seed, &strays);
            sender.send(format!("seed {seed}: {trees}")).unwrap();
            expand(trees)
        });
        accepted.count() as u64
    };
    let worker = std::thread::Builder::new().stack_size(8 << 20).spawn(worker).unwrap();
    let mut latest = String::new();
    loop {
        match started.recv_timeout(Duration::from_secs(60)) {
            Ok(input) => latest = input,
            Err(RecvTimeoutError::Timeout) => panic!("hangs on {latest}"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let accepted = worker.join().unwrap_or_else(|_| panic!("fails on {latest}"));
    assert!(0 < accepted && accepted < count / 2, "{accepted} of {count} were accepted");
}
