//! Holds an SVG to its limits before anything is copied: a few lines of reuse can stand for gigabytes.

use std::collections::BTreeMap;

use roxmltree::{Document, Node, NodeId};

use crate::error::Result;
use crate::limits;

/// Counts the text with its entities filled in, as the XML parser is about to do.
pub fn check_entities(text: &str) -> Result<()> {
    let mut entities = Entities::default();
    for (at, keyword) in text.match_indices("<!ENTITY") {
        if let Some((name, value)) = declaration(&text[at + keyword.len()..]) {
            entities.values.entry(name).or_default().push(value);
        }
    }
    entities.count(text, &mut Vec::new())
}

/// Counts the drawing with all that its elements refer to copied in, as usvg is about to do.
pub fn check_elements(document: &Document) -> Result<()> {
    let ids = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    Elements { ids, bytes: 0 }.count(document.root_element(), &mut Vec::new())
}

/// The name and the value in ` name "value">…`.
fn declaration(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start().split_once([' ', '\t', '\r', '\n', '<'])?;
    let (quote, rest) = rest.trim_start().split_at_checked(1)?;
    matches!(quote, "\"" | "'").then(|| rest.split_once(quote))?.map(|(value, _)| (name, value))
}

#[derive(Default)]
struct Entities<'a> {
    /// Every value of a name counts, since one may be only a comment's.
    values: BTreeMap<&'a str, Vec<&'a str>>,
    bytes: usize,
}

impl<'a> Entities<'a> {
    fn count(&mut self, text: &'a str, within: &mut Vec<&'a str>) -> Result<()> {
        self.bytes += text.len().max(1);
        limits::SVG_BYTES.check(self.bytes)?;
        limits::SVG_DEPTH.check(within.len())?;
        for (name, _) in text.split('&').skip(1).filter_map(|rest| rest.split_once(';')) {
            if !within.contains(&name) {
                within.push(name);
                let values = self.values.get(name).cloned().unwrap_or_default();
                values.into_iter().try_for_each(|value| self.count(value, within))?;
                within.pop();
            }
        }
        Ok(())
    }
}

struct Elements<'a> {
    ids: BTreeMap<&'a str, Node<'a, 'a>>,
    bytes: usize,
}

impl<'a> Elements<'a> {
    fn count(&mut self, node: Node<'a, 'a>, within: &mut Vec<NodeId>) -> Result<()> {
        if within.contains(&node.id()) {
            return Ok(());
        }
        within.push(node.id());
        self.bytes +=
            "<g/>".len() + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        limits::SVG_BYTES.check(self.bytes)?;
        limits::SVG_DEPTH.check(within.len())?;
        let references = node.attributes().flat_map(|attribute| attribute.value().split('#').skip(1));
        let referred: Vec<_> = references
            .filter_map(|rest| self.ids.get(rest.split([')', '"', '\'']).next()?))
            .copied()
            .collect();
        node.children()
            .filter(Node::is_element)
            .chain(referred)
            .try_for_each(|inner| self.count(inner, within))?;
        within.pop();
        Ok(())
    }
}
