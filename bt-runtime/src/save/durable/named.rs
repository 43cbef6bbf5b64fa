//! Carries value parameters, and what a pattern has bound, over to today's names.

use alloc::vec::Vec;

use super::list::Entry;
use super::sites::{Place, Sites};
use super::value::Value;
use crate::save::{Loss, LossKind};

/// Gives an entry for each of today's names, or the first that has no value. A name takes the value of
/// the same name, or else of one that is no longer used and stood in the same place.
pub fn by_name<'s, 'n>(
    now: &[&'n str],
    (saved, values): (&[&'s str], &[Value<'s>]),
    (sites, owner): (&Sites<'_>, Place),
    losses: &mut Vec<Loss>,
) -> Result<Vec<Entry<'s>>, &'n str> {
    let source = |(index, name): (usize, &&'n str)| {
        let renamed = || saved.get(index).filter(|old| !now.contains(old)).map(|_| index);
        saved.iter().position(|old| old == name).or_else(renamed).ok_or(*name)
    };
    let sources: Vec<_> = now.iter().enumerate().map(source).collect::<Result<_, _>>()?;
    let dropped = (0..saved.len()).filter(|it| !sources.contains(it));
    losses.extend(dropped.map(|it| sites.loss(LossKind::Value, owner, Some(saved[it]))));
    Ok(sources.iter().map(|&it| Entry::saved(values[it], owner).named(saved[it])).collect())
}
