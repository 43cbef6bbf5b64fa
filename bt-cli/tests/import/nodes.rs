//! The built-in nodes that the recorded traces and the random trees do not have.

use crate::program::assert_transcripts;

const VERSION_3: &str = "<root>
    <BehaviorTree ID='Star'><SequenceStar>[a S][b FS]</SequenceStar></BehaviorTree>
    <BehaviorTree ID='Thresholds'>
        <Parallel success_threshold='1' failure_threshold='2'>[a F][b RS][c R]</Parallel>
    </BehaviorTree>
    <BehaviorTree ID='Oldest'><Parallel threshold='1'>[a F][b RS]</Parallel></BehaviorTree>
    <BehaviorTree ID='ByName'><Inverter><Star/></Inverter></BehaviorTree>
</root>";

#[test]
fn built_in_nodes_do_what_they_did() {
    let cases = [
        ("<Repeat num_cycles='2'>[a S]</Repeat>", "a:start:S R | a:start:S S"),
        ("<Repeat num_cycles='-1'>[a SSF]</Repeat>", "a:start:S R | a:start:S R | a:start:F F"),
        ("<Repeat num_cycles='0'>[a F]</Repeat>", "S"),
        ("<RetryUntilSuccessful num_attempts='-2'>[a S]</RetryUntilSuccessful>", "F"),
        (
            "<RetryUntilSuccesful num_attempts='2'>[a F]</RetryUntilSuccesful>",
            "a:start:F R | a:start:F F",
        ),
        (
            "<Decorator ID='RetryUntilSuccessful' num_attempts='-1'>[a FFS]</Decorator>",
            "a:start:F R | a:start:F R | a:start:S S",
        ),
        (
            "<Sequence><Script code='n := 2'/><Repeat num_cycles='{n}'>[a S]</Repeat></Sequence>",
            "a:start:S R | a:start:S S",
        ),
        (
            "<Sequence><Script code='n := -1'/><Repeat num_cycles='{n}'>[a S]</Repeat></Sequence>",
            "a:start:S R | a:start:S R",
        ),
        ("<Timeout msec='100'>[a R]</Timeout>", "a:start:R R | a:tick:R a:halt F"),
        ("<Timeout msec='0'>[a RRS]</Timeout>", "a:start:R R | a:tick:R R | a:tick:S S"),
        ("<Timeout msec='{unset}'>[a RRS]</Timeout>", "a:start:R R | a:tick:R R | a:tick:S S"),
        (
            "<Sequence><Script code='ms := 100'/><Timeout msec='{ms}'>[a R]</Timeout></Sequence>",
            "a:start:R R | a:tick:R a:halt F",
        ),
        ("<Delay delay_msec='150'>[a F]</Delay>", "R | R | a:start:F F"),
        ("<Sequence><Script code='t := 99.5'/><Sleep msec='{t}'/></Sequence>", "R | S"),
        (
            "<Sequence><RunOnce>[a S]</RunOnce>[b S]</Sequence>",
            "a:start:S b:start:S S | b:start:S S",
        ),
        ("<Fallback><RunOnce>[a S]</RunOnce>[b S]</Fallback>", "a:start:S S | b:start:S S"),
        ("<Fallback><RunOnce then_skip='false'>[a S]</RunOnce>[b S]</Fallback>", "a:start:S S | S"),
        (
            "<SequenceWithMemory>[a S][b RFS]</SequenceWithMemory>",
            "a:start:S b:start:R R | b:halt H | b:start:F F | b:start:S S | a:start:S b:start:R R",
        ),
        ("<AsyncFallback>[a F][b S]</AsyncFallback>", "a:start:F b:start:S S"),
        ("<AsyncSequence>[a F][b S]</AsyncSequence>", "a:start:F F"),
        ("<Fallback><AlwaysFailure/><AlwaysSuccess/></Fallback>", "S"),
        (
            "<TryCatch catch_on_halt='true'>[a SF][b S][c S]</TryCatch>",
            "a:start:S b:start:S S | a:start:F c:start:S F",
        ),
        (
            "<ReactiveSequence>[k? SF]<TryCatch catch_on_halt='true'>[a R][c S]</TryCatch></ReactiveSequence>",
            "k:check:S a:start:R R | k:check:F a:halt c:start:S F",
        ),
        ("<BlackboardCheckInt value_A='{n}' value_B='0'>[a S]</BlackboardCheckInt>", "a:start:S S"),
        ("<BlackboardCheckInt value_A='{n}' value_B='1'>[a S]</BlackboardCheckInt>", "F"),
        (
            "<BlackboardCheckString value_A='{s}' value_B='x' return_on_mismatch='RUNNING'>[a S]
            </BlackboardCheckString>",
            "R | R",
        ),
        (
            "<BlackboardCheckBool value_A='{b}' value_B='true' return_on_mismatch='SUCCESS'>[a F]
            </BlackboardCheckBool>",
            "S",
        ),
        ("<Pick child='1'>[a S][b RF]</Pick>", "b:start:R R | b:tick:F F"),
        ("<SubTree ID='Star'/>", "a:start:S b:start:F F | b:start:S S"),
        ("<SubTree ID='Thresholds'/>", "a:start:F b:start:R c:start:R R | b:tick:S c:halt S"),
        ("<SubTree ID='Oldest'/>", "a:start:F b:start:R R | b:tick:S S"),
        ("<SubTree ID='ByName'/>", "a:start:S b:start:F S"),
    ];
    assert_transcripts("imported-nodes", &cases, &[("older.xml", VERSION_3)]);
}
