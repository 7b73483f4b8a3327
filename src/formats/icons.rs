//! Favicons, and the set of icons that a site needs.

use image::ExtendedColorType;
use image::codecs::ico::{IcoEncoder, IcoFrame};

use crate::animation::FrameSequence;
use crate::color::{Rgb, Rgba};
use crate::draw::scene::{Figure, Scene};
use crate::draw::{Canvas, Picture, Size, pixels, svg};
use crate::engine::catalog::OFF_WHITE;
use crate::engine::{Frame, contrasting, is_lost_on};
use crate::error::{Error, Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Svg,
    /// With this one size, or else the usual three.
    Ico(Option<Size>),
    Png(Size),
    Apple,
    Maskable,
    WebManifest,
}

pub const ICON_SET: [(&str, Icon); 7] = [
    ("favicon.svg", Icon::Svg),
    ("favicon.ico", Icon::Ico(None)),
    ("apple-touch-icon.png", Icon::Apple),
    ("icon-192.png", Icon::Png(Size::square::<192>())),
    ("icon-512.png", Icon::Png(Size::square::<512>())),
    ("icon-maskable-512.png", Icon::Maskable),
    ("site.webmanifest", Icon::WebManifest),
];

/// The colours of the tab strip and of the active tab in a browser's light and dark themes.
const LIGHT_TAB: [Rgb; 2] = [Rgb::hex(0xf1f3f4), Rgb::hex(0xffffff)];
const DARK_TAB: [Rgb; 2] = [Rgb::hex(0x202124), Rgb::hex(0x3c3c3c)];
/// A launcher may crop a maskable icon to a circle of this share of its side.
const MASKABLE_SAFE_ZONE: f64 = 0.8;

/// A browser installs a site only if its manifest has a name, a start and a display mode.
const WEB_MANIFEST: &str = r#"{
  "name": "Avatar",
  "start_url": ".",
  "display": "standalone",
  "icons": [
    { "src": "icon-192.png", "type": "image/png", "sizes": "192x192" },
    { "src": "icon-512.png", "type": "image/png", "sizes": "512x512" },
    { "src": "icon-maskable-512.png", "type": "image/png", "sizes": "512x512", "purpose": "maskable" }
  ]
}
"#;

/// Draws the one frame of a sequence as icons.
pub struct IconArtist {
    pub frame: Frame,
    canvas: Canvas,
    paper_is_chosen: bool,
}

impl IconArtist {
    /// Unless the view was chosen, it widens to hold whatever the state draws.
    pub fn new(sequence: &FrameSequence, view_is_chosen: bool, warn: impl Fn(Error)) -> Self {
        let animation = sequence.compile_and_warn(|warning| {
            if view_is_chosen {
                warn(warning)
            }
        });
        let (frame, mut canvas) = (animation.frame(sequence.schedule.time(0)), animation.canvas);
        if !view_is_chosen {
            let reach = Figure::new(&frame).reach();
            canvas.half_width = canvas.half_width.max(reach.x.max(reach.y).ceil());
        }
        Self { frame, canvas, paper_is_chosen: sequence.skin().paper.is_some() }
    }

    pub fn draw(&self, icon: Icon) -> Result<Vec<u8>> {
        let png = |canvas| self.paint(canvas).to_png();
        Ok(match icon {
            Icon::Svg => self.svg().into_bytes(),
            Icon::Ico(size) => self.ico(size).map_err(|cause| error!("cannot make the ICO file: {cause}"))?,
            Icon::Png(size) => png(Canvas { size, ..self.canvas }),
            Icon::Apple => png(self.tile(Size::square::<180>(), self.canvas.half_width * 1.25)),
            Icon::Maskable => {
                let radius = Figure::new(&self.frame).radius().max(self.canvas.half_width);
                png(self.tile(Size::square::<512>(), (radius + 1.0) / MASKABLE_SAFE_ZONE))
            }
            Icon::WebManifest => WEB_MANIFEST.into(),
        })
    }

    fn paint(&self, canvas: Canvas) -> Picture {
        pixels::paint(&Scene::new(canvas, vec![Figure::new(&self.frame)]))
    }

    /// Whether a tab of this theme would hide the body.
    fn is_lost_on_tab(&self, tab: [Rgb; 2]) -> bool {
        self.canvas.background.opaque().is_none()
            && tab.iter().any(|&ground| is_lost_on(self.frame.color, ground))
    }

    /// Swaps the body's colour in a scheme that would hide it, and the paper if that then hides the eyes.
    fn svg(&self) -> String {
        let [light, dark] = [LIGHT_TAB, DARK_TAB]
            .map(|tab| if self.is_lost_on_tab(tab) { contrasting(tab[0]) } else { self.frame.color });
        let paper_on = |body| {
            let paper = self.frame.paper.filter(|_| self.paper_is_chosen)?;
            Some(if body != self.frame.color && is_lost_on(paper, body) { contrasting(body) } else { paper })
        };
        let figure = Figure::new(&Frame { color: light, paper: paper_on(light), ..self.frame.clone() });
        // Where a page loses the mask, holes are painted in the colour that stands out on the body.
        let eyes_on = |body| paper_on(body).unwrap_or_else(|| contrasting(body));
        let swaps = [(light, dark), (eyes_on(light), eyes_on(dark))];
        let swaps: Vec<_> = swaps.into_iter().filter(|(light, dark)| light != dark).collect();
        svg::write_with_dark_scheme(&Scene::new(self.canvas, vec![figure]), &swaps)
    }

    /// An ICO cannot follow the scheme, so a body that either would hide gets a thin rim.
    fn ico(&self, only: Option<Size>) -> image::ImageResult<Vec<u8>> {
        let needs_rim = self.is_lost_on_tab(LIGHT_TAB) || self.is_lost_on_tab(DARK_TAB);
        let frame = |size: Size| {
            let side = f64::from(size.width().min(size.height()).max(2));
            let picture = if needs_rim {
                let half_width = self.canvas.half_width * side / (side - 1.5);
                with_rim(
                    &self.paint(Canvas { size, half_width, ..self.canvas }),
                    contrasting(self.frame.color),
                )
            } else {
                self.paint(Canvas { size, ..self.canvas })
            };
            IcoFrame::with_encoded(
                picture.to_rgba_png(),
                size.width(),
                size.height(),
                ExtendedColorType::Rgba8,
            )
        };
        let sizes = only
            .map_or(vec![Size::square::<16>(), Size::square::<32>(), Size::square::<48>()], |size| {
                vec![size]
            });
        let mut ico = Vec::new();
        IcoEncoder::new(&mut ico)
            .encode_images(&sizes.into_iter().map(frame).collect::<Result<Vec<_>, _>>()?)?;
        Ok(ico)
    }

    /// An opaque canvas, for systems that would fill transparency with black.
    fn tile(&self, size: Size, half_width: f64) -> Canvas {
        let plain =
            if is_lost_on(self.frame.color, OFF_WHITE) { contrasting(self.frame.color) } else { OFF_WHITE };
        Canvas { size, half_width, background: self.canvas.background.opaque().unwrap_or(plain).into() }
    }
}

/// Lays the picture over its own silhouette, grown by a pixel.
fn with_rim(picture: &Picture, rim: Rgb) -> Picture {
    let (pixels, side) = (picture.to_rgba(), picture.width() as usize);
    let (pixels, _) = pixels.as_chunks::<4>();
    let rimmed = (0..pixels.len()).map(|at| {
        let (x, y) = (at % side, at / side);
        let beside = [
            (x > 0).then(|| at - 1),
            (x + 1 < side).then_some(at + 1),
            (y > 0).then(|| at - side),
            Some(at + side),
            Some(at),
        ];
        let alpha =
            beside.into_iter().flatten().filter_map(|near| pixels.get(near)).map(|pixel| pixel[3]).max();
        let [red, green, blue] = rim.0;
        pixels::composite(Rgba(pixels[at]), Rgba([red, green, blue, alpha.unwrap_or(0)]))
    });
    Picture::from_pixels(picture.width(), rimmed)
}
