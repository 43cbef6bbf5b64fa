//! Writes the recorded and the random trees as source, one module for each.

use std::path::Path;
use std::str::FromStr;
use std::{env, fs};

use bt_model::print::{constructor, invocation};
use bt_model::random::patch::{self, Class};
use bt_model::random::{self, BATCH, DEFAULT_SEED};
use bt_model::trace;
use bt_model::tree::Program;

/// Clippy would take minutes to expand every tree again, so it gets this many of each set.
const LINTED: usize = 16;
/// Compiling every recorded case again as a durable tree takes minutes, so one in this many is.
const DURABLE_STRIDE: usize = 5;
const PLAIN: &str = "#[save]";
const DURABLE: &str = "#[save(durable)]";

fn main() {
    for (name, cases) in [
        ("btcpp", trace::btcpp()),
        ("language", trace::language()),
        ("outros", trace::outros()),
        ("pauses", trace::pauses()),
    ] {
        write(name, &trace_source(&cases, PLAIN, 1), &trace_source(&cases[..LINTED], PLAIN, 1));
        let stride = setting("BT_DURABLE_STRIDE", DURABLE_STRIDE);
        let durable = |cases| trace_source(cases, DURABLE, stride);
        write(&format!("{name}_durable"), &durable(&cases), &durable(&cases[..LINTED]));
    }

    let seed = setting("BT_SEED", DEFAULT_SEED);
    let first = setting("BT_FIRST", 0);
    let count = setting("BT_TREES", BATCH);
    assert!(count > 0, "BT_TREES must be at least 1");
    let mut source = random_source(seed, first, count.min(BATCH));
    println!("cargo::rustc-check-cfg=cfg(later_batches)");
    if count > BATCH {
        println!("cargo::rustc-cfg=later_batches");
        source +=
            &format!("const LATER: std::ops::Range<usize> = {:?};\n", first + BATCH..first + count);
    }
    write("random", &source, &random_source(seed, first, count.min(LINTED)));

    let count = setting("BT_PATCHES", patch::BATCH);
    write("patches", &patch_source(seed, first, count), &patch_source(seed, first, count.min(3)));
}

fn setting<T: FromStr>(name: &str, default: T) -> T {
    println!("cargo::rerun-if-env-changed={name}");
    let Ok(text) = env::var(name) else { return default };
    text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number, not `{text}`"))
}

fn trace_source(cases: &[trace::Case], attribute: &str, stride: usize) -> String {
    let (mut modules, mut table) = (String::new(), String::new());
    for (index, case) in cases.iter().enumerate().step_by(stride) {
        let name = case.id.replace('-', "_");
        modules += &saveable(&module(&name, &case.program, ""), attribute);
        table += &format!(
            "    ({index}, || Box::new(bt_conformance::script::Polled({name}::{}))),\n",
            constructor(&case.program)
        );
    }
    format!("{modules}const TREES: &[(usize, bt_conformance::traces::MakeTree)] = &[\n{table}];\n")
}

fn random_source(seed: u64, first: usize, count: usize) -> String {
    let (mut modules, mut table) = (String::new(), String::new());
    for index in first..first + count {
        let case = random::case(seed, index);
        let new = constructor(&case.program);
        let source =
            module(&format!("tree_{index}"), &case.program, "bt_conformance::agent!(Root);");
        let make = format!("|| Box::new(tree_{index}::{new})");
        // Saving is slow to compile, so a third of the trees have it. Another third are wrapped.
        let is_saved = index % 3 == 1;
        let attribute = if index % 9 == 7 { DURABLE } else { PLAIN };
        modules += &if is_saved { saveable(&source, attribute) } else { source };
        let saved = if is_saved { format!("Some({make})") } else { "None".into() };
        let wrapped = case.wrapped.map_or("None".into(), |wrapped| {
            modules += &module(&format!("wrapped_{index}"), &wrapped, "");
            format!("Some(|| Box::new(wrapped_{index}::{new}))")
        });
        table += &format!(
            "    Compiled {{ index: {index}, make: {make}, make_wrapped: {wrapped}, \
             make_saveable: {saved} }},\n"
        );
    }
    format!("{modules}const SEED: u64 = {seed};\nconst TREES: &[Compiled] = &[\n{table}];\n")
}

fn patch_source(seed: u64, first: usize, count: usize) -> String {
    let (mut modules, mut table) = (String::new(), String::new());
    for index in first..first + count {
        let patch = patch::patch(seed, index);
        let (before, after) = (format!("before_{index}"), format!("after_{index}"));
        // Both forms restart marked nodes, each by its own means, so those two are compared.
        let (program, attribute) = match patch.class {
            Class::Marks => (&patch.after, PLAIN),
            _ => (&patch.before, DURABLE),
        };
        modules += &saveable(&module(&before, program, ""), attribute);
        let mut source = saveable(&module(&after, &patch.after, ""), DURABLE);
        if patch.class != Class::Marks {
            source = source.replace("blackboard { ", "blackboard { added: u8, ");
        }
        modules += &source;
        let new = constructor(&patch.before);
        table += &format!(
            "    Compiled {{ index: {index}, before: || Box::new({before}::{new}), \
             after: || Box::new({after}::{new}) }},\n"
        );
    }
    format!("{modules}const SEED: u64 = {seed};\nconst PATCHES: &[Compiled] = &[\n{table}];\n")
}

fn module(name: &str, program: &Program, footer: &str) -> String {
    // A random tree may well store a value that it never reads.
    let header = "#![allow(unused_variables)]\nuse super::World;\nuse bt_conformance::prelude::*;";
    format!("pub mod {name} {{\n{header}\n{}{footer}\n}}\n", invocation(program))
}

fn saveable(source: &str, attribute: &str) -> String {
    source.replace("pub tree ", &format!("{attribute} pub tree "))
}

/// Writes `NAME.rs`, which includes one source or the other.
fn write(name: &str, whole: &str, linted: &str) {
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let choice = format!(
        "#[cfg(not(clippy))] include!(\"{name}.whole.rs\");\n\
         #[cfg(clippy)] include!(\"{name}.linted.rs\");\n"
    );
    for (suffix, source) in [("rs", &*choice), ("whole.rs", whole), ("linted.rs", linted)] {
        let path = Path::new(&directory).join(format!("{name}.{suffix}"));
        fs::write(path, source).expect("OUT_DIR is writable");
    }
}
