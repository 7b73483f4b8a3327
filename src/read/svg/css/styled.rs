//! Writes an SVG again with its styles as plain attributes.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

use super::budget::Budget;
use super::cascade::{Sheet, Style};
use super::transform::{self, Boxes};
use super::values;
use crate::error::Result;
use crate::read::css_syntax;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// A document, and the style of each of its elements.
pub struct Styled<'a> {
    root: Node<'a, 'a>,
    styles: BTreeMap<u32, Style>,
    skipped_rules: BTreeSet<String>,
    /// A copy inherits these from its `<use>`, which is not followed.
    variables_of_uses: BTreeSet<String>,
    budget: Budget,
}

#[derive(Default)]
pub struct PlainSvg {
    pub text: String,
    /// What was not understood, as it was written.
    pub skipped: BTreeSet<String>,
    /// The elements whose transforms depend on their own boxes.
    pub measured_ids: BTreeSet<String>,
}

type Attributes<'a> = BTreeMap<&'a str, String>;

impl<'a> Styled<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        let (sheet, budget) = (Sheet::of(document), Budget::default());
        let (mut styles, mut variables_of_uses) = (BTreeMap::new(), BTreeSet::new());
        for node in document.descendants().filter(Node::is_element) {
            let style = sheet.style(node, &budget);
            budget.check()?;
            if node.has_tag_name("use") {
                variables_of_uses.extend(style.keys().filter(|name| name.starts_with("--")).cloned());
            }
            styles.insert(node.id().get(), style);
        }
        Ok(Self {
            root: document.root_element(),
            styles,
            skipped_rules: sheet.skipped,
            variables_of_uses,
            budget,
        })
    }

    pub fn to_plain_svg(&self, boxes: &Boxes) -> Result<PlainSvg> {
        let mut plain = PlainSvg { skipped: self.skipped_rules.clone(), ..PlainSvg::default() };
        self.write(self.root, boxes, &mut plain);
        self.budget.check().map(|()| plain)
    }

    fn write(&self, node: Node<'a, 'a>, boxes: &Boxes, plain: &mut PlainSvg) {
        let tag = node.tag_name().name();
        let is_drawn = node.tag_name().namespace().is_none_or(|namespace| namespace == SVG)
            && !["style", "text", "image", "filter", "marker", "metadata"].contains(&tag);
        let Some(style) = self.styles.get(&node.id().get()).filter(|_| is_drawn) else { return };

        let mut attributes = other_attributes(node, plain);
        for name in style.keys().filter(|name| !name.starts_with("--") && !values::is_transform(name)) {
            let value = self.strongest(node, name, plain, |value| values::plain(name, value));
            // A paint was meant to show, whatever its colour.
            let value = value.or_else(|| ["fill", "stroke"].contains(&&**name).then(|| "gray".into()));
            if value.as_ref().is_some_and(|value| values::is_broken_path(name, value)) {
                plain.skipped.insert("the end of a path's d".into());
            }
            attributes.insert(name, value.unwrap_or_default());
        }
        self.add_transform(node, boxes, &mut attributes, plain);

        plain.text += &format!("<{tag}");
        for (name, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
            plain.text += &format!(" {name}=\"{value}\"");
        }
        plain.text += ">";
        node.children().for_each(|child| self.write(child, boxes, plain));
        plain.text += &format!("</{tag}>");
    }

    fn add_transform(&self, node: Node, boxes: &Boxes, attributes: &mut Attributes, plain: &mut PlainSvg) {
        const IN_ORDER: [&str; 4] = ["translate", "rotate", "scale", "transform"];
        if IN_ORDER.iter().all(|name| self.values(node, name).is_empty()) {
            return;
        }
        let own_box = self.strongest(node, "transform-box", plain, |value| Some(value.to_ascii_lowercase()));
        let own_box = own_box.filter(|name| name != "view-box" && node != self.root).and_then(|name| {
            let id = attributes.entry("id").or_insert_with(|| format!("botctl-{}", node.id().get()));
            plain.measured_ids.insert(id.clone());
            let measured = boxes.get(id, &name);
            plain.skipped.extend(measured.is_none().then(|| format!("transform-box: {name}")));
            measured
        });
        let within = own_box.or_else(|| transform::view_box(node));
        let steps = IN_ORDER
            .map(|name| self.strongest(node, name, plain, |value| transform::plain(name, value, within)));
        let origin = self.strongest(node, "transform-origin", plain, |value| {
            let value = value.to_ascii_lowercase();
            match own_box {
                Some(own_box) => transform::origin(&value, own_box),
                None => value.parse::<svgtypes::TransformOrigin>().is_ok().then_some(value),
            }
        });
        attributes
            .insert("transform", steps.into_iter().flatten().collect::<Vec<_>>().join(" ").trim().into());
        attributes
            .extend(origin.or_else(|| transform::origin("0 0", own_box?)).map(|at| ("transform-origin", at)));
    }

    fn values(&self, node: Node, name: &str) -> &[String] {
        self.styles.get(&node.id().get()).and_then(|style| style.get(name)).map_or(&[], Vec::as_slice)
    }

    /// The strongest of a property's values that `read` understands. Stronger ones are noted as skipped.
    fn strongest(
        &self,
        node: Node,
        name: &str,
        plain: &mut PlainSvg,
        read: impl Fn(&str) -> Option<String>,
    ) -> Option<String> {
        self.values(node, name).iter().rev().find_map(|value| {
            let understood = self.with_variables(node, value, 0).and_then(|value| read(value.trim()));
            plain.skipped.extend(understood.is_none().then(|| format!("{name}: {value}")));
            understood
        })
    }

    /// A value with each `var()` filled in.
    fn with_variables(&self, node: Node, value: &str, depth: usize) -> Option<String> {
        const DEEPEST: usize = 16;
        let (mut filled, mut rest) = (String::new(), value);
        while let Some(at) = rest.find("var(") {
            let (arguments, after) = css_syntax::bracketed(&rest[at + "var".len()..])?;
            let (name, fallback) = arguments.split_once(',').map_or((arguments, None), |(a, b)| (a, Some(b)));
            let name = Some(name.trim()).filter(|name| !self.variables_of_uses.contains(*name))?;
            let mut owners = node.ancestors().take_while(|_| self.budget.spend(1));
            let declared = owners.find_map(|owner| Some((owner, &**self.values(owner, name).last()?)));
            let (owner, inner) = declared.or(fallback.map(|fallback| (node, fallback)))?;
            if depth == DEEPEST || !self.budget.spend(16 + inner.len()) {
                return None;
            }
            filled += &rest[..at];
            filled += &self.with_variables(owner, inner, depth + 1)?;
            rest = after;
        }
        Some(filled + rest)
    }
}

/// The attributes that CSS has no say in.
fn other_attributes<'a>(node: Node<'a, 'a>, plain: &mut PlainSvg) -> Attributes<'a> {
    let mut attributes = Attributes::new();
    attributes.extend(node.attribute((XLINK, "href")).map(|link| ("href", link.into())));
    for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
        if attribute.name() != "style" && !values::is_property(node, attribute.name()) {
            attributes.insert(attribute.name(), attribute.value().into());
        }
    }
    if let Some(link) =
        attributes.get("href").filter(|link| node.has_tag_name("use") && !link.starts_with('#'))
    {
        plain.skipped.insert(format!("<use href=\"{link}\">"));
    }
    if node.parent_element().is_none() {
        attributes.insert("xmlns", SVG.into());
        // The page is the viewBox, without the margins that a size of other proportions would add.
        let is_fitted = |fit: &str| !fit.contains("none") && !fit.contains("slice");
        if node.has_attribute("viewBox") && node.attribute("preserveAspectRatio").is_none_or(is_fitted) {
            attributes.retain(|name, _| !["width", "height"].contains(name));
        }
    }
    attributes
}
