//! What an editor needs of the expansion.

/// rust-analyzer types a marker at the cursor, finds it in the expansion, and completes at that
/// offset of the expansion without it.
#[test]
fn what_is_typed_in_a_leaf_changes_nothing_before_it() {
    for node in ["action(me.e$)", "condition(me.e$)", "let a: u8 = me.e$", "if me.e$ { slot a }"] {
        let expand = |typed| {
            let node = node.replace('$', typed);
            let tree = format!("[bt_runtime] tree A(me: &mut Me) {{ {node}, wait_ticks(1) }}");
            bt_compiler::expand(tree.parse().unwrap()).to_string()
        };
        let (plain, marked) = (expand(""), expand("Marker"));
        let at = marked.find("me . eMarker").expect("the leaf's tokens");
        assert!(plain.get(..at) == Some(&marked[..at]), "{node}");
    }
}
