//! Runs the examples in the README and in `docs/` as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../", $path))]
            mod $name {}
        )*

        /// Each page's path and text.
        #[cfg(test)]
        const PAGES: &[(&str, &str)] = &[$(($path, include_str!(concat!("../", $path)))),*];
    };
}

pages! {
    readme: "README.md",
    architecture: "docs/architecture.md",
    basics: "docs/basics.md",
    comparison: "docs/comparison.md",
    composites: "docs/composites.md",
    control: "docs/control.md",
    debugger: "docs/debugger.md",
    decorators: "docs/decorators.md",
    editor: "docs/editor.md",
    embedded: "docs/embedded.md",
    errors: "docs/errors.md",
    failures: "docs/failures.md",
    formats: "docs/formats.md",
    importing: "docs/importing.md",
    inspecting: "docs/inspecting.md",
    interruptions: "docs/interruptions.md",
    leaves: "docs/leaves.md",
    nodes: "docs/nodes.md",
    performance: "docs/performance.md",
    proving: "docs/proving.md",
    recipes: "docs/recipes.md",
    games: "docs/games.md",
    recording: "docs/recording.md",
    saving: "docs/saving.md",
    sleeping: "docs/sleeping.md",
    subtrees: "docs/subtrees.md",
    testing: "docs/testing.md",
    tools: "docs/tools.md",
    trees: "docs/trees.md",
    tutorial: "docs/tutorial.md",
    warnings: "docs/warnings.md",
}

#[cfg(test)]
mod links;

#[cfg(test)]
mod tests {
    use super::PAGES;

    /// The text of each `behavior_tree!` in a block that rustdoc compiles and runs.
    fn trees(page: &str) -> impl Iterator<Item = &str> {
        fn between<'a>(text: &'a str, open: &str, close: &str) -> Vec<&'a str> {
            text.split(open).skip(1).filter_map(|rest| Some(rest.split_once(close)?.0)).collect()
        }
        let examples = between(page, "\n```rust\n", "\n```").into_iter();
        examples.flat_map(|example| between(example, "\nbehavior_tree! {", "\n}"))
    }

    /// Whether the keyword stands where a node may, and not inside a node's Rust.
    fn has_node(tree: &str, keyword: &str) -> bool {
        tree.match_indices(keyword).any(|(at, _)| {
            let (before, after) = (&tree[..at], &tree[at + keyword.len()..]);
            before.matches('(').count() == before.matches(')').count()
                && before.trim_end().ends_with(['{', '}', ',', ';', '>', ']'])
                && after.starts_with([' ', '(', ':'])
                && !after.starts_with(" =")
        })
    }

    #[test]
    fn every_page_is_tested_and_linked_from_the_readme() {
        let readme = include_str!("../README.md");
        for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
            let path = format!("docs/{}", entry.unwrap().file_name().to_string_lossy());
            if path.ends_with(".md") {
                assert!(PAGES.iter().any(|page| page.0 == path), "add {path} to `pages!`");
                assert!(readme.contains(&format!("]({path})")), "link {path} from the README");
            }
        }
    }

    #[test]
    fn every_kind_of_node_has_an_example() {
        let trees: Vec<_> = PAGES.iter().flat_map(|(_, text)| trees(text)).collect();
        let is_missing = |keyword: &&str| !trees.iter().any(|tree| has_node(tree, keyword));
        let keywords = bt_runtime::Kind::__ALL.iter().map(|kind| kind.keyword());
        let missing: Vec<_> = keywords.filter(is_missing).collect();
        assert!(missing.is_empty(), "no example in docs/ uses {missing:?}");
    }

    #[test]
    fn the_index_links_every_kind_of_node() {
        let rows = include_str!("../docs/nodes.md").lines().filter_map(|it| it.strip_prefix("| "));
        let first_cells = rows.filter_map(|row| Some(row.split_once(" | ")?.0));
        let spans = first_cells
            .filter(|cell| cell.contains("]("))
            .flat_map(|cell| cell.split('`').skip(1).step_by(2));
        let mut listed = Vec::from_iter(spans.filter_map(|it| it.split([' ', '(', ':']).next()));
        let mut keywords = Vec::from_iter(bt_runtime::Kind::__ALL.iter().map(|it| it.keyword()));
        listed.sort_unstable();
        keywords.sort_unstable();
        assert_eq!(listed, keywords);
    }

    #[test]
    fn a_keyword_that_is_not_a_node_does_not_count() {
        let tree = "tree T() { random = 1; wait_ticks(1), action(a; if b { c }) }";
        let found = ["action", "random", "wait", "if"].map(|keyword| has_node(tree, keyword));
        assert_eq!(found, [true, false, false, false]);
    }
}
