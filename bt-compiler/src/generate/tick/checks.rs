//! When a `guard`, a `priority` or a reactive node checks again, before what runs beneath it resumes.

use proc_macro2::TokenStream;
use quote::quote;

use super::body::Body;
use crate::generate::Generator;
use crate::generate::layout::{Form, Variant};
use crate::lower::{Region, Step};
use crate::nodes::Plan;

fn pattern<'a>(variants: impl Iterator<Item = Variant<'a>>) -> Option<TokenStream> {
    let paths: Vec<_> = variants.map(|variant| variant.path).collect();
    (!paths.is_empty()).then(|| quote!(#(#paths(..))|*))
}

impl<'a> Generator<'a> {
    /// A pattern for the states in which a halt may leave this step.
    pub fn lingering_states(&self, region: &Region<'_>, step: &'a Step<'a>) -> Option<TokenStream> {
        pattern(self.variants_under(region, step).into_iter().filter(Variant::may_linger))
    }
}

impl<'a> Body<'_, 'a> {
    fn variants(&self, under: &'a [Step<'a>], stopped: bool) -> impl Iterator<Item = Variant<'a>> {
        let under = if self.mode.resumes() { under } else { &[] };
        let variants =
            under.iter().flat_map(|step| self.generator.variants_under(self.region, step));
        variants.filter(move |it| matches!(it.form, Form::Stopped) == stopped)
    }

    /// A pattern for the states in which one of these steps is running, if this code can meet any.
    pub fn running_states(&self, under: &'a [Step<'a>]) -> Option<TokenStream> {
        pattern(self.variants(under, false))
    }

    /// As [`Self::running_states`], for those in which a probe has stopped. They call for a check only
    /// if [`resumes_late`].
    pub fn stopped_states(&self, under: &'a [Step<'a>]) -> Option<TokenStream> {
        pattern(self.variants(under, true))
    }

    /// An expression that says whether a step is to make its check before those `under` it resume.
    /// The check is skipped if a probe made it in this tick. Unless it is `hard`, it is also skipped
    /// while they are protected.
    pub fn check_is_due(&self, step: &Step<'_>, under: &'a [Step<'a>], hard: bool) -> TokenStream {
        let may_hold_a_stop = |step: &Step<'_>| {
            let leaves_tree = matches!(step.node.plan(), Plan::Call | Plan::Slot);
            step.probed && (leaves_tree || step.regions.iter().any(|it| it.probed))
        };
        let checked = self.variants(under, false).any(|variant| may_hold_a_stop(variant.step));
        let checked = checked.then(|| quote!(__bt::Mode::proceeding(__mode)));
        let excuses =
            checked.into_iter().chain(self.protection(step, quote!(*__st)).filter(|_| !hard));
        quote!(true #(&& !#excuses)*)
    }
}

/// An expression that says whether a winner goes on from a probe of an earlier tick.
pub fn resumes_late() -> TokenStream {
    quote!(__bt::Watch::resumes_late(&*__watch, __mode))
}
