//! The `Task` types in the files, each with suggested arguments for its `task` node.

use std::sync::Arc;

use serde::Serialize;

use super::workspace::File;

#[derive(Serialize)]
pub struct Task<'a> {
    name: &'a str,
    file: &'a str,
    doc: &'a str,
    arguments: String,
    lent: &'a [String],
}

pub fn find(files: &[Arc<File>]) -> Vec<Task<'_>> {
    let mut tasks = Vec::new();
    for file in files.iter().filter(|file| file.source.text.contains("Task")) {
        for task in &file.items().tasks {
            let name = &task.name;
            // Look in other files only if this one does not define the type.
            let is_here = file.items().types.contains_key(name);
            let others = files.iter().filter(|it| !is_here && it.source.text.contains(name));
            let near = || [file].into_iter().chain(others.clone()).map(|it| it.items());
            let defined = near().find_map(|items| items.types.get(name));
            let constructor = near().find_map(|items| items.constructors.get(name));
            let value = constructor.or(defined.map(|it| &it.literal)).unwrap_or(name);
            let doc = defined.map(|it| &it.doc).filter(|doc| !doc.is_empty()).unwrap_or(&task.doc);
            let arguments = [std::slice::from_ref(value), &task.lent_names].concat().join(", ");
            tasks.push(Task { name, file: &file.name, doc, arguments, lent: &task.lent_types });
        }
    }
    tasks
}
