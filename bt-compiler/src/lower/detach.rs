//! rustc follows types only 128 deep, and each region's enum holds the next. So the regions of a
//! deep tree are cut into lengths, which are stored side by side.

use super::{Region, Role, Step};
use crate::syntax::Node;

/// The rest of rustc's depth is left for subtrees, tasks and whatever holds the tree.
const MAX_ENUM_DEPTH: usize = 48;

/// `depth` counts the enums around the step's state, and `count` the regions of the tree.
pub fn deep_regions(step: &mut Step<'_>, depth: usize, count: &mut usize) {
    for inner in &mut step.steps {
        deep_regions(inner, depth, count);
    }
    // The state of a slot's body has a type that only the caller knows.
    for region in step.regions.iter_mut().filter(|it| it.body.has_state() && !it.inline) {
        let is_arms = matches!(region.body.role, Role::Arms);
        if depth < MAX_ENUM_DEPTH || is_arms || region.has_slots() {
            deep_regions(&mut region.body, depth + 1, count);
        } else {
            detach_body(region, step.node, count);
        }
    }
}

/// The region itself stays, since its owner may match on its enum.
fn detach_body<'a>(region: &mut Region<'a>, owner: &'a Node, count: &mut usize) {
    let group = |regions| Step::new(owner, Role::Group(Vec::new()), Vec::new(), regions);
    let mut body = std::mem::replace(&mut region.body, group(Vec::new()));
    deep_regions(&mut body, 1, count);
    *count += 1;
    let inner = Region { id: *count, body, rests: false, split: true, detached: true, ..*region };
    region.body = group(vec![inner]).measured();
}
