//! What `never_runs` says of random trees, against the runs of the test model.

use std::collections::HashSet;
use std::ptr;

use bt_compiler::outline::{self, Suspicion};
use bt_model::interpreter::Interpreter;
use bt_model::random::{self, Case};
use bt_model::tree::Node;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// Depth first, each with its later siblings.
fn nodes(root: &Node) -> Vec<&[Node]> {
    let (mut all, mut pending) = (Vec::new(), vec![std::slice::from_ref(root)]);
    while let Some(row) = pending.pop() {
        all.push(row);
        let children = &row[0].children;
        pending.extend((0..children.len()).rev().map(|index| &children[index..]));
    }
    all
}

/// Gives how many of its warnings are of a node whose parent did run.
fn check(Case { program, moves, .. }: &Case) -> usize {
    let text = bt_model::print::invocation(program);
    let blocks = outline::blocks(&text).unwrap();
    let trees = Vec::from_iter(blocks.iter().flat_map(|block| &block.trees));
    let callee = |tree: usize, node| {
        let call = &trees[tree].calls[trees[tree].call_at(node)?];
        trees.iter().position(|it| it.name == call.path[0])
    };
    let mut interpreter = Interpreter::new(program);
    interpreter.play_all(moves);
    let visited: HashSet<_> = interpreter.visited().map(ptr::from_ref).collect();

    let mut count = 0;
    for (index, model) in program.trees.iter().enumerate() {
        let (written, models) =
            (Vec::from_iter(trees[index].root.as_ref().unwrap().walk()), nodes(&model.body));
        assert_eq!(written.len(), models.len(), "{text}");
        let warnings = outline::warnings(index, |id| trees[id], callee);
        for warning in warnings.iter().filter(|it| it.suspicion == Suspicion::NeverRuns) {
            let id = written.iter().position(|it| it.span.byte_range() == warning.range).unwrap();
            let dead = if warning.message.contains("what follows") {
                models[id]
            } else {
                &models[id][..1]
            };
            let line = text[..warning.range.start].lines().count();
            let has_run = dead.iter().any(|node| visited.contains(&ptr::from_ref(node)));
            assert!(!has_run, "line {line} has run: {}\n{text}", warning.message);
            let parent = &models[usize::from(written[id].parent)][0];
            count += usize::from(visited.contains(&ptr::from_ref(parent)));
        }
    }
    count
}

#[test]
fn a_node_that_is_said_never_to_run_does_not() {
    let (seed, trees) =
        (setting("BT_SEED", random::DEFAULT_SEED), setting("BT_TREES", 400) as usize);
    let run = move || (0..trees).map(|index| check(&random::case(seed, index))).sum::<usize>();
    let count =
        std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    println!("{count} warnings beneath nodes that ran, in {trees} trees");
    assert!(count >= trees / 4);
}
