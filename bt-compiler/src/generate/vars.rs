//! The names through which fragments of generated code talk to each other.
//!
//! They are spelled out in each `quote!`, so that a fragment reads like the Rust that it becomes.
//! `tests/vars.rs` fails if two files use a name that is not listed here. Nothing but rustc reads a
//! name's spelling: what a field means is its [`Holds`](super::storage::Holds).
//!
//! # In scope in every tick and halt
//!
//! | Name | What it is |
//! | --- | --- |
//! | `__bt`, `__private` | The runtime's hidden module, by its short name and its real one |
//! | `__st` | `&mut` the enum of the region being run |
//! | `__mode`, `__M` | How the region is run (only in a tick), and the function's type for that |
//! | `__watch`, `__W` | Passes reports to the observer and needs to the alarm, and its type |
//! | `__lasting` | The lasting state, with a field for each node that has any |
//! | `__arguments` | The tree's value parameters |
//! | `__now` | This tick's reading of the clock |
//! | `__draws` | This tick's random draws |
//! | `__readings` | The clocks and seeds that the tree and its subtrees have read in this tick |
//! | `__slots`, `__F`, `__B` | The closure that runs the caller's slot bodies, its type, and that of their state |
//! | `__L` | 1 if there may be a `try` in the caller's slot bodies, and otherwise 0 |
//! | `__sweep` | Only in a halt: whether it halts at once, winds down, pauses or resumes |
//! | `__above` | Only in a halt: the node up to which it reports |
//! | `__detached` | The states of the regions that nest too deep to be stored in place |
//!
//! # Bound by a node's variant, as `&mut`
//!
//! | Name | What it is |
//! | --- | --- |
//! | `__inner` | The state of the node's one region, of its subtree, or of its slot's body |
//! | `__value` | With the node's id: what a `let`, a `for` or a pattern stores |
//! | `__driven` | The user's task or control |
//! | `__deadline` | When a timer is over |
//! | `__span` | A duration. On entry it is the value, before that is stored |
//! | `__count` | The passes or ticks still to go |
//! | `__verdict` | A fork's result, while it waits for a protected branch |
//! | `__sides` | The winner and the loser of a node that waits for an outro, also once they are opened |
//! | `__active` | The child of a `priority(resume)` whose turn it is |
//! | `__leader` | The child that a `utility` starts when the outro has ended |
//! | `__out` | The children that have failed under `fallback` |
//!
//! # Passed from one fragment to the next
//!
//! | Name | What it is |
//! | --- | --- |
//! | `__entered` | The node was entered in this tick, and not resumed |
//! | `__status` | What a child has just given |
//! | `__awaited` | The output of an `await`, for its `let` |
//! | `__succeeded` | The result that a node is about to give |
//! | `__child` | The index of the child that a `control` wants ticked or halted |
//! | `__only_hard` | A `priority`'s running child is protected, so only hard children are tried |
//! | `__challenger` | The state of a child that is tried while another runs |
//! | `__probe` | The mode that stops such a child before its first node that acts |
//! | `__won` | What that child gave, if it has won |
//! | `__lingers` | A halt is not complete, since an outro still runs |
//! | `__site` | Where the observer stood before a subtree was called, and where its slot bodies run |
//! | `__keys`, `__pick` | A choice's weights or scores, and the index of the child chosen |
//!
//! # Items
//!
//! | Name | What it is |
//! | --- | --- |
//! | `__step`, `__step_forwarding` | The function that ticks or halts the whole tree, and its form for a caller that passes slots on |
//! | `__run`, `__blackboard` | The struct's fields for the run state and the blackboard |
//! | `__marker` | A field that uses a struct's generic parameters |
//! | `__FirstValue` | The type of the first value parameter, in a tree with no references |
//! | `__INFO` | The table of nodes |
//! | `__SHAPE`, `__shape` | The tree's depth and stacks: alone, and given its slot bodies |
//! | `__FACTS` | The values of the facts that only rustc can work out |
//! | `__ABILITIES` | The formulas from which a caller works out this tree's facts |
//! | `__CYCLIC` | The tree is on a cycle of subtrees, so their tables must not be read |
//! | `__show`, `__fields` | The function that shows the blackboard to a recorder, and its receiver |
//! | `__walk` | The search for the top of each live stack |
//! | `__no_bodies` | Stands in for `__slots` where a tree has no caller to fill them |
//! | `__new`, `__question`, `__unless_field` | Hidden methods of the runtime |
//!
//! # In the code that saves
//!
//! | Name | What it is |
//! | --- | --- |
//! | `__save` | The runtime's hidden module for saves |
//! | `__sink`, `__S` | Where values are put, and its type |
//! | `__source`, `__R` | Where values are taken from, and its type |
//! | `__shift` | How far the timers are to move |
//! | `__field` | A field's index, or with that index appended, its value |
//!
//! # Not shared
//!
//! Each fragment that uses one of these declares its own: `__all`, `__any`, `__asked`, `__attempt`,
//! `__found`, `__given`, `__held`, `__it`, `__mark`, `__next`, `__passed`, `__region` and `__running`.
