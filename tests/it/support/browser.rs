//! Drives headless Chromium.

use std::process::{Command, Stdio};

use image::RgbaImage;

use super::{Sandbox, images};

fn chromium(sandbox: &Sandbox) -> Command {
    let mut command = Command::new("chromium");
    command.args(["--headless", "--no-first-run", "--hide-scrollbars", "--disable-quic", "--disable-sync"]);
    command.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--force-color-profile=srgb",
    ]);
    command.arg(format!("--user-data-dir={}", sandbox.path("profile").display()));
    // Chromium will not start as root, as in a container, with its sandbox on.
    if Command::new("id").arg("-u").output().is_ok_and(|user| user.stdout == b"0\n") {
        command.arg("--no-sandbox");
    }
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The top left of a page in the sandbox, on transparency. It is drawn large and averaged down, to
/// leave out most of Chromium's own error along edges.
pub fn screenshot(sandbox: &Sandbox, page: &str, [width, height]: [u32; 2], flags: &[&str]) -> RgbaImage {
    const WINDOW_FRAME: u32 = 200;
    const ZOOM: u32 = 2;
    let mut command = chromium(sandbox);
    command.arg(format!("--force-device-scale-factor={ZOOM}")).arg("--default-background-color=00000000");
    command.args(flags).arg(format!("--window-size={},{}", width.max(500), height + WINDOW_FRAME));
    command.arg(format!("--screenshot={}", sandbox.path("screenshot.png").display()));
    let status = command.arg(format!("file://{}", sandbox.path(page).display())).status();
    assert!(status.expect("chromium is on PATH").success());
    image::imageops::crop_imm(
        &images::shrink(&images::decode(&sandbox.read("screenshot.png")), ZOOM),
        0,
        0,
        width,
        height,
    )
    .to_image()
}

/// A page that lays `cells` out in rows of `columns`, each `side` pixels square.
pub fn grid_page(cells: &[String], columns: u32, side: u32) -> String {
    let style = format!("margin:0;display:grid;grid:auto-flow {side}px/repeat({columns},{side}px)");
    format!("<!doctype html><meta charset=utf-8><body style='{style}'>{}", cells.concat())
}

pub fn grid_cell(page: &RgbaImage, index: usize, side: u32) -> RgbaImage {
    let (index, columns) = (index as u32, page.width() / side);
    image::imageops::crop_imm(page, index % columns * side, index / columns * side, side, side).to_image()
}
