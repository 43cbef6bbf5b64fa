//! Gathers errors, so that one run reports them all.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};

pub type Result<T> = syn::Result<T>;

pub fn fail<T>(span: Span, message: impl Display) -> Result<T> {
    Err(syn::Error::new(span, message))
}

/// More than this would bury the first, and take long to print.
const MAX_REPORTED: usize = 50;

/// Each with the `#[cfg]` under which it is one.
#[derive(Default)]
pub struct Errors(Vec<(syn::Error, TokenStream)>);

impl Errors {
    pub fn add(&mut self, span: Span, message: impl Display) {
        self.add_under(&TokenStream::new(), syn::Error::new(span, message));
    }

    pub fn add_under(&mut self, cfg: &TokenStream, error: syn::Error) {
        self.0.push((error, cfg.clone()));
    }

    /// The value, or `None` with its error noted.
    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add_under(&TokenStream::new(), error)).ok()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The `compile_error!` of the first.
    pub fn first(&self) -> TokenStream {
        self.0
            .iter()
            .flat_map(|(error, _)| error)
            .take(1)
            .map(syn::Error::into_compile_error)
            .collect()
    }

    #[cfg(feature = "source")]
    pub fn into_reported(self) -> impl Iterator<Item = syn::Error> {
        self.0.into_iter().take(MAX_REPORTED).map(|(error, _)| error)
    }

    pub fn into_tokens(self) -> TokenStream {
        let reported = self.0.into_iter().take(MAX_REPORTED);
        reported.flat_map(|(error, cfg)| [cfg, error.into_compile_error()]).collect()
    }
}

/// The candidate that `name` is probably a slip for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances = candidates.into_iter().map(|word| (strsim::osa_distance(name, word), word));
    let (distance, word) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= (name.len() / 3).max(1)).then_some(word)
}
