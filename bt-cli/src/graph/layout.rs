//! Places boxes as a tree that grows to the right, which suits lines of code better than downwards.
//!
//! Each branch has a horizontal band to itself, so nothing overlaps and no edges cross. A parent is
//! level with the middle of its first and last children, and equal branches are drawn alike.

const PARENT_GAP: f64 = 32.0;
const SIBLING_GAP: f64 = 8.0;
const TREE_GAP: f64 = 36.0;
const MARGIN: f64 = 20.0;

pub struct Size {
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub left: f64,
    pub middle: f64,
}

/// How far a branch reaches from the middle of its top node.
#[derive(Clone, Copy, Default)]
struct Band {
    above: f64,
    below: f64,
}

/// The place of each box, and the size of the whole. Parents must come before their children.
pub fn arrange(parents: &[Option<usize>], sizes: &[Size]) -> (Vec<Place>, Size) {
    let mut children = vec![Vec::new(); parents.len()];
    for (index, parent) in parents.iter().enumerate() {
        if let Some(parent) = *parent {
            children[parent].push(index);
        }
    }
    let mut bands = vec![Band::default(); parents.len()];
    let mut below_parent = vec![0.0; parents.len()];
    for (index, children) in children.iter().enumerate().rev() {
        let half = sizes[index].height / 2.0;
        bands[index] = Band { above: half, below: half };
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else { continue };
        let mut top = 0.0;
        for &child in children {
            below_parent[child] = top + bands[child].above;
            top = below_parent[child] + bands[child].below + SIBLING_GAP;
        }
        let middle = ((below_parent[first] + below_parent[last]) / 2.0).round();
        children.iter().for_each(|&child| below_parent[child] -= middle);
        bands[index] =
            Band { above: half.max(middle), below: half.max(top - SIBLING_GAP - middle) };
    }
    let mut places = Vec::<Place>::with_capacity(parents.len());
    let (mut top, mut right) = (MARGIN, 0.0_f64);
    for (index, parent) in parents.iter().enumerate() {
        let place = match *parent {
            Some(parent) => Place {
                left: places[parent].left + sizes[parent].width + PARENT_GAP,
                middle: places[parent].middle + below_parent[index],
            },
            None => {
                let middle = top + bands[index].above;
                top = middle + bands[index].below + TREE_GAP;
                Place { left: MARGIN, middle }
            }
        };
        right = right.max(place.left + sizes[index].width);
        places.push(place);
    }
    (places, Size { width: right + MARGIN, height: top - TREE_GAP + MARGIN })
}
