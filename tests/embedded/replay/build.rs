//! Writes a share of the recorded cases as source, and picks the target's linker scripts.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::path::Path;
use std::{env, fs};

use bt_model::print::{constructor, invocation};
use bt_model::run::Move;
use bt_model::trace::{self, Case};
use bt_model::tree::{Kind, Node};

/// The micro:bit's flash bounds this.
const CASES_PER_FILE: usize = 12;

fn main() {
    let files = [trace::btcpp(), trace::language(), trace::outros(), trace::pauses()];
    let cases: Vec<Case> = files.into_iter().flat_map(share).collect();
    let modules: String = cases.iter().map(module).collect();
    let table: String = cases.iter().map(|case| entry(case) + ",\n").collect();
    let altered = altered_entry(cases.into_iter().next().expect("a case"));
    let source = format!(
        "{modules}pub const RECORDED: &[Case] = &[\n{table}];\n\
         pub const ALTERED: Case = {altered};\n"
    );
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&directory).join("cases.rs"), source).expect("OUT_DIR is writable");

    println!("cargo::rerun-if-changed=../memory");
    println!("cargo::rustc-link-search={}/../memory", env!("CARGO_MANIFEST_DIR"));
    let scripts: &[&str] = match env::var("CARGO_CFG_TARGET_ARCH").as_deref() {
        Ok("arm") => &["link.x"],
        Ok("riscv32") => &["riscv-virt.x", "link.x"],
        _ => &[],
    };
    for script in scripts {
        println!("cargo::rustc-link-arg=-T{script}");
    }
}

/// Each case that is the first to use some kind of node, and then the earliest of the others.
fn share(cases: Vec<Case>) -> Vec<Case> {
    let mut kinds = HashSet::new();
    let (mut chosen, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| {
        let known = kinds.len();
        case.program.trees.iter().for_each(|tree| collect_kinds(&tree.body, &mut kinds));
        kinds.len() > known
    });
    let room = CASES_PER_FILE.checked_sub(chosen.len()).expect("room for every kind of node");
    chosen.extend(others.into_iter().take(room));
    chosen
}

fn collect_kinds(node: &Node, kinds: &mut HashSet<Discriminant<Kind>>) {
    kinds.insert(discriminant(&node.kind));
    node.children.iter().for_each(|child| collect_kinds(child, kinds));
}

fn module_name(case: &Case) -> String {
    case.id.replace('-', "_")
}

fn module(case: &Case) -> String {
    format!("mod {} {{\nuse super::*;\n{}}}\n", module_name(case), invocation(&case.program))
}

/// A `Case` of the firmware, which describes the transcript's form.
fn entry(case: &Case) -> String {
    let mut transcript = String::new();
    for (next, outcome) in case.moves.iter().zip(&case.expected) {
        transcript.extend(outcome.calls.iter().map(|call| format!("{call} ")));
        transcript += &match (next, outcome.status) {
            (Move::Tick, Some(status)) => format!("{status:?}\n"),
            (Move::Halt, None) => "Halted\n".into(),
            other => panic!("{}: cannot replay {other:?}", case.id),
        };
    }
    let (id, module, new) = (&case.id, module_name(case), constructor(&case.program));
    format!(
        "Case {{ id: {id:?}, transcript: {transcript:?}, with_tree: |f| f(&mut Polled({module}::{new})) }}"
    )
}

/// The case with a wrong name in its very last call.
fn altered_entry(mut case: Case) -> String {
    let calls = case.expected.iter_mut().flat_map(|outcome| &mut outcome.calls);
    calls.last().expect("a call").replace_range(..1, "z");
    entry(&case)
}
