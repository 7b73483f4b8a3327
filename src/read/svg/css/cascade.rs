//! Which declarations apply to an element, and in what order.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

use super::budget::Budget;
use super::selector::Selector;
use super::values;
use crate::read::css_syntax::{self, Declaration};

/// An element's values for each property, from the weakest to the strongest.
pub type Style = BTreeMap<String, Vec<String>>;

#[derive(Default)]
pub struct Sheet {
    rules: Vec<(Vec<Selector>, Vec<Declaration>)>,
    /// The heads of the rules that could not be read, and that may matter.
    pub skipped: BTreeSet<String>,
}

impl Sheet {
    pub fn of(document: &Document) -> Self {
        let mut sheet = Self::default();
        for node in document.descendants() {
            if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
                sheet.skipped.insert("<?xml-stylesheet?>".into());
            } else if node.has_tag_name("style") {
                let text: String =
                    node.children().filter(Node::is_text).filter_map(|text| text.text()).collect();
                sheet.add_for_media(
                    node.attribute("media").unwrap_or(""),
                    &css_syntax::without_comments(&text),
                    0,
                );
            }
        }
        sheet
    }

    /// The drawing is read as a screen in light mode shows it.
    fn add_for_media(&mut self, query: &str, text: &str, depth: usize) {
        const DEEPEST: usize = 4;
        match &*query.to_ascii_lowercase().replace(char::is_whitespace, "") {
            "" | "all" | "screen" | "onlyscreen" | "(prefers-color-scheme:light)" if depth < DEEPEST => {
                css_syntax::rules(text).into_iter().for_each(|(head, block)| self.add(head, block, depth));
            }
            "print" | "(prefers-color-scheme:dark)" => {}
            _ => drop(self.skipped.insert(format!("@media {}", query.trim()))),
        }
    }

    fn add(&mut self, head: &str, block: &str, depth: usize) {
        if let Some(query) = head.strip_prefix("@media") {
            return self.add_for_media(query, block, depth + 1);
        }
        if head.starts_with('@') {
            if !["keyframes", "@font-face", "@charset", "@namespace"].iter().any(|name| head.contains(name)) {
                self.skipped.insert(head.into());
            }
            return;
        }
        if css_syntax::rules(block).iter().any(|(_, nested)| !nested.is_empty()) {
            self.skipped.insert(format!("{head} {{ … {{ … }} }}"));
        }
        let declarations = declarations_that_matter(block);
        if !declarations.is_empty() {
            let selectors = css_syntax::split(head, |letter| letter == ',').into_iter().filter_map(|text| {
                let selector = Selector::parse(text);
                self.skipped.extend(selector.is_none().then(|| text.into()));
                selector
            });
            let selectors = selectors.collect();
            self.rules.push((selectors, declarations));
        }
    }

    pub fn style(&self, node: Node, budget: &Budget) -> Style {
        let inline =
            declarations_that_matter(&css_syntax::without_comments(node.attribute("style").unwrap_or("")));
        let matched =
            self.rules.iter().take_while(|_| budget.spend(1)).filter_map(|(selectors, declarations)| {
                let matching = selectors.iter().filter(|selector| selector.matches(node, budget));
                Some((matching.map(Selector::specificity).max()?, declarations))
            });
        let mut ranked: Vec<_> = matched
            .chain([([usize::MAX; 3], &inline)])
            .flat_map(|(specificity, declarations)| declarations.iter().map(move |each| (specificity, each)))
            // Each is copied, so it costs about its bytes.
            .take_while(|(_, each)| budget.spend(32 + each.name.len() + each.value.len()))
            .collect();
        ranked.sort_by_key(|&(specificity, declaration)| (declaration.is_important, specificity));

        let mut style = Style::new();
        let attributes = node.attributes().filter(|attribute| attribute.namespace().is_none());
        // These three are properties that have no attribute.
        let attributes = attributes.filter(|each| !["translate", "rotate", "scale"].contains(&each.name()));
        for attribute in attributes.filter(|attribute| values::is_property(node, attribute.name())) {
            style.insert(attribute.name().into(), vec![attribute.value().trim().into()]);
        }
        for (_, Declaration { name, value, .. }) in ranked {
            if name.starts_with("--") || values::is_property(node, name) {
                style.entry(name.clone()).or_default().push(value.clone());
            }
        }
        style
    }
}

fn declarations_that_matter(block: &str) -> Vec<Declaration> {
    let mut declarations = css_syntax::declarations(block);
    declarations.retain(|each| each.name.starts_with("--") || values::can_change_the_shape(&each.name));
    declarations
}
