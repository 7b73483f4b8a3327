//! Codex pets, read back by the image crate's own WebP decoder.

use botctl::{Animation, Format, Settings};
use image::RgbaImage;
use image::imageops::crop_imm;

use crate::support::Sandbox;
use crate::support::images::{decode, difference};

const FRAMES: [u32; 9] = [6, 8, 8, 4, 5, 8, 6, 6, 6];

fn cell(sheet: &RgbaImage, row: u32, column: u32) -> RgbaImage {
    crop_imm(sheet, 192 * column, 208 * row, 192, 208).to_image()
}

#[test]
fn a_pet_meets_every_rule_in_any_skin() {
    let sandbox = Sandbox::new();
    for skin in ["", "--skin star", "--skin stencil", "--name ada"] {
        sandbox.run(&format!("render --format pet {skin} -o pets/blobby/"));
        assert_eq!(sandbox.files("pets/blobby"), ["pet.json", "spritesheet.webp"]);
        let description = sandbox.json("pets/blobby/pet.json");
        assert!(description["id"] == "blobby" && description["spritesheetPath"] == "spritesheet.webp");
        assert!(description["displayName"].is_string() && description["description"].is_string());

        let image = image::load_from_memory(&sandbox.read("pets/blobby/spritesheet.webp")).unwrap();
        assert!(image.color().has_alpha());
        let sheet = image.to_rgba8();
        assert_eq!(sheet.dimensions(), (1536, 1872));
        assert!(sheet.pixels().all(|pixel| pixel[3] > 0 || pixel.0 == [0; 4]));
        for (row, column) in (0..9).flat_map(|row| (0..8).map(move |column| (row, column))) {
            let own = cell(&sheet, row, column);
            let seen = Vec::from_iter(
                own.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| (x, y)),
            );
            let is_used = column < FRAMES[row as usize];
            assert!(if is_used { seen.len() > 4000 } else { seen.is_empty() }, "{skin} {row} {column}");
            assert!(
                seen.iter().all(|&(x, y)| x % 191 > 0 && y % 207 > 0),
                "{skin} {row} {column} is cut off"
            );
            assert!(
                !is_used || column == 0 || own != cell(&sheet, row, column - 1),
                "{skin} {row} {column} stands still"
            );
        }
    }
}

#[test]
fn a_set_replaces_the_rows_that_it_names() {
    let sandbox = Sandbox::with(&[
        ("m.toml", "skin = 'mint'\nblock = { label = 'Waving', state = 'egg', duration = 0.7 }"),
        ("mine/pet.json", "{}"),
    ]);
    sandbox.run("render m.toml --format pet --view stage -o own/");
    sandbox.run("render --skin mint --format pet --view stage -o usual/");
    let [own, usual] = ["own", "usual"].map(|pet| decode(&sandbox.read(&format!("{pet}/spritesheet.webp"))));
    assert!((0..9).all(|row| (cell(&own, row, 1) == cell(&usual, row, 1)) == (row != 3)));
    let still = decode(&sandbox.stdout("still m.toml --size 192x208 --loop --at 0.28 -o -"));
    assert_eq!(difference(&cell(&own, 3, 2), &still), (0.0, 0.0));

    let settings = Settings::default().with("view", "stage").unwrap();
    let (animation, options) = Animation::load(sandbox.path("m.toml"), Format::PET, &settings).unwrap();
    assert!(
        Vec::from_iter(animation.encode_files(Format::PET, &options, "own").unwrap().files)
            == sandbox.contents("own")
    );

    sandbox.refuses("render --format pet --to 1 -o p/", &["fixes its frames"]);
    sandbox.refuses("render --state idle,egg --format pet -o p/", &["`egg`", "waving"]);
    sandbox.refuses("render --format pet --size 64 -o p/", &["192x208"]);
    sandbox.refuses("render --format pet -o p.webp", &["folder"]);
    sandbox.refuses("render --format pet -o mine/", &["pet.json", "--force"]);
}
