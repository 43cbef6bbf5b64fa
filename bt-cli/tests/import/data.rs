//! Scripts, keys and ports.

use crate::program::assert_transcripts;

/// Each script, and the value that it leaves in `x`.
const SCRIPTS: [(&str, &str); 24] = [
    ("x := 1 + 2 * 3", "7"),
    ("a := 7; x := a - (a - 2) * -3;", "22"),
    ("a := 7; x := a / 2", "3.5"),
    ("x := 1; x += 2; x *= 4; x -= 1", "11"),
    ("x := 9; x /= 2", "4.5"),
    ("x := 1; x += 2.5e-1", "1.25"),
    ("a := 0xF0; x := a &amp; 0x3C | 1 ^ a", "241"),
    ("a := 2; x := -a", "-2"),
    ("a := 3000000000; x := a > 2999999999 &amp;&amp; 3000000000 > 100000 * 100000", "false"),
    ("a := 2; x := 1 &lt; a &lt; 3", "true"),
    ("a := 5; x := 1 &lt; a &lt; 3", "false"),
    ("t := true; f := false; x := t || t &amp;&amp; f", "true"),
    ("t := true; f := false; x := (t || t) &amp;&amp; f", "false"),
    ("n := 2; x := !n", "false"),
    ("n := 0; x := n ? 'some' : n == 0 ? 'none' : 'odd'", "\"none\""),
    ("a := 'ab'; b := a; x := a + b + 'c'", "\"ababc\""),
    ("n := 4; r := 0.5; x := 'n=' .. n .. ' r=' .. r .. 1", "\"n=4 r=0.5000001\""),
    ("a := 'b'; x := a > 'a' &amp;&amp; a != 'c' &amp;&amp; 'b' == a", "true"),
    ("n := 1; x := '{n} {{ {} ' .. n", "\"{n} {{ {} 1\""),
    ("x := 'a\\&quot;); panic!(&quot;'", "\"a\\\\\\\"); panic!(\\\"\""),
    ("type := 1; self := 2; bb := 3; now := 4; ctx := 5; x := type + self + bb + now + ctx", "15"),
    ("aB := 1; a_b := 2; A_B := 4; x := aB + a_b + A_B", "7"),
    ("größe := 1; 速度 := 2; x := größe + 速度", "3"),
    ("check := 1; hard := 2; error := 3; x := check + hard + error", "6"),
];

const PARTS: &str = "<root BTCPP_format='4'>
    <BehaviorTree ID='Count'><Sequence><Script code='n += 1'/><Show value='{n}'/></Sequence></BehaviorTree>
    <BehaviorTree ID='Say'><Show value='{text}' _skipIf='text == \"hush\"'/></BehaviorTree>
    <BehaviorTree ID='Private'><Script code='_n += 1; n += _n'/></BehaviorTree>
    <BehaviorTree ID='Relay'><SubTree ID='Count' _autoremap='true'/></BehaviorTree>
    <BehaviorTree ID='Global'><Script code='@total += 1; total := 10'/></BehaviorTree>
    <BehaviorTree ID='Far'><SubTree ID='Global'/></BehaviorTree>
    <BehaviorTree ID='Double'><Script code='out := in * 2'/></BehaviorTree>
    <BehaviorTree ID='Both'><ScriptCondition code='l == r'/></BehaviorTree>
    <BehaviorTree ID='Twice'><SubTree ID='Both' l='{n}' r='{n}' _onSuccess='n += 1'/></BehaviorTree>
    <BehaviorTree ID='Narrow'><Script code='small += 1; ratio := small / 4'/></BehaviorTree>
    <TreeNodesModel>
        <SubTree ID='Say'><input_port name='text' default='hello'/></SubTree>
        <SubTree ID='Narrow'>
            <inout_port name='small' type='uint8_t'/><output_port name='ratio' type='float'/>
        </SubTree>
        <Action ID='Add'>
            <input_port name='input' type='int'/>
            <input_port name='step' type='int' default='10'/>
            <output_port name='output' type='int' default='{sum}'/>
        </Action>
    </TreeNodesModel>
</root>";

const VERSION_3: &str = "<root>
    <BehaviorTree ID='Remapped'>
        <Sequence>
            <SetBlackboard output_key='start' value='4'/>
            <SubTree ID='Count' n='start'/><SubTreePlus ID='Count' n='{start}'/>
            <SubTreePlus ID='Say' text='start'/>
        </Sequence>
    </BehaviorTree>
    <BehaviorTree ID='Shared'>
        <Sequence>
            <SetBlackboard output_key='_n' value='4'/>
            <SubTree ID='Private' __shared_blackboard='true'/>
            <SubTreePlus ID='Count' __autoremap='true'/>
        </Sequence>
    </BehaviorTree>
</root>";

const KEYS: [(&str, &str); 19] = [
    ("<SubTree ID='Count'/><SubTree ID='Count'/>", "1 1 S | 2 2 S"),
    ("<SubTree ID='Count' n='5'/>", "6 S | 7 S"),
    ("<SubTree ID='Count' n='{a}'/><SubTree ID='Count' n='{a}'/><Show value='{a}'/>", "1 2 2 S"),
    ("<SubTree ID='Count' n='{=}'/><SubTree ID='Relay' _autoremap='true'/>", "1 2 S"),
    ("<SubTree ID='Count' _autoremap='true' n='{a}'/><SubTree ID='Relay' _autoremap='1'/>", "1 1 S"),
    ("<SubTree ID='Relay'/><SubTree ID='Relay' n='{a}'/><Show value='{a}'/>", "1 1 1 S"),
    ("<Script code='_n := 50'/><SubTree ID='Private' _autoremap='true'/><Show value='{n}'/>", "1 S | 3 S"),
    ("<SubTree ID='Say'/><SubTree ID='Say' text='hush'/><SubTree ID='Say' text='7'/>", "\"hello\" \"7\" S"),
    ("<SubTree ID='Far'/><SubTree ID='Global'/><Show value='{total}'/>", "2 S"),
    ("<Script code='v := 3'/><SubTree ID='Double' in='{v}' out='{v}'/><Show value='{v}'/>", "6 S"),
    ("<SubTree ID='Narrow' small='{s}' ratio='{r}'/><Show value='{r}'/>", "0.25 S | 0.5 S"),
    ("<Add input='1'/><Add input='{sum}' step='-2' output='{sum}'/><Show value='{sum}'/>", "9 S"),
    ("<Add input='2.000000' output='bare'/><Show value='{bare}'/>", "12 S"),
    (
        "<SetBlackboard output_key='a' value='1; 2.5'/><SetBlackboard output_key='{b}' value='{a}'/>
        <Show value='{b}'/>",
        "[1.0, 2.5] S",
    ),
    ("<Show value='3000000000'/>", "3000000000 S"),
    ("<Show value='007'/><Show value='{\"a\": 1}'/>", "\"007\" \"{\\\"a\\\": 1}\" S"),
    ("<SubTree ID='Twice' n='{a}'/><Show value='{a}'/>", "1 S | 2 S"),
    ("<SubTree ID='Remapped'/>", "5 6 \"start\" S"),
    ("<SubTree ID='Shared'/>", "6 S"),
];

#[test]
fn scripts_and_ports_carry_their_values() {
    let scripts = SCRIPTS.iter().map(|(code, value)| {
        (format!("<Script code=\"{code}\"/><Show value='{{x}}'/>"), format!("{value} S"))
    });
    let keys = KEYS.iter().map(|(nodes, shown)| (nodes.to_string(), shown.to_string()));
    let cases =
        scripts.chain(keys).map(|(nodes, shown)| (format!("<Sequence>{nodes}</Sequence>"), shown));
    let cases = Vec::from_iter(cases);
    let cases = Vec::from_iter(cases.iter().map(|(body, shown)| (body.as_str(), shown.as_str())));
    let files = [("parts.xml", PARTS), ("older.xml", VERSION_3)];
    let imported = assert_transcripts("imported-data", &cases, &files);
    assert!(imported.messages.contains(", 0 with a `todo!()`"), "{}", imported.messages);
}
