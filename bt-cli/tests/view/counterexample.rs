//! The recording of a search's counterexample.

use bt_runtime::testing::proof::{Search, Unproven};
use bt_runtime::{Micros, behavior_tree};
use serde_json::json;

use crate::viewer::Viewer;

#[test]
fn it_opens_with_every_tick_of_the_run() {
    behavior_tree! {
        #[derive(Clone, Hash)]
        tree Fuse() { wait_ticks(4), wait_ticks(1) "bang" }
    }
    let search = Search::new(Fuse::new(), (), Micros(1), |run, ()| run.tick(()));
    let outcome = search.always("quiet", |trial, ()| !trial.is_running(&["bang"])).run();
    let Err(Unproven::Broken(run)) = outcome else { panic!("it is not quiet") };
    assert_eq!(Viewer::open(&run.recording).unwrap().agents(), json!([["counterexample", 0, 4]]));
}
