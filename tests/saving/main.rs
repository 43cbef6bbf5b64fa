//! Saving and restoring. `bt-conformance` also saves each recorded case at every tick.

mod damage;
mod editing;
mod everything;
mod format;
mod frozen;
mod resuming;
mod surroundings;

use serde::Serialize;

fn through_json<T: serde::de::DeserializeOwned>(tree: &impl Serialize) -> T {
    serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap()
}

fn through_postcard<T: serde::de::DeserializeOwned>(tree: &impl Serialize) -> T {
    postcard::from_bytes(&postcard::to_stdvec(tree).unwrap()).unwrap()
}
