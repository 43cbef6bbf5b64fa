//! Seeded random trees that obey the language's compile-time rules.

mod amounts;
mod choices;
mod contested;
mod crowded;
mod cues;
mod drowsy;
mod exprs;
mod large;
mod legality;
mod lingering;
mod nodes;
mod outros;
pub mod patch;
mod relayed;
mod rng;
mod slots;
mod subtrees;
mod wrap;

use crate::expr::Binding;
use crate::run::Move;
use crate::tree::{ErrorSetting, Program, Tree};
use rng::Rng;

pub const DEFAULT_SEED: u64 = 1;

/// How many trees are compiled together, which bounds the compiler's memory.
pub const BATCH: usize = 120;

pub struct Case {
    pub program: Program,
    /// The same program with some branches moved into subtrees and logs. A third of cases have it.
    pub wrapped: Option<Program>,
    pub moves: Vec<Move>,
}

/// The case with this index, which does not depend on any other.
pub fn case(seed: u64, index: usize) -> Case {
    let mut rng = Rng::new(seed, index);
    let uses_claims = rng.percent(35);
    let is_lingering = matches!(index % 20, 8 | 9 | 18);
    let is_contested = matches!(index % 20, 1 | 6);
    let is_wide_chooser = index % 60 == 35;
    let is_relayed = index % 20 == 13;
    let uses_outros = is_lingering || is_contested || rng.percent(36);
    let uses_pausing = rng.percent(55);
    let mut generator = Generator {
        rng,
        last_id: 0,
        trees: Vec::new(),
        callees: Vec::new(),
        slots: Vec::new(),
        slots_of_trees: Vec::new(),
        uses_claims,
        uses_outros,
        uses_pausing,
        uses_every_setting: is_contested || is_relayed || is_wide_chooser,
    };
    let is_large = index % 20 == 19 || is_wide_chooser;
    let root = if is_wide_chooser {
        generator.root(|this, setting| this.wide_chooser(setting, index / 60))
    } else if is_large {
        generator.root(|this, setting| this.large(setting, index / 20))
    } else if is_contested {
        generator.root(|this, setting| this.contested(setting, index / 20 * 2 + index % 2))
    } else if is_relayed {
        generator.root(|this, setting| this.relayed(setting, index / 20))
    } else if index % 10 == 4 {
        generator.root(|this, setting| this.crowded(setting, index / 10))
    } else if is_lingering {
        generator.root(|this, setting| this.lingering(setting, index))
    } else if index % 5 == 2 {
        generator.root(Generator::drowsy)
    } else {
        let most = generator.rng.pick(&[10, 25, 40, 60]);
        let size = generator.rng.between(4, most);
        generator.root(|this, setting| this.body(setting, size))
    };
    let Generator { mut rng, mut trees, .. } = generator;
    trees.push(root);
    let mut program = Program { trees, tracks_tasks: true, is_split: rng.percent(50) };
    let moves = if is_large { moves(&mut rng, 300, 2) } else { moves(&mut rng, 100, 5) };
    let wrapped = index.is_multiple_of(3).then(|| wrap::wrap(&program, &mut rng));
    // The macro can merge these subtrees, since the tree is not saved and has no place for errors.
    if index % 3 == 2 && program.root().error.is_none() {
        program = wrap::wrap(&Program { is_split: false, ..program }, &mut rng);
    }
    Case { program, wrapped, moves }
}

fn moves(rng: &mut Rng, count: usize, halt_percent: usize) -> Vec<Move> {
    let mut next = || match rng.below(100) {
        roll if roll < halt_percent => Move::Halt,
        10..16 => Move::FireAlarm,
        16..22 => Move::FireSignal,
        _ => Move::Tick,
    };
    (0..count).map(|_| next()).collect()
}

struct Generator {
    rng: Rng,
    last_id: u32,
    trees: Vec<Tree>,
    /// The finished subtrees that are small enough to be used again.
    callees: Vec<subtrees::Callee>,
    /// The slots of the tree being written.
    slots: Vec<slots::Opening>,
    /// Those of each finished tree.
    slots_of_trees: Vec<Vec<slots::Opening>>,
    uses_claims: bool,
    uses_outros: bool,
    uses_pausing: bool,
    /// Whether each tree has a blackboard, a clock, a seed and a place for errors.
    uses_every_setting: bool,
}

/// What may be written at some place in a tree.
#[derive(Clone)]
struct Setting {
    values: Vec<Binding>,
    has_board: bool,
    has_clock: bool,
    has_random: bool,
    error: Option<ErrorSetting>,
    may_have_slots: bool,
    in_outro: bool,
    /// How deeply subtree calls that have bodies may nest from here.
    call_depth: usize,
    pace: Pace,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Any,
    /// Under `all` or `any`.
    Instant,
    /// In a subtree under `all` or `any`, where an action must end in `;`.
    InstantSubtree,
}

impl Setting {
    fn may_run(&self) -> bool {
        self.pace == Pace::Any
    }

    /// Whether the blackboard has a `fault`.
    fn has_fault(&self) -> bool {
        self.error.is_some_and(|setting| !setting.is_super)
    }

    fn instant(&self) -> Setting {
        let pace = if self.may_run() { Pace::Instant } else { self.pace };
        Setting { pace, ..self.clone() }
    }

    fn outro(&self) -> Setting {
        Setting { in_outro: true, ..self.clone() }
    }

    /// The setting in the body given for a slot that allows `call_depth`.
    fn slot_body(&self, call_depth: usize) -> Setting {
        Setting { call_depth: call_depth.min(self.call_depth - 1), ..self.clone() }
    }

    fn with(&self, value: Binding) -> Setting {
        let mut setting = self.clone();
        setting.values.push(value);
        setting
    }
}
