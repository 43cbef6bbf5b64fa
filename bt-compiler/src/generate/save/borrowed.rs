//! Finds references in a saved type. rustc would blame the whole macro, and name no mend.

use syn::{Expr, ExprLit, GenericArgument, Lit, PathArguments, Type, TypeReference};

/// A reference that certainly cannot be read back. Users can give one to a type of their own a
/// `Deserialize`, and their own containers may do anything.
pub fn within(ty: &Type) -> Option<&TypeReference> {
    match ty {
        Type::Reference(reference) => match &*reference.elem {
            Type::Slice(_) => Some(reference),
            Type::Path(target) if target.path.is_ident("str") => Some(reference),
            _ => None,
        },
        Type::Group(inner) => within(&inner.elem),
        Type::Tuple(tuple) => tuple.elems.iter().find_map(within),
        Type::Array(array) => match &array.len {
            Expr::Lit(ExprLit { lit: Lit::Int(len), .. }) if len.base10_digits() != "0" => {
                within(&array.elem)
            }
            _ => None,
        },
        Type::Path(path) => {
            let last =
                path.path.segments.last().filter(|it| it.ident == "Option" || it.ident == "Vec")?;
            let PathArguments::AngleBracketed(list) = &last.arguments else { return None };
            if let GenericArgument::Type(item) = list.args.first()? { within(item) } else { None }
        }
        _ => None,
    }
}
