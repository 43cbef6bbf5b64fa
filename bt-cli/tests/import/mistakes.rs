//! What cannot be imported as it is gets a warning and a comment, and the module still compiles.

use crate::program::{import, root, run, tree};

/// The body of a tree, and a part of its warning.
const CASES: [(&str, &str); 46] = [
    ("<Timeout msec='5'><Go/></Timeout>", "ticks its child once more"),
    ("<Timeout msec='0'><Go/></Timeout>", "no time limit"),
    ("<Timeout><Go/></Timeout>", "`Timeout` has no `msec`"),
    ("<Sleep msec='soon'/>", "`soon` is no value of `u64`"),
    ("<Repeat num_cycles='3'><Go/></Repeat>", "waits for the next tick"),
    ("<Repeat num_cycles='5000000000'><Go/></Repeat>", "is no value of `u32`"),
    ("<Repeat num_cycles='{s}' _post=\"s := 'x'\"><Go/></Repeat>", "`s` has the type `String`"),
    ("<Switch2 variable='{v}' case_1='1'><Go/><Go/><Go/></Switch2>", "has no `case_2`"),
    ("<RunOnce then_skip='{x}'><Go/></RunOnce>", "not true or false"),
    ("<SequenceWithMemory><Go/></SequenceWithMemory>", "a parent may interrupt"),
    ("<RecoveryNode><Go/><Go/></RecoveryNode>", "starts again on the next"),
    ("<RoundRobin><Go/></RoundRobin>", "`wrap_around`"),
    ("<RateController><Go/></RateController>", "limits nothing"),
    ("<RoundRobin><Go _skipIf='a'/><Go/></RoundRobin>", "only within its tick"),
    ("<RateController><Go _skipIf='a'/></RateController>", "starts the period anew"),
    ("<Inverter><Go/><Go/></Inverter>", "`Inverter` needs one child, and has 2"),
    ("<Sequence/>", "needs 1 or more children, and has 0"),
    ("<Switch2><Go/></Switch2>", "needs 3 children"),
    ("<AlwaysSuccess><Go/></AlwaysSuccess>", "needs no children"),
    ("<Go/><Go/>", "needs one root"),
    ("<Parallel success_count='{n}'><Go/><Go/></Parallel>", "a literal from 1 to 2"),
    ("<Parallel success_count='3'><Go/><Go/></Parallel>", "success_count=\"3\""),
    ("<Parallel><Go _skipIf='a'/><Go/></Parallel>", "A skipped child counts"),
    ("<Fallback><Sequence><Go _while='a'/></Sequence><Go/></Fallback>", "takes as Failure"),
    ("<Precondition if='a' else='MAYBE'><Go/></Precondition>", "not the name of a result"),
    ("<LoopInt queue='1;2' value='{n}'><Go/></LoopInt>", "no counterpart"),
    ("<SubTree ID='Nowhere' speed='1'/>", "No file has the tree `Nowhere`"),
    ("<SubTree/>", "has no `ID`"),
    ("<SubTree ID='Part' typo='1'/>", "`typo` is left out"),
    ("<SubTree ID='Part' __shared_blackboard='true' a='1'/>", "takes no ports"),
    ("<SubTree ID='Part' a='{x}' b='{x}'/>", "gets a copy"),
    ("<Swap left='{x}' right='{x}'/>", "to the copy is lost"),
    ("<Sequence colour='red'><Go/></Sequence>", "`colour=\"red\"` is left out"),
    ("<Go _skipif='a'/>", "`_skipif=\"a\"` is left out"),
    ("<Sequence>stray<Go/></Sequence>", "The text `stray`"),
    ("<Script code='a := ~1'/>", "`~` is not understood"),
    ("<Script code='a := f(1)'/>", "is not translated"),
    ("<Script code='a'/>", "does not assign"),
    ("<ScriptCondition code='a = 1'/>", "`=` is not understood"),
    ("<ScriptCondition code='a || b &amp;&amp; c'/>", "binds tighter"),
    ("<ScriptCondition code='level == RED'/>", "Nothing in the XML sets `red`"),
    ("<Script code=\"a := 'x'; b := a * 2\"/>", "`a` has the type `String`, where"),
    ("<Go _onFailure='a := '/>", "it ends too soon"),
    ("<Typed pose='{home}'/>", "Nothing in the XML sets `home`"),
    ("<Typed count='many'/>", "`many` is no value of `i32`"),
    ("<Sequence><Typed pose='{p}'/><Typed count='{p}'/></Sequence>", "`p` has the type `Pose`"),
];

const PARTS: &str = "<BehaviorTree ID='Part'><Script code='a := 1; b := 2'/></BehaviorTree>
    <TreeNodesModel><Action ID='Typed'>
        <input_port name='count' type='int'/><input_port name='pose' type='geometry::Pose'/>
    </Action></TreeNodesModel>";

/// The words of the module's comments, wherever their lines break.
fn commented(module: &str) -> String {
    let comments = module.lines().filter_map(|line| line.trim().strip_prefix("// "));
    Vec::from_iter(comments).join(" ")
}

#[test]
fn each_difference_is_told_at_its_line_and_in_the_module() {
    let trees = CASES.iter().enumerate().map(|(index, case)| tree(&format!("T{index}"), case.0));
    let imported = import(&[("a.xml", root(&(trees.collect::<String>() + PARTS)))]);
    assert!(imported.is_success, "{}", imported.messages);
    let comments = commented(&imported.module);
    for (line, (body, part)) in (1..).zip(CASES) {
        let is_it = |it: &&str| it.starts_with(&format!("a.xml:{line}:")) && it.contains(part);
        let warning = imported.messages.lines().find(is_it);
        let warning = warning.unwrap_or_else(|| panic!("{body}\n{}", imported.messages));
        let (_, text) = warning.split_once(": warning: ").unwrap();
        assert!(comments.contains(&format!("WARNING (a.xml:{line}): {text}")), "{warning}");
    }
    assert!(imported.messages.contains("47 trees, 22 with a `todo!()`"), "{}", imported.messages);
    assert_eq!(run("imported-mistakes", &imported.module, "print!(\"built\");"), "built");
}

#[test]
fn text_from_the_xml_stays_text() {
    let text = "*/ &quot;#\\ {x} &#10;&#13;} compile_error!(); &#x202e;&#x85; /*";
    let names =
        ["Self", "Status", "Context", "String", "Option", "fn", "9", "²", "Go", "go", "GoPorts"];
    let named = names.map(|name| {
        let body = format!(
            "<Sequence><Action ID='{name}' type='{{{name}}}'/><Condition ID='{name}?'/></Sequence>"
        );
        tree(name, &body) + &tree(&format!("{name}Blackboard"), &format!("<SubTree ID='{name}'/>"))
    });
    let odd = format!(
        "<!--! inner --><!--/ ```\n    panic!()\n\u{202e}\r}} -->
        <BehaviorTree ID='{text}' _description='{text}'>
            <Sequence name='{text}' _x='{text}'>
                <Action ID='{text}' name='{text}' say='{text}' key='{{a-b c}}' _post='{text}'/>
                <Script code=\"a := '{text}' .. 1\"/>
            </Sequence>
        </BehaviorTree>
        <TreeNodesModel><Action ID='{text}'>
            <input_port name='{text}' type='{text}' default='{text}'>{text}</input_port>
        </Action></TreeNodesModel>"
    );
    let imported = import(&[("a\u{202e}.xml", root(&(named.concat() + &odd)))]);
    assert!(imported.is_success, "{}", imported.messages);
    assert!(
        imported.messages.chars().all(|it| it == '\n' || !(it.is_control() || it == '\u{202e}'))
    );
    let main =
        "for node in <trees::XCompileErrorTree as bt_runtime::Tree>::INFO.nodes().iter().take(1) {
        print!(\"{}\", node.label().unwrap());
    }";
    let label = "*/ \"#\\ {x} \n\r} compile_error!(); \u{202e}\u{85} /*";
    assert_eq!(run("imported-text", &imported.module, main), label);
}

#[test]
fn a_warning_is_at_its_own_node_and_not_at_the_child() {
    let tags = "KeepRunningUntilFailure Inverter ForceSuccess Repeat Timeout Delay RunOnce \
        Precondition BlackboardCheckInt RateController Sequence Parallel Custom";
    for tag in tags.split_whitespace() {
        let body = format!("\n<{tag} _typo='1'>\n<Go/></{tag}>");
        let messages = import(&[("a.xml", root(&tree("A", &body)))]).messages;
        assert!(messages.contains("a.xml:2:1: warning: `_typo="), "{tag}: {messages}");
    }
}
