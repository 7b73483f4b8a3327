//! What an SVG file paints, as a region.

use roxmltree::ParsingOptions;
use tiny_skia::{PathBuilder, Transform};
use usvg::{FillRule, Group, MaskType, Node, Options, Paint, Path, Tree};

use super::backdrop::{self, Part};
use super::region::Region;
use super::svg_size;
use crate::draw::contour;
use crate::draw::svg::sealed_resolvers;
use crate::error::{Error, Result, error};
use crate::input::limits;
use crate::math::{Point, cubic_at, point};

/// Paint this faint is a hit area or a bounding box, not part of the drawing.
const INVISIBLE: f32 = 0.05;

pub fn region(text: &str, warn: &dyn Fn(Error)) -> Result<Region> {
    let not_svg = |cause: &dyn std::fmt::Display| error!("this is not SVG that can be read: {cause}");
    svg_size::check_entities(text)?;
    let text = with_plain_strokes(text);
    let document = roxmltree::Document::parse_with_options(
        text.trim_start(),
        ParsingOptions { allow_dtd: true, ..Default::default() },
    );
    let document = document.map_err(|cause| not_svg(&cause))?;
    svg_size::check_elements(&document)?;
    for (tag, advice) in [("text", "convert it to outlines"), ("image", "trace it as a path")] {
        if document.descendants().any(|node| node.has_tag_name(tag)) {
            warn(error!("its <{tag}> is not part of the shape").help(advice));
        }
    }

    // Arrowheads are no part of a body, and each would be copied once for every corner.
    let options = Options { style_sheet: Some("*{marker:none!important}".into()), ..Options::default() };
    let tree =
        Tree::from_xmltree(&document, &options, &sealed_resolvers()).map_err(|cause| not_svg(&cause))?;
    let mut parts = Vec::new();
    Collector { points: 0 }.collect(tree.root(), Transform::identity(), &mut parts)?;
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    backdrop::remove(&mut parts, point(width, height), warn);
    let page = Region::of_polygons(
        vec![vec![Point::ORIGIN, point(width, 0.0), point(width, height), point(0.0, height)]],
        false,
    );
    let region = Region::Union(parts.into_iter().map(|part| part.region).collect()).clipped_by(page);
    if region.bounds().is_some() {
        Ok(region)
    } else {
        Err(error!("nothing is painted inside its viewBox")
            .help("a <symbol>, or anything in <defs>, is painted only by a <use>"))
    }
}

/// usvg drops a stroke whose colour is a function that it does not know, and any colour will do here.
fn with_plain_strokes(text: &str) -> String {
    let simplify = |rest: &str| {
        let value = rest.strip_prefix([':', '='])?.trim_start_matches([' ', '"', '\'']);
        let end = value.find([';', '"', '\'', '}']).filter(|_| {
            ["var(", "color(", "oklch(", "oklab(", "lch(", "lab("].iter().any(|name| value.starts_with(name))
        })?;
        Some(format!("{}gray{}", &rest[..rest.len() - value.len()], &value[end..]))
    };
    text.split("stroke")
        .map(|rest| simplify(rest).unwrap_or_else(|| rest.into()))
        .collect::<Vec<_>>()
        .join("stroke")
}

struct Collector {
    points: usize,
}

impl Collector {
    /// Each visible path, clipped by the groups round it. A mask clips to whatever in it is not black.
    fn collect(&mut self, group: &Group, outer: Transform, parts: &mut Vec<Part>) -> Result<()> {
        let (transform, first) = (outer.pre_concat(group.transform()), parts.len());
        for node in group.children().iter().filter(|_| group.opacity().get() > INVISIBLE) {
            match node {
                Node::Group(inner) => self.collect(inner, transform, parts)?,
                Node::Path(path) if path.is_visible() => parts.extend(self.part(path, transform)?),
                _ => {}
            }
        }
        let clip = group.clip_path().map(|clip| (clip.root(), transform.pre_concat(clip.transform()), false));
        let mask = group.mask().map(|mask| (mask.root(), transform, mask.kind() == MaskType::Luminance));
        for (root, transform, hides_black) in clip.into_iter().chain(mask) {
            for part in &mut parts[first..] {
                let mut shapes = Vec::new();
                self.collect(root, transform, &mut shapes)?;
                shapes.retain(|shape| !hides_black || shape.fill != Some(0));
                let region = std::mem::replace(&mut part.region, Region::Union(Vec::new()));
                part.region =
                    region.clipped_by(Region::Union(shapes.into_iter().map(|shape| shape.region).collect()));
            }
        }
        Ok(())
    }

    fn part(&mut self, path: &Path, transform: Transform) -> Result<Option<Part>> {
        let fill = path.fill().filter(|fill| fill.opacity().get() > INVISIBLE);
        let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > INVISIBLE);
        let lines = self.polygons(path.data(), Transform::identity())?;
        let polygons = self.polygons(path.data(), transform)?;
        let lightness = fill.map(|fill| {
            if let Paint::Color(color) = fill.paint() {
                color.red / 3 + color.green / 3 + color.blue / 3
            } else {
                128
            }
        });

        let mut regions = Vec::new();
        regions.extend(fill.map(|fill| Region::of_polygons(polygons, fill.rule() == FillRule::EvenOdd)));
        // Stroked as straight pieces: tiny-skia strokes cubics with maths that differs between CPUs.
        let pen = stroke.map(|stroke| tiny_skia::Stroke { dash: None, ..stroke.to_tiny_skia() });
        if let Some(outline) = pen.and_then(|pen| polyline(&lines)?.stroke(&pen, 100.0 / pen.width)) {
            regions.push(Region::of_polygons(self.polygons(&outline, transform)?, false));
        }
        Ok((!regions.is_empty()).then_some(Part { region: Region::Union(regions), fill: lightness }))
    }

    /// A closed subpath ends on its first point.
    fn polygons(&mut self, path: &tiny_skia::Path, transform: Transform) -> Result<Vec<Vec<Point>>> {
        const STEPS_A_CURVE: u32 = 16;
        let mut polygons = Vec::new();
        for cubics in path.clone().transform(transform).iter().flat_map(contour::of_path) {
            let mut polygon = vec![cubics[0][0]];
            for cubic in cubics {
                let steps = if cubic == contour::line(cubic[0], cubic[3]) { 1 } else { STEPS_A_CURVE };
                polygon.extend(
                    (1..steps)
                        .map(|step| cubic_at(cubic, f64::from(step) / f64::from(steps)))
                        .chain([cubic[3]]),
                );
                self.points += steps as usize;
                limits::SHAPE_POINTS.check(self.points / 2)?;
            }
            polygons.push(polygon);
        }
        Ok(polygons)
    }
}

fn polyline(lines: &[Vec<Point>]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        path.move_to(line[0].x as f32, line[0].y as f32);
        line[1..].iter().for_each(|p| path.line_to(p.x as f32, p.y as f32));
        if line.first() == line.last() {
            path.close();
        }
    }
    path.finish()
}
