//! What one file says about tasks: their `impl`s, their types and their constructors.

use std::collections::HashMap;

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{
    Attribute, Expr, ExprLit, Fields, FnArg, GenericArgument, ImplItem, ItemEnum, ItemImpl,
    ItemStruct, Lit, Pat, PathArguments, Type,
};

use super::sentence::first_sentence;

/// Brackets nested deeper than this are emptied, so that `syn` cannot overflow the stack.
const MAX_BRACKETS: usize = 64;

#[derive(Default)]
pub struct Items {
    pub tasks: Vec<TaskImpl>,
    pub types: HashMap<String, Definition>,
    /// A call of `new`, by the name of its type.
    pub constructors: HashMap<String, String>,
}

pub struct TaskImpl {
    pub name: String,
    pub doc: String,
    pub lent_types: Vec<String>,
    pub lent_names: Vec<String>,
}

pub struct Definition {
    pub doc: String,
    /// An expression that makes one, with a placeholder name for each field's value.
    pub literal: String,
}

impl Items {
    /// Empty if the text is not valid Rust.
    pub fn of(text: &str) -> Self {
        let mut items = Self::default();
        let tokens = text.parse().ok().map(|tokens| shallow(tokens, MAX_BRACKETS));
        if let Some(Ok(file)) = tokens.map(syn::parse2) {
            items.visit_file(&file);
        }
        items
    }

    fn add_task(&mut self, name: String, item: &ItemImpl, context: &Type) {
        let is_generic = |name: &String| item.generics.type_params().any(|it| it.ident == name);
        if is_generic(&name) {
            return;
        }
        let types: Vec<&Type> = match context {
            Type::Tuple(tuple) => tuple.elems.iter().collect(),
            Type::Path(_) if type_name(context).as_ref().is_some_and(is_generic) => Vec::new(),
            _ => vec![context],
        };
        let patterns = match parameters(item, "tick").as_deref() {
            Some([Pat::Tuple(tuple)]) => tuple.elems.iter().collect(),
            Some(patterns) => patterns.to_vec(),
            None => Vec::new(),
        };
        let lent_name = |(index, lent): (usize, &&Type)| {
            let pattern = patterns.get(index).filter(|_| patterns.len() == types.len());
            pattern.and_then(|it| bound_name(it)).unwrap_or_else(|| name_for(lent))
        };
        self.tasks.push(TaskImpl {
            name,
            doc: doc(&item.attrs),
            lent_types: types
                .iter()
                .map(|it| it.span().source_text().unwrap_or_default())
                .collect(),
            lent_names: types.iter().enumerate().map(lent_name).collect(),
        });
    }
}

impl Visit<'_> for Items {
    fn visit_item_impl(&mut self, item: &ItemImpl) {
        match (type_name(&item.self_ty), task_context(item), parameters(item, "new")) {
            (Some(name), Some(context), _) => self.add_task(name, item, context),
            (Some(name), None, Some(patterns)) if item.trait_.is_none() => {
                let names = patterns.iter().map(|it| bound_name(it).unwrap_or("value".into()));
                let call = format!("{name}::new({})", list(names));
                self.constructors.insert(name, call);
            }
            _ => {}
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_item_struct(&mut self, item: &ItemStruct) {
        let literal = format!("{}{}", item.ident, fields(&item.fields));
        self.types.insert(item.ident.to_string(), Definition { doc: doc(&item.attrs), literal });
    }

    fn visit_item_enum(&mut self, item: &ItemEnum) {
        let variant =
            item.variants.first().map(|it| format!("::{}{}", it.ident, fields(&it.fields)));
        let literal = format!("{}{}", item.ident, variant.unwrap_or_default());
        self.types.insert(item.ident.to_string(), Definition { doc: doc(&item.attrs), literal });
    }
}

fn shallow(tokens: TokenStream, depth: usize) -> TokenStream {
    let cut = |token| match token {
        TokenTree::Group(group) => {
            let inside = depth.checked_sub(1).map(|depth| shallow(group.stream(), depth));
            let mut cut = Group::new(group.delimiter(), inside.unwrap_or_default());
            cut.set_span(group.span());
            cut.into()
        }
        other => other,
    };
    tokens.into_iter().map(cut).collect()
}

fn task_context(item: &ItemImpl) -> Option<&Type> {
    let last = item.trait_.as_ref()?.0.segments.last().filter(|it| it.ident == "Task")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let GenericArgument::Type(context) = arguments.args.first()? else { return None };
    Some(context)
}

/// The parameters of the function with this name, without `self`.
fn parameters<'a>(item: &'a ItemImpl, name: &str) -> Option<Vec<&'a Pat>> {
    let signature = item.items.iter().find_map(|item| match item {
        ImplItem::Fn(function) if function.sig.ident == name => Some(&function.sig),
        _ => None,
    })?;
    let pattern = |input: &'a FnArg| match input {
        FnArg::Typed(typed) => Some(&*typed.pat),
        FnArg::Receiver(_) => None,
    };
    Some(signature.inputs.iter().filter_map(pattern).collect())
}

fn fields(fields: &Fields) -> String {
    match fields {
        Fields::Named(_) => {
            let names = fields.iter().flat_map(|it| &it.ident).map(ToString::to_string);
            format!(" {{ {} }}", list(names))
        }
        Fields::Unnamed(_) => format!("({})", list(fields.iter().map(|it| name_for(&it.ty)))),
        Fields::Unit => String::new(),
    }
}

fn list(names: impl Iterator<Item = String>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

fn bound_name(pattern: &Pat) -> Option<String> {
    let Pat::Ident(pattern) = pattern else { return None };
    Some(pattern.ident.to_string().trim_start_matches('_').to_owned())
}

fn type_name(of: &Type) -> Option<String> {
    let Type::Path(path) = of else { return None };
    path.path.segments.last().map(|last| last.ident.to_string())
}

/// What a variable of this type might be called.
fn name_for(of: &Type) -> String {
    if let Type::Reference(reference) = of {
        return name_for(&reference.elem);
    }
    let name = type_name(of).filter(|name| name.starts_with(char::is_uppercase));
    name.map_or("value".into(), |name| heck::AsSnakeCase(name).to_string())
}

fn doc(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    };
    let lines = attributes.iter().filter(|it| it.path().is_ident("doc")).filter_map(line);
    first_sentence(&lines.collect::<Vec<_>>().join("\n"))
}
