//! The line of a `log` node. Under the runtime's `defmt` feature it is also written through defmt,
//! with its text interned and its values unformatted wherever that can be.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::LitStr;

use crate::code::Code;
use crate::code::scan::{split_commas, starts_with};
use crate::generate::id;
use crate::syntax::Node;

/// `result` is whether the child succeeded, for the line that follows it.
pub fn statement(node: &Node, text: &Code, result: Option<bool>) -> TokenStream {
    let status = result.map(|succeeded| if succeeded { "Success" } else { "Failure" });
    let report = |arguments: &dyn ToTokens| {
        let (node, status) = (id(node.id), status.map(|status| format_ident!("{status}")));
        let status = status.map_or(quote!(__bt::None), |it| quote!(__bt::Some(__bt::Status::#it)));
        quote!(__bt::log(__watch, #node, ::core::module_path!(), #status, ::core::format_args!(#arguments));)
    };
    let mut line = report(text);
    if let Some(format) = Format::of(text) {
        // Both outputs must see the same values, so these are evaluated first.
        let (values, variables) = (format.arguments.iter().map(|it| &it.value), format.variables());
        let (report, write) = (report(&format.over_variables()), format.defmt(status));
        line = quote! {
            __bt::if_defmt! {
                { match (#(&(#values),)*) { (#(#variables,)*) => { #report #write } } }
                { #line }
            }
        };
    }
    if text.may_leave() { quote!(__bt::evaluate(|| { #line });) } else { line }
}

#[derive(Clone)]
struct Format {
    string: LitStr,
    arguments: Vec<Argument>,
}

#[derive(Clone)]
struct Argument {
    name: Option<Ident>,
    value: TokenStream,
}

impl Format {
    fn of(text: &Code) -> Option<Self> {
        let parts = split_commas(&text.tokens);
        let (string, rest) = parts.split_first()?;
        let arguments = rest.iter().map(|part| match part {
            [TokenTree::Ident(name), rest @ ..]
                if starts_with(rest, "=") && !starts_with(rest, "==") =>
            {
                Argument { name: Some(name.clone()), value: rest[1..].iter().cloned().collect() }
            }
            _ => Argument { name: None, value: part.iter().cloned().collect() },
        });
        let string = syn::parse2(string.iter().cloned().collect()).ok()?;
        Some(Self { string, arguments: arguments.collect() })
    }

    fn variables(&self) -> Vec<Ident> {
        (0..self.arguments.len()).map(|index| format_ident!("__logged{index}")).collect()
    }

    fn over_variables(&self) -> TokenStream {
        let names = self.arguments.iter().map(|it| it.name.as_ref().map(|name| quote!(#name =)));
        let (string, variables) = (&self.string, self.variables());
        quote!(#string #(, #names *#variables)*)
    }

    fn defmt(&self, status: Option<&str>) -> TokenStream {
        let (mut string, values) = self.interned().unwrap_or_else(|| {
            let arguments = self.over_variables();
            (
                "{}".to_owned(),
                vec![quote!(defmt::Display2Format(&::core::format_args!(#arguments)))],
            )
        });
        string.extend(status.map(|status| format!(": {status}")));
        // defmt's macros name their crate `defmt`.
        quote!({
            use __bt::{ShownByCore as _, defmt};
            defmt::info!(#string #(, #values)*);
        })
    }

    /// The string and its values for defmt, unless a placeholder asks for more than `{}` or `{:?}`.
    fn interned(&self) -> Option<(String, Vec<TokenStream>)> {
        let (text, variables) = (self.string.value(), self.variables());
        let (mut string, mut values, mut rest) = (String::new(), Vec::new(), text.as_str());
        let mut positions = 0..;
        while let Some((before, after)) = rest.split_once('{') {
            string += before;
            if let Some(after) = after.strip_prefix('{') {
                (string, rest) = (string + "{{", after);
                continue;
            }
            let (placeholder, after) = after.split_once('}')?;
            let (name, method) = match placeholder.split_once(':') {
                None => (placeholder, quote!(__displayed)),
                Some((name, "?")) => (name, quote!(__debugged)),
                Some(_) => return None,
            };
            let named = || {
                self.arguments.iter().position(|it| it.name.as_ref().is_some_and(|it| it == name))
            };
            let index =
                if name.is_empty() { positions.next() } else { name.parse().ok().or_else(named) };
            let value = match index {
                Some(index) => variables.get(index)?.to_token_stream(),
                None => {
                    let mut captured = syn::parse_str::<Ident>(name).ok()?;
                    captured.set_span(self.string.span());
                    quote!(&#captured)
                }
            };
            values.push(quote!(__bt::Shown(#value).#method()));
            (string, rest) = (string + "{}", after);
        }
        Some((string + rest, values))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interned(text: &str) -> Option<(String, String)> {
        let tokens: Vec<_> = text.parse::<TokenStream>().unwrap().into_iter().collect();
        let (string, values) = Format::of(&Code::new(&tokens)?)?.interned()?;
        Some((string, quote!(#(#values);*).to_string().replace(' ', "").replace("__bt::Shown", "")))
    }

    #[test]
    fn each_placeholder_finds_its_value() {
        let (string, values) = interned(r#""{{a}} {} {b:?} {c} {0}", x == 1, b = y"#).unwrap();
        assert_eq!(string, "{{a}} {} {} {} {}");
        assert_eq!(
            values,
            "(__logged0).__displayed();(__logged1).__debugged();(&c).__displayed();(__logged0).__displayed()"
        );
    }

    #[test]
    fn anything_else_is_left_to_core() {
        for text in [r#""{:.1}", x"#, r#""{} {}", x"#, r#""{""#] {
            assert_eq!(interned(text), None, "{text}");
        }
    }
}
