//! The properties that can change a shape, and their values as usvg spells them.

use roxmltree::Node;
use svgtypes::{FuncIRI, Length, PathParser};

use super::paint;
use crate::read::css_syntax;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Paint,
    Length,
    /// A length that is a property only of the basic shapes.
    Geometry,
    Path,
    Link,
    Keyword(&'static [&'static str]),
    Word,
    /// These are put together by `transform`.
    Transform,
    /// Changes what is painted in a way that is not followed.
    Unsupported,
}

fn kind(name: &str) -> Option<Kind> {
    Some(match name {
        "fill" | "stroke" | "color" | "stop-color" => Kind::Paint,
        "stroke-width" | "stroke-miterlimit" | "opacity" | "fill-opacity" | "stroke-opacity"
        | "stop-opacity" => Kind::Length,
        "x" | "y" | "width" | "height" | "cx" | "cy" | "r" | "rx" | "ry" => Kind::Geometry,
        "d" => Kind::Path,
        "clip-path" | "mask" => Kind::Link,
        "fill-rule" | "clip-rule" => Kind::Keyword(&["nonzero", "evenodd"]),
        "stroke-linecap" => Kind::Keyword(&["butt", "round", "square"]),
        "stroke-linejoin" => Kind::Keyword(&["miter", "miter-clip", "round", "bevel"]),
        "visibility" => Kind::Keyword(&["visible", "hidden", "collapse"]),
        "mask-type" => Kind::Keyword(&["luminance", "alpha"]),
        "display" | "overflow" | "font-size" => Kind::Word,
        "transform" | "transform-origin" | "transform-box" | "translate" | "rotate" | "scale" => {
            Kind::Transform
        }
        "filter" | "marker" | "marker-start" | "marker-mid" | "marker-end" | "vector-effect" | "clip"
        | "all" | "mask-image" | "offset-path" | "zoom" | "perspective" | "animation" | "animation-name"
        | "border-radius" | "-webkit-transform" | "-webkit-clip-path" | "-webkit-mask"
        | "-webkit-mask-image" => Kind::Unsupported,
        _ => return None,
    })
}

pub fn can_change_the_shape(name: &str) -> bool {
    kind(name).is_some()
}

pub fn is_transform(name: &str) -> bool {
    kind(name) == Some(Kind::Transform)
}

pub fn is_property(node: Node, name: &str) -> bool {
    match kind(name) {
        Some(Kind::Geometry) => ["rect", "circle", "ellipse"].contains(&node.tag_name().name()),
        Some(Kind::Path) => node.has_tag_name("path"),
        kind => kind.is_some(),
    }
}

/// `None` if it is not understood, and empty if it needs no attribute.
pub fn plain(name: &str, value: &str) -> Option<String> {
    let (kind, lower) = (kind(name)?, value.to_ascii_lowercase());
    match (kind, &*lower) {
        (_, "" | "unset" | "revert") | (Kind::Geometry, "auto") | (Kind::Path, "none") => Some(String::new()),
        (Kind::Unsupported, "none" | "auto" | "normal" | "initial" | "0") => Some(String::new()),
        (Kind::Unsupported | Kind::Transform, _) => None,
        (_, "initial") => initial(name).map(String::from),
        (_, "inherit") | (Kind::Link, "none") => Some(lower),
        (Kind::Paint, _) => paint::plain(name, value),
        (Kind::Length | Kind::Geometry, _) => lower.parse::<Length>().is_ok().then_some(lower),
        (Kind::Path, _) => {
            let quoted = css_syntax::call(value).map(|(_, data, _)| data.trim().trim_matches(['"', '\'']));
            Some(quoted.unwrap_or(value).into())
        }
        (Kind::Link, _) => link(value),
        (Kind::Keyword(words), word) => words.contains(&word).then_some(lower),
        (Kind::Word, _) => (!lower.contains('(')).then_some(lower),
    }
}

/// A path is drawn as far as it can be read, so its value stays even if this is true.
pub fn is_broken_path(name: &str, value: &str) -> bool {
    name == "d" && PathParser::from(value).any(|segment| segment.is_err())
}

fn initial(name: &str) -> Option<&'static str> {
    Some(match (name, kind(name)?) {
        ("fill" | "color" | "stop-color", _) => "black",
        ("stroke", _) | (_, Kind::Link) => "none",
        ("stroke-miterlimit", _) => "4",
        (_, Kind::Length) => "1",
        (_, Kind::Keyword(words)) => words.first()?,
        _ => "",
    })
}

fn link(value: &str) -> Option<String> {
    FuncIRI::from_str(value).is_ok().then(|| value.into())
}
