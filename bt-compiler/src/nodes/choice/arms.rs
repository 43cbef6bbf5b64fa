//! The enum that says which child of a choice is running, and to which `__inner` refers.

use super::super::prelude::*;

/// The narrowest type for the index of one of a step's children, or for their number.
pub fn index_type(generator: &Generator<'_>, step: &Step<'_>) -> TokenStream {
    generator.count_type(&Amount::Fixed(step.node.children.len() as u64))
}

pub struct Arms<'g, 'a> {
    generator: &'g Generator<'a>,
    region: &'a Region<'a>,
}

impl<'g, 'a> Arms<'g, 'a> {
    pub fn of(generator: &'g Generator<'a>, step: &'a Step<'a>) -> Self {
        Self { generator, region: &step.regions[0] }
    }

    /// Code that leaves by `if_none` unless `__pick` is a child, and then an expression for the state
    /// in which that child is about to start.
    pub fn chosen(&self, if_none: TokenStream) -> (TokenStream, TokenStream) {
        let chosen = self.generator.chosen_arms(self.region);
        let (count, indices) = (chosen.len(), 0..chosen.len());
        (
            quote!(let __bt::Some(__child @ ..#count) = __pick else { #if_none };),
            quote!(match __child { #(#indices => #chosen,)* _ => __bt::State::idle() }),
        )
    }

    /// Puts that state where `place` refers to.
    pub fn choose(&self, place: TokenStream, if_none: TokenStream) -> TokenStream {
        let (check, chosen) = self.chosen(if_none);
        let store = store(place, chosen);
        quote!(#check #store)
    }

    /// An expression for the index of the running child.
    pub fn running(&self) -> TokenStream {
        let paths = self.generator.arm_variants(self.region).map(|variant| variant.path);
        let indices = 0..self.region.body.regions.len();
        quote!(match *__inner { #(#paths(..) => #indices,)* _ => 0 })
    }
}
