use bt_runtime::{Kind, Micros, NodeState, Tree};
use every_kind::{EveryKind, INTERRUPT, Inputs};

struct Dice {
    state: u32,
    millis: u64,
}

impl Inputs for Dice {
    fn time(&mut self) -> Micros {
        Micros::from_millis(self.millis)
    }

    fn number(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.state >> 30
    }

    fn score(&mut self) -> f32 {
        self.number() as f32
    }
}

#[test]
fn every_node_runs_and_every_kind_is_among_them() {
    let mut states = [NodeState::Ready; EveryKind::NODES];
    let (mut tree, mut dice) = (EveryKind::new(), Dice { state: 1, millis: 0 });
    for millis in 0..10_000 {
        dice.millis = millis;
        tree.tick_observed(&mut states, &mut dice);
        if millis % 97 == 0 {
            INTERRUPT.fire();
        }
    }

    let nodes: Vec<_> = (0..EveryKind::NODES).filter_map(|id| EveryKind::INFO.node(id)).collect();
    let idle: Vec<_> = nodes.iter().filter(|node| states[node.id()] == NodeState::Ready).collect();
    assert!(idle.is_empty(), "never started: {idle:?}");

    let kinds: Vec<_> = nodes.iter().map(|node| node.kind()).collect();
    let missing: Vec<_> = Kind::__ALL.iter().filter(|kind| !kinds.contains(kind)).collect();
    assert!(missing.is_empty(), "the tree has no {missing:?}");
}
