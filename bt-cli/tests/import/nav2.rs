//! Nav2's nodes, in a tree with the shape of its navigate-with-recovery.

use crate::program::assert_transcripts;

/// Replans every third tick. `follow` is the script of the controller.
fn navigation(follow: &str, round_robin: &str) -> String {
    format!(
        "<RecoveryNode number_of_retries='3'>
            <PipelineSequence>
                <RateController hz='3.5'>[plan S]</RateController>
                <RecoveryNode number_of_retries='1'>[follow {follow}][clear S]</RecoveryNode>
            </PipelineSequence>
            <ReactiveFallback>
                [moved? F]
                <RoundRobin {round_robin}>[spin S][back S]</RoundRobin>
            </ReactiveFallback>
        </RecoveryNode>"
    )
}

#[test]
fn a_robot_replans_and_recovers() {
    let stuck = "plan:start:S follow:start:F clear:start:S R | follow:start:F moved:check:F";
    let cases = [
        (
            navigation("RRRRS", ""),
            "plan:start:S follow:start:R R | follow:tick:R R | follow:tick:R R | \
             plan:start:S follow:tick:R R | follow:tick:S S"
                .to_owned(),
        ),
        // A new entry of the pipeline plans at once, though the period is not over.
        (navigation("FFS", ""), format!("{stuck} spin:start:S R | plan:start:S follow:start:S S")),
        (navigation("F", ""), format!("{stuck} spin:start:S R | {stuck} back:start:S F")),
        (
            navigation("F", "wrap_around='true'"),
            format!(
                "{stuck} spin:start:S R | {stuck} back:start:S R | {stuck} spin:start:S R | \
                 plan:start:S follow:start:F clear:start:S R | follow:start:F F"
            ),
        ),
        ("<SubTree ID='Humble'/>".into(), "a:start:S S | b:start:S S | a:start:S S".into()),
    ];
    let humble =
        "<root><BehaviorTree ID='Humble'><RoundRobin>[a S][b S]</RoundRobin></BehaviorTree></root>";
    let cases = Vec::from_iter(cases.iter().map(|(body, calls)| (body.as_str(), calls.as_str())));
    assert_transcripts("imported-nav2", &cases, &[("humble.xml", humble)]);
}
