include!("../prelude.rs");

pub struct Frame<'a>(&'a Agent);

behavior_tree! {
    // says: indicate the anonymous lifetime
    tree Peek(frame: &Frame) { condition(frame.0.hungry) }
}
