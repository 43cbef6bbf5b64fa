//! Trees that are too large are refused, with one message.

fn on_stack<T: Send + 'static>(mebibytes: usize, work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(mebibytes << 20).spawn(work).unwrap().join().unwrap()
}

/// The error messages for a tree with this body.
fn refusals(body: &str) -> Vec<String> {
    let source = format!("[bt_runtime] tree Large(me: &mut Agent) {{ {body} }}");
    // rustc gives a macro 8 MiB. It grows its own stack to parse the output, which syn cannot.
    let output = on_stack(8, move || bt_compiler::expand(source.parse().unwrap()).to_string());
    on_stack(128, move || {
        let file = syn::parse_file(&output).unwrap();
        let is_tree =
            |item: &syn::Item| matches!(item, syn::Item::Struct(it) if it.ident == "Large");
        assert!(file.items.iter().any(is_tree), "the tree's type must still exist");
        let message = |item: syn::Item| match item {
            syn::Item::Macro(error) => Some(error.mac.parse_body::<syn::LitStr>().unwrap().value()),
            _ => None,
        };
        file.items.into_iter().filter_map(message).collect()
    })
}

fn nested(open: &str, innermost: &str, close: &str, depth: usize) -> String {
    format!("{}{innermost}{}", open.repeat(depth), close.repeat(depth))
}

#[track_caller]
fn assert_refused(body: &str, phrase: &str) {
    let messages = refusals(body);
    assert!(matches!(&messages[..], [only] if only.contains(phrase)), "{messages:?}");
}

#[test]
fn more_than_20_000_nodes_are_refused() {
    // With the `sequence` that holds them, these are one too many.
    assert_refused(&"action(me.eat()),".repeat(20_000), "at most 20,000 nodes");
    assert_refused(&"invert { action(()) },".repeat(40_000), "at most 20,000 nodes");
}

#[test]
fn nesting_deeper_than_256_is_refused() {
    assert_eq!(refusals(&nested("invert {", "action(())", "}", 255)), [""; 0]);
    for depth in [256, 2_000] {
        for (open, close) in [("invert {", "}"), ("match 0 { _ => {", "} }")] {
            assert_refused(&nested(open, "action(())", close, depth), "nest at most 256 deep");
        }
        let chain = "if me.hungry { action(()) } else ".repeat(depth);
        assert_refused(&format!("{chain} {{ action(()) }}"), "nest at most 256 deep");
    }
}

#[test]
fn deep_brackets_in_an_expression_are_refused() {
    assert_refused(&format!("action({})", nested("(", "", ")", 2_000)), "nest too deeply");
}

#[test]
fn a_deep_type_is_parsed_or_refused() {
    for (open, close) in [("&", ""), ("Box<", ">"), ("Pair<u8, ", ">")] {
        let store =
            |depth| format!("let value: {} = 0, action(())", nested(open, "u8", close, depth));
        assert_eq!(refusals(&store(50)), [""; 0]);
        assert_refused(&store(5_000), "nests too deeply");
        assert_eq!(refusals(&nested("invert {", &store(60), "}", 250)), [""; 0]);
    }
}

#[test]
fn a_deep_attribute_is_refused() {
    for deep in [format!("doc = {}1", "-".repeat(20_000)), nested("cfg_attr(a, ", "b", ")", 100)] {
        for place in [
            format!("#[{deep}] action(())"),
            format!("blackboard {{ #[{deep}] at: u8 }} action(())"),
            format!("action(()) }} #[{deep}] tree Other() {{ action(())"),
        ] {
            assert_refused(&place, "attribute nests too deeply");
        }
    }
}

#[test]
fn too_many_lets_in_scope_are_refused() {
    let lets: String = (0..300).map(|index| format!("let value{index}: u8 = 0,")).collect();
    assert_refused(&format!("{lets} action(())"), "at most 255 `let`s");
}

#[test]
fn slot_bodies_that_rustc_could_not_compile_are_refused() {
    let body = nested("subtree Outer(me) { work(me) => ", "action(())", "}", 200);
    assert_refused(&body, "nest too deeply; move them into a subtree");
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    for body in ["oops,".repeat(70_000), format!("utility {{ {} }}", "oops,".repeat(70_000))] {
        assert_eq!(refusals(&body).len(), 50);
    }
    assert_eq!(refusals(&nested("inverter {", "oops", "}", 500)).len(), 50);
}

#[test]
fn more_than_100_children_are_refused_where_they_pause_or_wait() {
    let (rival, gentle) =
        ("guard(me.a) { wait_ticks(1) },", "try { wait_ticks(1) } on_halt { wait_ticks(1) }");
    let node =
        |head: &str, rivals: usize| format!("{head} {{ {} {gentle} }}", rival.repeat(rivals));
    for head in ["priority(resume)", "priority", "reactive_selector"] {
        assert_refused(&node(head, 100), "at most 100 children");
    }
    assert_eq!(refusals(&node("priority(resume)", 99)), [""; 0]);
}

#[test]
fn a_tree_that_uses_more_than_4_096_others_is_refused_with_nothing_left_to_compile() {
    // Half of them are reached through the other half.
    let parts = (0..2_048)
        .map(|it| format!("tree A{it}() {{ subtree B{it}() }} tree B{it}() {{ subtree Last() }}"));
    let calls: String = (0..2_048).map(|it| format!("subtree A{it}(),")).collect();
    let parts: String = parts.collect();
    let source =
        format!("[bt_runtime] {parts} tree Last() {{ action(()) }} tree Top() {{ {calls} }}");
    let output = bt_compiler::expand(source.parse().unwrap()).to_string();
    assert!(output.contains("at most 4,096 different trees") && !output.contains("struct"));
}
