//! What is wrong with the trees in some files, and which of them use which.

use std::ops::Range;

use bt_compiler::outline;

use super::{Source, on_large_stack};

pub struct Problem {
    pub source: usize,
    pub range: Range<usize>,
    pub message: String,
}

/// A `subtree` keyword, and the name of the tree that it runs.
pub struct Link {
    pub source: usize,
    pub offset: usize,
    pub target: usize,
    pub target_offset: usize,
}

#[derive(Default)]
pub struct Survey {
    pub problems: Vec<Problem>,
    pub links: Vec<Link>,
}

/// It works on a large stack of its own.
pub fn survey(sources: &[Source]) -> Survey {
    on_large_stack(|| {
        let mut survey = Survey::default();
        for (source, Source { text, .. }) in sources.iter().enumerate() {
            if !text.contains("behavior_tree") {
                continue;
            }
            let mistakes = match outline::blocks(text) {
                Ok(blocks) => blocks.into_iter().flat_map(|block| block.mistakes).collect(),
                Err(mistake) => vec![mistake],
            };
            let problems = mistakes.into_iter();
            let problems =
                problems.map(|it| Problem { source, range: it.range, message: it.message });
            survey.problems.extend(problems);
        }
        survey
    })
}
