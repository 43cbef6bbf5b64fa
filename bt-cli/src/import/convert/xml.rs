//! Reads one file into elements, with their places and comments.

use std::io::Read;
use std::mem::take;
use std::path::Path;

use xml::common::{Position, TextPosition};
use xml::reader::{Error, ErrorKind, ParserConfig, XmlEvent};

use super::report::{Place, Remark, Report, quoted};

const MAX_BYTES: usize = 8 << 20;
const MAX_DEPTH: usize = 100;
const MAX_ATTRIBUTES: usize = 200;

/// What a root may hold.
pub const PARTS: [&str; 3] = ["BehaviorTree", "TreeNodesModel", "include"];

pub struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
    /// Those between it and the element before.
    pub comments: Vec<String>,
    /// Those after its last child.
    pub closing_comments: Vec<String>,
    pub place: Place,
}

impl Element {
    /// The file's `<root>`. `None` if the file is some other XML, or has a mistake.
    pub fn read(path: &Path, source: impl Read, report: &mut Report) -> Option<Self> {
        let (start, mut bytes) = (Place::start_of(path), Vec::new());
        let size = source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        let (place, cause) = match (size, parse(&start, &bytes)) {
            (Err(error), _) => (start, error.to_string()),
            (_, Ok(None)) => return None,
            (Ok(size), _) if size > MAX_BYTES => {
                (start, format!("it is over {} MiB", MAX_BYTES >> 20))
            }
            (_, Ok(root)) => return root,
            _ if bytes.trim_ascii().is_empty() => return None,
            (_, Err(mistake)) => mistake,
        };
        report.error(&place, format!("this file is left out: {cause}"));
        None
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(it, _)| it == name).map(|(_, value)| value.as_str())
    }

    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |it| it.name == name)
    }

    /// The warning for text between its children, which means nothing in a tree.
    pub fn stray_text(&self) -> Option<String> {
        (!self.text.trim().is_empty())
            .then(|| format!("The text {} is left out.", quoted(&self.text)))
    }

    /// Itself and all beneath it, in the order of the file.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|child| child.visit(visit));
    }

    fn new(name: String, place: Place) -> Self {
        Self {
            name,
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            comments: Vec::new(),
            closing_comments: Vec::new(),
            place,
        }
    }
}

fn parse(start: &Place, bytes: &[u8]) -> Result<Option<Element>, Remark> {
    let at = |it: TextPosition| Place { line: it.row + 1, column: it.column + 1, ..start.clone() };
    let config = ParserConfig::new().ignore_comments(false).cdata_to_characters(true);
    let config = config.allow_multiple_root_elements(false).max_attributes(MAX_ATTRIBUTES);
    let mut reader = config.create_reader(bytes);
    // The first stands for the document, and is the root if a tree has none around it.
    let mut open = vec![Element::new("root".into(), start.clone())];
    let (mut comments, mut entities) = (Vec::new(), None);
    loop {
        let event = reader.next().map_err(|error| {
            let position = match error.kind() {
                ErrorKind::Syntax(_) => error.position(),
                // The others come with no position.
                _ => end_of(&bytes[..bytes.len() - reader.source().len()]),
            };
            (at(position), explain(&error))
        })?;
        let place = at(reader.position());
        match event {
            XmlEvent::StartElement { name, attributes, .. } => {
                let name = name.local_name;
                if open.len() == 1 && name != "root" && name != "BehaviorTree" {
                    return Ok(None);
                } else if let Some(place) = entities.take() {
                    // Their expansions would get around the limit on size.
                    return Err((place, "it declares entities; write them out".into()));
                } else if open.len() > MAX_DEPTH {
                    return Err((place, format!("its elements nest more than {MAX_DEPTH} deep")));
                }
                let attributes = attributes
                    .into_iter()
                    .map(|it| (it.name.borrow().to_repr(), it.value))
                    .collect();
                let comments = take(&mut comments);
                open.push(Element { attributes, comments, ..Element::new(name, place) });
            }
            XmlEvent::EndElement { .. } => {
                let mut element = open.pop().expect("the reader matches the tags");
                element.closing_comments = take(&mut comments);
                innermost(&mut open).children.push(element);
            }
            XmlEvent::Doctype { syntax } if syntax.contains("<!ENTITY") => entities = Some(place),
            XmlEvent::Comment(text) => comments.push(text),
            XmlEvent::Characters(text) => innermost(&mut open).text.push_str(&text),
            XmlEvent::EndDocument => break,
            _ => {}
        }
    }
    let mut document = open.swap_remove(0);
    let mut root = document.children.pop_if(|it| it.name == "root").unwrap_or(document);
    root.closing_comments.append(&mut comments);
    Ok(Some(root).filter(|root| root.children.iter().any(|it| PARTS.contains(&&*it.name))))
}

fn innermost(open: &mut [Element]) -> &mut Element {
    open.last_mut().expect("the document stays open")
}

fn end_of(read: &[u8]) -> TextPosition {
    let lines = read.split(|byte| *byte == b'\n');
    let column = lines.clone().next_back().map_or(0, |it| it.len().saturating_sub(1));
    TextPosition { row: lines.count() as u64 - 1, column: column as u64 }
}

fn explain(error: &Error) -> String {
    match error.kind() {
        ErrorKind::Syntax(cause) if cause.contains('&') || cause.contains("'<'") => {
            format!("{cause}; XML writes `&&` as `&amp;&amp;`, and `<` in a value as `&lt;`")
        }
        ErrorKind::Syntax(cause) if cause.contains("parser's configuration") => {
            format!("an element has more than {MAX_ATTRIBUTES} attributes, or an endless name")
        }
        ErrorKind::Syntax(cause) if cause.contains("encoding") => {
            format!("{cause}; save the file as UTF-8")
        }
        ErrorKind::Syntax(cause) => cause.replace('\n', ". "),
        ErrorKind::Io(cause) => cause.to_string(),
        ErrorKind::Utf8(_) => "this is not UTF-8; save the file as UTF-8".into(),
        _ => "it ends too soon".into(),
    }
}
