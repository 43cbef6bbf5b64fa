//! The parts of a tree that the page cannot compare with a running program's nodes.

use std::collections::HashMap;
use std::sync::Arc;

use bt_compiler::draft::{Draft, Entry};
use proc_macro2::TokenStream;

use crate::edit::workspace::Snapshot;

/// The ids of the trees in which those parts differ. Needs a large stack.
pub fn changed_trees(before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let drafts = |snapshot: &Snapshot, other: &Snapshot| -> HashMap<_, _> {
        let is_changed = |file: &&Arc<_>| !other.files.iter().any(|it| Arc::ptr_eq(it, file));
        let trees = snapshot.files.iter().filter(is_changed).flat_map(|file| file.trees());
        trees
            .filter_map(|it| Some((it.id.clone(), parts(it.written.draft.as_ref().ok()?))))
            .collect()
    };
    let old = drafts(before, now);
    let is_changed = |(id, parts): &(String, _)| old.get(id).is_some_and(|old| old != parts);
    let mut ids: Vec<_> =
        drafts(now, before).into_iter().filter(is_changed).map(|(id, _)| id).collect();
    ids.sort();
    ids
}

/// Its generics, parameters, settings, fields and claims, without their comments and layout.
fn parts(draft: &Draft) -> Vec<String> {
    // Formatting puts the settings in order.
    let mut settings: Vec<_> = draft.settings.iter().collect();
    settings.sort_by_key(|it| &it.name);
    let fields = draft.blackboard.iter().flat_map(|it| &it.fields.items);
    let entries = draft.parameters.items.iter().chain(settings).chain(fields);
    let texts = entries.flat_map(|Entry { name, r#type, value, .. }| [name, r#type, value]);
    let claims = draft.nodes().filter(|it| !it.claims.is_empty()).map(|it| it.claims.join(","));
    texts.chain([&draft.generics, &draft.bounds]).map(|it| bare(it)).chain(claims).collect()
}

fn bare(code: &str) -> String {
    code.parse::<TokenStream>().map_or_else(|_| code.into(), |tokens| tokens.to_string())
}
