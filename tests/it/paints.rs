//! Gradients, shading and the colours of rings.

use botctl::{Paint, Time};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use proptest::prelude::*;

use crate::support::images::{assert_alike, decode, difference};
use crate::support::{Sandbox, animate, browser, ms, seeded};

fn painted(color: &str) -> image::RgbaImage {
    decode(
        &animate(&format!("skin.color = '{color}'\noutput.size = 316\n[[block]]"))
            .picture(Time::ZERO)
            .to_png(),
    )
}

#[test]
#[ignore = "needs Chromium"]
fn a_gradient_is_what_css_paints_in_the_bodys_box() {
    let gradients = [
        "linear-gradient(#f00, #00f)",
        "Linear-Gradient( 0.3turn , #f00 20% 40%, rgb(0 200 0), #fff, #00f 130% )",
        "linear-gradient(to top left, #f00 -30%, #ff0 60%, #00f)",
        "radial-gradient(#f00, #00f)",
        "radial-gradient(circle at 30% top, #f00, #ff0 40%, #00f)",
        "radial-gradient(closest-side at 70% 30%, #ff0, #00f)",
    ];
    let cells = gradients.map(|css| format!("<div style='background:{css}'></div>"));
    let sandbox = Sandbox::with(&[("page.html", &browser::grid_page(&cells, 6, 200))]);
    let page = browser::screenshot(&sandbox, "page.html", [1200, 200], &[]);
    for (index, css) in gradients.into_iter().enumerate() {
        let (ours, theirs) = (painted(css), browser::grid_cell(&page, index, 200));
        for (x, y) in [(100, 100), (30, 100), (60, 50), (100, 180), (150, 150), (60, 160)] {
            let (a, b) = (ours.get_pixel(x + 58, y + 58).0, theirs.get_pixel(x, y).0);
            assert!(a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 6), "{css} at {x}, {y}: {a:?} {b:?}");
        }
    }
}

#[test]
fn flat_colours_and_gradients_glide_into_each_other_and_round_a_loop() {
    let animation = animate(
        "output = { size = 48, loop = true }
        block = [{ color = 'red', duration = 0.2 }, { color = 'linear-gradient(yellow, black)', duration = 0.2 },
            { color = 'radial-gradient(white, blue)', duration = 0.6 }, { color = 'linear-gradient(90deg, green, pink)', duration = 1 }]",
    );
    let pictures = Vec::from_iter((0..=1000).map(|step| decode(&animation.picture(ms(2 * step)).to_png())));
    // A glide starts with 2.2% of its way in 2 ms, and the body is a third of the picture.
    let largest = pictures.windows(2).map(|pair| difference(&pair[0], &pair[1]).0).fold(0.0, f64::max);
    assert!(largest < 0.022 * 255.0 / 3.0, "{largest}");
    assert!([190, 480, 750].iter().all(|&step| difference(&pictures[0], &pictures[step]).0 > 15.0));
}

#[test]
fn dots_take_the_gradient_and_a_flat_colour_replaces_it() {
    let sandbox = Sandbox::new();
    let dots =
        decode(&sandbox.stdout("still --state thinking --size 316 --color linear-gradient(#f00,#00f) -o -"));
    let [top, bottom] = [150, 166].map(|y| dots.get_pixel(102, y).0);
    assert!(top[0] > top[2] + 60 && bottom[2] > bottom[0] + 60, "{top:?} {bottom:?}");
    assert!(sandbox.sample("--skin aurora --at 0")[0]["gradients"].is_array());
    assert!(sandbox.sample("--skin aurora --color red --at 0")[0]["gradients"].is_null());
    let shaded = decode(&sandbox.stdout("still --color blue --shading --size 316 -o -"));
    assert!(shaded.get_pixel(110, 110)[1] > shaded.get_pixel(210, 220)[1] + 50);
}

#[test]
fn rings_take_the_bodys_colour_or_a_list() {
    let colors = |options: &str| {
        Sandbox::new().sample(&format!("--state orbit --at 1.5 --color #123456 {options}"))[0]["arcs"][1]["colors"].to_string()
    };
    assert_eq!(colors("--rings body"), r##"["#123456","#123456","#123456"]"##);
    assert_eq!(colors("--rings #100,#200,rgb(3,0,0)"), r##"["#220000","#030000","#110000"]"##);
    assert_eq!(colors("--rings Rainbow"), colors(""));
}

#[test]
fn a_gif_of_a_gradient_has_no_bands() {
    let sandbox = Sandbox::new();
    for skin in ["aurora", "plum"] {
        let options = format!("--skin {skin} --size 200 --background white --loop");
        let gif = decode(&sandbox.stdout(&format!("render {options} --fps 2 --format gif -o -")));
        assert_alike(&gif, &sandbox.sequence(&format!("{options} --at 0"))[0], skin);
        let steps = (125..150).map(|y| {
            (0..3)
                .map(|channel| gif.get_pixel(90, y)[channel].abs_diff(gif.get_pixel(90, y + 1)[channel]))
                .max()
        });
        assert!(steps.clone().all(|step| step <= Some(6)), "{skin}: {:?}", steps.max());
    }
}

#[test]
fn a_gif_has_no_bands_while_gradients_glide() {
    let block = |(from, to)| {
        format!("[[block]]\nduration = 0.5\ncolor = 'background: linear-gradient({from}, {to});'\n")
    };
    let montage = String::from_iter(
        [("red", "blue"), ("yellow", "green"), ("white", "purple"), ("pink", "black")].map(block),
    );
    let (sandbox, options) =
        (Sandbox::with(&[("m.toml", &montage)]), "m.toml --size 200 --background white --loop");
    let gif =
        GifDecoder::new(std::io::Cursor::new(sandbox.stdout(&format!("render {options} --format gif -o -"))))
            .unwrap();
    let (shown, meant) =
        (gif.into_frames().collect_frames().unwrap(), sandbox.sequence(&format!("{options} --fps 25")));
    assert_eq!(shown.len(), meant.len());
    let worst = shown
        .iter()
        .zip(&meant)
        .map(|(shown, meant)| difference(shown.buffer(), meant).0)
        .fold(0.0, f64::max);
    assert!(worst < 0.25, "{worst}");
}

#[test]
fn what_is_not_a_gradient_is_explained() {
    let sandbox = Sandbox::new();
    for (color, phrase) in [
        ("conic-gradient(red,blue)", "not supported"),
        ("linear-gradient(red)", "two colours"),
        ("linear-gradient(red,transparent)", "opaque"),
        ("linear-gradient(45,red,blue)", "not a direction"),
    ] {
        sandbox.refuses(&format!("still --color {color}"), &[phrase]);
    }
    sandbox.refuses("still --rings red,body", &["a list of colours"]);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_gradient_that_is_read_can_be_drawn_and_read_again(
        text in "(linear|radial)-gradient\\(((to|at|left|top|circle|closest-side|-?[0-9]{1,3}(%|deg)|0) ){0,4},?((red|#123|000)( -?[0-9]{1,3}%){0,2},){0,4}\\)",
    ) {
        if let Ok(paint) = text.parse::<Paint>() {
            prop_assert_eq!(painted(&text).get_pixel(120, 190)[3], 255);
            prop_assert_eq!(paint.to_string().parse::<Paint>().unwrap().to_string(), paint.to_string());
        }
    }
}
