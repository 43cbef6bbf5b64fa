include!("../prelude.rs");

behavior_tree! {
    tree Gently() { try { wait_ticks(1) } on_halt { slot stop } }

    tree Wrap() { slot body }

    tree Deep() {
        subtree Gently() {
            // says: an outro runs this body
            stop => subtree Wrap() { body => subtree Wrap() { body => subtree Wrap() { body => wait_ticks(1) } } },
        }
    }

    tree Relay() { subtree Gently() { stop => slot onward } }

    tree DeepThroughRelay() {
        subtree Relay() {
            // says: an outro runs this body
            onward => subtree Wrap() { body => subtree Wrap() { body => subtree Wrap() { body => wait_ticks(1) } } },
        }
    }
}
