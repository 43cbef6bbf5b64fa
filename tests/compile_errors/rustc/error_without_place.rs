include!("../prelude.rs");

behavior_tree! {
    tree Parse(me: &mut Agent) {
        error: std::num::ParseIntError = super;

        action(me.health = me.name.parse()?)
    }

    tree Placeless(me: &mut Agent) {
        // says: this tree has no place for them
        subtree Parse(me)
    }

    tree Mismatched(me: &mut Agent) {
        error = me.target;

        // says: ParseIntError
        condition(me.name.parse::<u32>()? > 1)
    }
}
