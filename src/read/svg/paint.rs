//! What an SVG file paints, as a region.

use roxmltree::{Document, ParsingOptions};
use tiny_skia::{PathBuilder, Transform};
use usvg::{FillRule, Group, MaskType, Node, Options, Paint, Path, Tree};

use super::css::{Boxes, Styled};
use super::region::Region;
use super::{backdrop, size};
use crate::draw::contour;
use crate::draw::svg::sealed_resolvers;
use crate::error::{Error, Result, error};
use crate::limits;
use crate::math::{Point, cubic_at, point};

/// Paint this faint is a hit area or a bounding box, not part of the drawing.
const INVISIBLE: f32 = 0.05;
/// A transform may depend on a box that depends on the transforms inside it. Each pass settles one level.
const MOST_PASSES: usize = 4;

/// One thing that a drawing paints.
struct Part {
    region: Region,
    is_black: bool,
}

pub fn region(text: &str, warn: &dyn Fn(Error)) -> Result<Region> {
    size::check_entities(text)?;
    let document = parse(text.trim_start())?;
    for (tag, advice) in [
        ("text", "convert it to outlines"),
        ("image", "trace it as a path"),
        ("foreignObject", "draw it with paths"),
        ("animate", "the drawing is read at rest"),
        ("animateMotion", "the drawing is read at rest"),
        ("animateTransform", "the drawing is read at rest"),
        ("set", "the drawing is read at rest"),
    ] {
        if document.descendants().any(|node| node.has_tag_name(tag)) {
            warn(error!("its <{tag}> is not part of the shape").help(advice));
        }
    }

    let tree = tree(&document, warn)?;
    let mut parts = Vec::new();
    Collector { points: 0 }.collect(tree.root(), Transform::identity(), &mut parts)?;
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let parts =
        backdrop::remove(parts.into_iter().map(|part| part.region).collect(), point(width, height), warn);
    let page = Region::of_polygons(
        vec![vec![Point::ORIGIN, point(width, 0.0), point(width, height), point(0.0, height)]],
        false,
    );
    let region = Region::Union(parts).clipped_by(page);
    if region.bounds().is_some() {
        Ok(region)
    } else {
        Err(error!("nothing is painted inside its viewBox")
            .help("a <symbol>, or anything in <defs>, is painted only by a <use>"))
    }
}

fn not_svg(cause: impl std::fmt::Display) -> Error {
    error!("this is not SVG that can be read: {cause}")
}

fn parse(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(not_svg)?;
    size::check_elements(&document)?;
    Ok(document)
}

fn tree(document: &Document, warn: &dyn Fn(Error)) -> Result<Tree> {
    let styled = Styled::new(document)?;
    let (mut boxes, mut passes) = (Boxes::default(), 1);
    loop {
        let plain = styled.to_plain_svg(&boxes)?;
        let tree = Tree::from_xmltree(&parse(&plain.text)?, &Options::default(), &sealed_resolvers())
            .map_err(not_svg)?;
        let measured = Boxes::measure(&tree, &plain.measured_ids);
        if measured == boxes || passes == MOST_PASSES {
            let unsettled = (measured != boxes).then(|| "transform-box".to_owned());
            for style in plain.skipped.into_iter().chain(unsettled) {
                let warning = error!("`{style}` is not understood, so the shape may differ from the drawing");
                warn(warning.help("save it as plain SVG, with its effects turned into paths"));
            }
            return Ok(tree);
        }
        (boxes, passes) = (measured, passes + 1);
    }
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
                shapes.retain(|shape| !hides_black || !shape.is_black);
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
        let is_black = fill.is_some_and(|fill| {
            matches!(fill.paint(), Paint::Color(color) if color.red.max(color.green).max(color.blue) < 3)
        });

        let mut regions = Vec::new();
        regions.extend(fill.map(|fill| Region::of_polygons(polygons, fill.rule() == FillRule::EvenOdd)));
        // Stroked as straight pieces: tiny-skia strokes cubics with maths that differs between CPUs.
        let pen = stroke.map(|stroke| tiny_skia::Stroke { dash: None, ..stroke.to_tiny_skia() });
        if let Some(outline) = pen.and_then(|pen| polyline(&lines)?.stroke(&pen, 100.0 / pen.width)) {
            regions.push(Region::of_polygons(self.polygons(&outline, transform)?, false));
        }
        Ok((!regions.is_empty()).then_some(Part { region: Region::Union(regions), is_black }))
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
