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

    /// An expression for the state in which the child `__pick` is about to start.
    pub fn chosen(&self, if_none: TokenStream) -> TokenStream {
        let chosen = self.generator.chosen_arms(self.region);
        let indices = 0..chosen.len();
        quote!(match __pick { #(__bt::Some(#indices) => #chosen,)* _ => { #if_none } })
    }

    /// An expression for the index of the running child.
    pub fn running(&self) -> TokenStream {
        let paths = self.generator.arm_variants(self.region).map(|variant| variant.path);
        let indices = 0..self.region.body.regions.len();
        quote!(match *__inner { #(#paths(..) => #indices,)* _ => 0 })
    }
}
