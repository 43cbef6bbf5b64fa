//! A recording that the charger firmware made in QEMU. `.ci/run viewer` makes it and runs this.

use crate::viewer::Viewer;

#[test]
#[ignore = "needs the path of the recording in BT_RECORDING"]
fn a_whole_charge_opens() {
    let viewer = Viewer::start(&[&std::env::var("BT_RECORDING").unwrap()]).unwrap();
    let session = viewer.get("session");
    assert!(session["notice"].is_null(), "{session}");
    assert_eq!(session["agents"][0]["name"], "charger");
    assert_eq!(viewer.get("tree?id=0")["name"], "Charger");

    let last = session["agents"][0]["last"].as_u64().unwrap();
    assert_eq!(viewer.frame(0, last - 1)["outcome"], "running");
    assert_eq!(viewer.frame(0, last)["outcome"], "success");
}
