//! The attributes of a node.

use proc_macro2::{Ident, Span};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Token};

use super::cursor::Cursor;
use super::save;
use crate::report::{Result, fail, nearest};
use crate::suspicion::Suspicion;
use crate::syntax::Node;

#[derive(Default)]
pub struct Attributes {
    claims: Vec<Ident>,
    allowed: Vec<Suspicion>,
    restart: Option<Span>,
}

impl Attributes {
    pub fn parse(input: &mut Cursor) -> Result<Self> {
        let mut all = Self::default();
        for attribute in input.attributes()? {
            let (path, span) = (attribute.path(), attribute.bracket_token.span.join());
            if path.is_ident("claims") {
                all.claims.extend(claims(&attribute, span)?);
            } else if path.is_ident("allow") {
                all.allowed.extend(allowed(&attribute, span)?);
            } else if path.is_ident("save") {
                all.restart = Some(save::restart(&attribute)?);
            } else if path.is_ident("cfg") || path.is_ident("cfg_attr") {
                let message = "`#[cfg]` cannot stand on a node; write `if cfg!(…) { … } else { … }`, \
                               or put it on two versions of a subtree";
                return fail(span, message);
            } else if !path.is_ident("doc") {
                let message = "the only attributes of a node are `#[claims(…)]`, `#[allow(…)]` and \
                               `#[save(restart)]`";
                return fail(span, message);
            }
        }
        Ok(all)
    }

    pub fn add_to(self, node: &mut Node) {
        node.claims.extend(self.claims);
        node.allowed.extend(self.allowed);
        node.restart = self.restart.or(node.restart);
    }
}

fn claims(attribute: &Attribute, span: Span) -> Result<Punctuated<Ident, Token![,]>> {
    match attribute.parse_args_with(Punctuated::parse_terminated) {
        Ok(names) if !names.is_empty() => Ok(names),
        _ => fail(span, "expected the names of resources: `#[claims(legs, voice)]`"),
    }
}

fn allowed(attribute: &Attribute, span: Span) -> Result<Vec<Suspicion>> {
    let mut paths = Vec::new();
    let parsed = attribute.parse_nested_meta(|item| {
        match item.path.is_ident("reason") {
            true => drop(item.value()?.parse::<LitStr>()?),
            false => paths.push(item.path),
        }
        Ok(())
    });
    if parsed.is_err() || paths.is_empty() {
        return fail(span, "expected the names of warnings: `#[allow(never_runs)]`");
    }
    paths.iter().map(suspicion).collect()
}

fn suspicion(path: &syn::Path) -> Result<Suspicion> {
    let words = Vec::from_iter(path.segments.iter().map(|it| it.ident.to_string()));
    let (written, names) = (words.join("::"), Suspicion::ALL.iter().map(|it| it.name()));
    if let Some(known) = Suspicion::ALL.iter().find(|it| it.name() == written) {
        return Ok(*known);
    }
    let advice = match nearest(&written, names.clone()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!(
            "it has `{}`, and rustc's lints are allowed on the whole tree",
            Vec::from_iter(names).join("`, `")
        ),
    };
    let message = format!("`cargo bt check` has no warning `{written}`; {advice}");
    Err(syn::Error::new_spanned(path, message))
}
