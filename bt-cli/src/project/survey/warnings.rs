//! What compiles and is probably wrong.

use bt_compiler::outline;

use super::{Callees, Entry};

pub struct Warning {
    pub source: usize,
    pub found: outline::Warning,
}

/// In the order of the sources, and of their text. A tree with a mistake of its own has none.
pub fn of(entries: &[Entry], callees: &Callees) -> Vec<Warning> {
    let callee = |tree: usize, node| callees[tree][entries[tree].tree.call_at(node)?];
    let sound = entries.iter().enumerate().filter(|(_, entry)| entry.tree.summary.is_some());
    let mut warnings = Vec::new();
    for (id, &Entry { source, .. }) in sound {
        let found = outline::warnings(id, |id| &entries[id].tree, callee);
        warnings.extend(found.into_iter().map(|found| Warning { source, found }));
    }
    warnings
}
