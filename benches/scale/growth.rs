//! Shapes whose cost could grow much faster than their source.

use crate::shapes::{Shape, WORK, list};

/// With no clock, since a tree that has one needs room for a reading at each use.
fn tree(name: &str, body: &str) -> String {
    format!("tree {name}(me: &mut Me) {{ {body} }}\n")
}

impl Shape {
    /// Each tree passes its slot on to the one before, under a guard.
    pub fn wrappers(levels: usize, in_priority: bool) -> Self {
        let wrapper = |level: usize| {
            let call = format!("subtree Wrap{}(me) {{ body(me) => slot body }}", level - 1);
            let guard = format!("guard(me.open != {level}) {{ {call} }}");
            let body = if in_priority { format!("priority {{ {guard}, {WORK} }}") } else { guard };
            tree(&format!("Wrap{level}"), &body)
        };
        let large = tree("Large", &format!("subtree Wrap{levels}(me) {{ body(me) => {WORK} }}"));
        let trees = (1..=levels).map(wrapper).chain([tree("Wrap0", "slot body"), large]);
        let name = if in_priority { "probed wrappers" } else { "wrappers" };
        Self::of_trees(format!("{levels} {name}"), trees.collect(), 1)
    }

    /// Each tree uses the one before twice. That is compiled, but would take too long to run.
    pub fn doubling(levels: usize) -> Self {
        let twice = |level: usize| {
            let call = format!("subtree Twice{}(me)", level - 1);
            tree(&format!("Twice{level}"), &format!("{call}, {call}"))
        };
        let closed = format!("guard(me.open == 0) {{ subtree Twice{levels}(me) }}");
        let large = tree("Large", &format!("selector {{ {closed}, {WORK} }}"));
        let trees = (1..=levels).map(twice).chain([tree("Twice0", WORK), large]);
        Self::of_trees(format!("{levels} doublings"), trees.collect(), 1)
    }

    /// Each tree calls the one before under a guard, from an invocation of its own.
    pub fn chain(links: usize) -> Self {
        let link = |name: &str, callee: usize| {
            tree(name, &format!("guard(me.open > 0) {{ subtree Link{callee}(me) }}"))
        };
        let trees = (1..links).map(|index| link(&format!("Link{index}"), index - 1));
        let trees =
            [tree("Link0", WORK)].into_iter().chain(trees).chain([link("Large", links - 1)]);
        let trees = trees.collect::<Vec<_>>().join("} behavior_tree! {");
        Self::of_trees(format!("chain of {links}"), trees, 1)
    }

    /// One tree that calls so many others.
    pub fn fan(count: usize) -> Self {
        let calls = list((0..count).map(|index| format!("subtree Part{index}(me)")));
        let trees = (0..count).map(|index| tree(&format!("Part{index}"), WORK));
        let trees = trees.chain([tree("Large", &calls)]);
        Self::of_trees(format!("{count} subtrees"), trees.collect(), count)
    }

    /// A `priority` whose last child is a slot, which holds the same tree again.
    pub fn own_slot(levels: usize) -> Self {
        let base = format!("priority {{ guard(me.open == 0) {{ {WORK} }}, slot body }}");
        let wrap = |body, _| format!("subtree Base(me) {{ body(me) => {body} }}");
        let large = (0..levels).fold("task(Rest)".to_owned(), wrap);
        let trees = tree("Base", &base) + &tree("Large", &large);
        Self::of_trees(format!("{levels} in own slot"), trees, 1)
    }

    /// All but one wait for the same resource.
    pub fn rivals(count: usize) -> Self {
        let rivals = list((0..count).map(|_| "#[claims(legs)] task(Rest)".to_owned()));
        let body = format!("parallel(on_conflict = wait) {{ {rivals} }}");
        Self::new(format!("{count} rivals"), &body, count)
    }

    /// A `priority` of 64 KiB tasks, each of which interrupts the one below it.
    pub fn large_tasks(count: usize, with_outros: bool) -> Self {
        let task = "task(Bulky([0; 1 << 16]))";
        let task = match with_outros {
            true => format!("try {{ {task} }} on_halt {{ wait_ticks(1) }}"),
            false => task.to_owned(),
        };
        let higher =
            (1..count).rev().map(|it| format!("guard(me.time > {it} * 2000) {{ {task} }}"));
        let body = format!("priority {{ {}, {task} }}", list(higher));
        let name = if with_outros { "bulky outros" } else { "bulky tasks" };
        Self::new(format!("{count} {name}"), &body, 1)
    }

    /// Nodes that can wait for an outro, one inside the other. The top one then does.
    pub fn deep_outros(levels: usize) -> Self {
        let wrap = |body, level| match level % 4 {
            0 => format!("try {{ {body} }} on_halt {{ wait_ticks(1) }}"),
            1 => format!("guard(me.open != {level}) {{ {body} }}"),
            2 => format!("timeout(1h) {{ {body} }}"),
            _ => format!("priority {{ guard(me.open == 0) {{ {WORK} }}, {body} }}"),
        };
        let body = (0..levels).fold("wait(1h)".to_owned(), wrap);
        let body = format!("selector {{ guard(me.time < 3000) {{ {body} }}, {WORK} }}");
        Self::new(format!("{levels} deep outros"), &body, 1)
    }
}
