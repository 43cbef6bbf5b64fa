//! The text whose hash is a tree's shape. Stored saves depend on every character of it.

use std::fmt::Write;

use syn::ext::IdentExt;

use crate::generate::Generator;
use crate::nodes::OnConflict;
use crate::syntax::Node;

impl Generator<'_> {
    /// All that decides what the list holds, and none of the tree's labels, types or expressions.
    pub(super) fn describe_shape(&self) -> String {
        let fields = self.saved_fields().map(|field| field.name.unraw().to_string());
        let values = self.tree.values.iter().map(|value| value.name.unraw().to_string());
        let mut text = format!(
            "{};{};",
            fields.collect::<Vec<_>>().join(","),
            values.collect::<Vec<_>>().join(",")
        );
        self.tree.root.walk().for_each(|node| describe(node, &mut text));
        text
    }
}

fn describe(node: &Node, text: &mut String) {
    let (children, bindings) = (node.children.len(), node.arm_bindings().len());
    // Writing to a string cannot fail.
    let _ = write!(text, "{} {children} {bindings}", node.kind().keyword());
    for name in node.fills().into_iter().chain(node.slot()) {
        let _ = write!(text, " {}", name.unraw());
    }
    if let Some((successes, failures)) = node.parallel().and_then(|it| it.thresholds(children)) {
        let _ = write!(text, " {successes} {failures}");
    }
    if let Some(option) = node.typed.behavior().saved_option() {
        let _ = write!(text, " {option}");
    }
    text.push_str(match node.on_conflict() {
        Some(OnConflict::Wait) => " wait;",
        Some(OnConflict::Fail) => " fail;",
        None => ";",
    });
}
