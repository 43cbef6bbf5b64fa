//! How the module reads.

use std::process::Command;

use crate::program::{cargo_bt, import, root, tree};
use crate::support::folder;

const MANUAL: &str = include_str!("../../../docs/importing.md");

fn block(language: &str) -> &'static str {
    let (_, rest) = MANUAL.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}

#[test]
fn the_manual_shows_what_is_written() {
    let module = import(&[("fetch.xml", block("xml"))]).module;
    assert!(module.contains(block("text")), "{module}");
}

#[test]
fn every_comment_and_name_survives() {
    let xml = "<!-- c1 --><root BTCPP_format='4'><!-- c2 -->
        <BehaviorTree ID='A' _description='c3'><!-- c4 -->
            <IfThenElse name='c5' _skipIf='a' _description='c6'>
                <!-- c7 --><ScriptCondition name='c8' code='a'/>
                <Go speed='1'><!-- c9 --></Go>
                <Delay name='c10' delay_msec='1'><SubTree ID='B' name='c11'/><!-- c12 --></Delay>
                <!-- c13 -->
            </IfThenElse><!-- c14 -->
        </BehaviorTree>
        <BehaviorTree ID='B'><Timeout name='c15' msec='0'><Go name='c16'/></Timeout></BehaviorTree>
        <!-- c17 --><TreeNodesModel>
            <!-- c18 --><Action ID='Go'><!-- c19 --><input_port name='speed'>c20</input_port></Action>
            <SubTree ID='B'><input_port name='x'>c21</input_port></SubTree><!-- c22 -->
        </TreeNodesModel><!-- c23 -->
    </root><!-- c24 -->";
    let module = import(&[("a.xml", xml)]).module;
    let words = Vec::from_iter(module.split(|it: char| !it.is_alphanumeric()));
    let lost = (1..=24).filter(|it| !words.contains(&format!("c{it}").as_str()));
    assert_eq!(Vec::from_iter(lost), [0; 0], "{module}");
}

#[test]
fn types_come_from_declarations_then_literals_then_uses() {
    let body = "<Sequence>
        <Go whole='1' real='1' list='1' text='1' flag='True' code='007' input_a='{a}' b='{b}' out='{c}'/>
        <Go whole='-2' real='1.5' list='1;2' text='x' flag='false' input_a='{a}' b='{b}' out='{d}'/>
        <Plan goal='{a}' all='{e}' ids='{f}' _skipIf='g || h &lt; i'/>
    </Sequence>";
    let model = "<TreeNodesModel><Action ID='Plan'>
        <input_port name='goal' type='msgs::Pose_&lt;std::allocator&lt;void> >'/>
        <inout_port name='all' type='std::vector&lt;msgs::Pose>'/>
        <output_port name='ids' type='std::vector&lt;int, std::allocator&lt;int> >'/>
        <input_port name='tries' type='unsigned int'/>
    </Action></TreeNodesModel>";
    let module = import(&[("a.xml", root(&tree("A", body))), ("nodes.xml", root(model))]).module;
    let expected = "pub whole: i64,|pub real: f64,|pub list: &'a [f64],|pub text: &'a str,|pub flag: bool,|\
        pub code: Option<&'a str>,|pub input_a: &'a Pose,|pub b: &'a mut B,|pub out: &'a mut AnyOut,|\
        pub all: &'a mut VectorPose,|pub ids: &'a mut Vec<i32>,|pub tries: Option<u32>,|\
        g: bool,|h: f64,|i: f64,|// msgs::Pose|pub type Pose = Unknown;";
    for line in expected.split('|') {
        assert!(module.lines().any(|it| it.trim() == line), "{line}\n{module}");
    }
}

#[test]
fn neither_formatter_would_change_the_module() {
    let stubs = (1..60).step_by(2).map(|length| {
        let id = format!("N{}", "n".repeat(length));
        format!(
            "<{id}A/><{id}B a='x'/><{id}C a='1'><{id}A/></{id}C><Condition ID='{id}D' a='x'/>
            <{id}E in='{{a}}' out='{{b}}'/><{id}E in='{{b}}' out='{{a}}'/>"
        )
    });
    let controls = "<IfThenElse><A/><A/><A/></IfThenElse><WhileDoElse><A/><A/></WhileDoElse>
        <ParallelAll><A/></ParallelAll><RecoveryNode><A/><A/></RecoveryNode><RoundRobin><A/></RoundRobin>
        <PipelineSequence><RateController><A _post='x := 1'/></RateController></PipelineSequence>";
    let body = format!("<Sequence>{}{controls}</Sequence>", stubs.collect::<String>());
    let module = import(&[("a.xml", root(&tree("T", &body)))]).module;
    let folder = folder(&[("trees.rs", module.as_str()), ("rustfmt.toml", "edition = \"2024\"")]);
    assert!(cargo_bt(folder.path(), &["fmt", "--check"]).is_success);
    let rustfmt = Command::new("rustfmt")
        .arg("--check")
        .arg(folder.path().join("trees.rs"))
        .output()
        .unwrap();
    assert!(rustfmt.status.success(), "{}", String::from_utf8_lossy(&rustfmt.stdout));
}
