//! A tree's header, settings and blackboard.

use super::page::Page;
use crate::draft::model::{Draft, Entry, List};

impl Page {
    /// From the present place, without its comments.
    pub fn tree(&mut self, draft: &Draft) {
        let has_settings = !draft.settings.is_empty() || draft.blackboard.is_some();
        let whole = |page: &mut Self| {
            page.require(!has_settings);
            page.signature(draft);
            page.part(" ", &draft.bounds, "");
            page.push(" ");
            page.braces(&draft.body, &draft.body.items, false);
        };
        if self.is_trying() {
            return whole(self);
        } else if self.try_line(0, whole) {
            return;
        }
        if !self.try_line(" {".len(), |page| page.signature(draft)) {
            self.signature(draft);
        }
        if draft.bounds.is_empty() || self.try_line(2, |page| page.part(" ", &draft.bounds, "")) {
            self.push(" ");
        } else {
            self.new_line();
            self.code(&draft.bounds);
            self.new_line();
        }
        if !has_settings {
            return self.braces(&draft.body, &draft.body.items, false);
        }
        self.push("{");
        self.indented(&draft.body.closing, true, |page| {
            page.settings(draft);
            page.push(if draft.body.items.is_empty() { "" } else { "\n" });
            page.nodes(&draft.body.items, false);
        });
        self.push("}");
    }

    fn signature(&mut self, draft: &Draft) {
        self.part("", &draft.prefix, " ");
        self.push("tree ");
        self.part("", &draft.name, "");
        self.part("", &draft.generics, "");
        self.push("(");
        self.entries(&draft.parameters, "");
        self.push(")");
    }

    fn settings(&mut self, draft: &Draft) {
        for (index, setting) in draft.settings.iter().enumerate() {
            self.item(&setting.notes, index > 0, |page| page.entry(setting, ";"));
        }
        let Some(blackboard) = &draft.blackboard else { return };
        let write = |page: &mut Self| {
            page.push("blackboard {");
            page.entries(&blackboard.fields, " ");
            page.push("}");
        };
        self.item(&blackboard.notes, !draft.settings.is_empty(), |page| {
            if !page.try_line(0, write) {
                write(page);
            }
        });
    }

    fn entries(&mut self, list: &List<Entry>, padding: &str) {
        if self.is_trying() {
            self.in_line(list, &list.items, padding, |page, entry| {
                page.require(entry.notes.are_empty());
                page.entry(entry, "");
            });
        } else if !list.items.is_empty() || !list.closing.is_empty() {
            self.indented(&list.closing, !list.items.is_empty(), |page| {
                for (index, entry) in list.items.iter().enumerate() {
                    page.item(&entry.notes, index > 0, |page| page.entry(entry, ","));
                }
            });
        }
    }

    fn entry(&mut self, entry: &Entry, separator: &str) {
        self.part("", &entry.name, "");
        self.part(": ", &entry.r#type, "");
        self.part(" = ", &entry.value, "");
        self.push(separator);
    }
}
