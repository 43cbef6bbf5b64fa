include!("../prelude.rs");

type Name = &'static str;

behavior_tree! {
    // says: store an owned type
    #[save]
    tree Parameter(anim: &'static str) { wait_ticks(anim.len() as u32) }

    #[save]
    tree Field() {
        // says: a reference cannot be read back
        blackboard { anim: Option<&'static str>, #[save(skip)] skipped: &'static str }
        wait_ticks(1)
    }

    #[save]
    tree Stored() {
        // says: this tree has `#[save]`
        let path: &'static [u8] = &[1, 2],
        wait_ticks(path.len() as u32),
    }

    #[save]
    tree Aliased() {
        // says: not general enough
        blackboard { anim: Name }
        wait_ticks(1)
    }
}
