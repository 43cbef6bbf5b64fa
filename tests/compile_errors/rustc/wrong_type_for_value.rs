include!("../prelude.rs");

behavior_tree! {
    // says: `Vec<u32>` is not `Copy`
    tree Values(me: &mut Agent, route: Vec<u32>) {
        // says: `String` is not `Copy`
        let name: String = me.name.clone(),
        // says: `?` needs an `Option` or a `Result`
        let health: u32 = me.health?,
        // says: mismatched types
        let target: u32 = me.target,
        task(Walk),
    }
}
