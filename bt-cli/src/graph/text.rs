//! The outline that a `TreeInfo` displays.

use std::fmt::{Result, Write};

use super::figure::{Branch, Figure};
use crate::wording::printable;

pub fn write(out: &mut String, figures: &[Figure]) -> Result {
    for (index, figure) in figures.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, printable(&figure.title))?;
        branches(out, std::slice::from_ref(&figure.root), "")?;
    }
    Ok(())
}

fn branches(out: &mut String, siblings: &[Branch], indent: &str) -> Result {
    for (index, Branch { node, remark, children }) in siblings.iter().enumerate() {
        let (joint, rail) =
            if index + 1 < siblings.len() { ('├', "│   ") } else { ('└', "    ") };
        write!(out, "{indent}{joint}── ")?;
        if let Some(arm) = node.arm_text() {
            write!(out, "{} => ", printable(arm))?;
        }
        out.push_str(&printable(&node.source));
        if let Some(label) = node.label_text() {
            write!(out, " {label:?}")?;
        }
        if let Some(remark) = remark {
            write!(out, "  [{remark}]")?;
        }
        out.push('\n');
        branches(out, children, &format!("{indent}{rail}"))?;
    }
    Ok(())
}
