//! Drives headless Chromium.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use image::RgbaImage;

use serde_json::Value;

use super::{Sandbox, images, repo};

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

/// Serves the sandbox on loopback, calls a function of `tests/browser/players.js` in a page there, and gives its result.
pub fn call(sandbox: &Sandbox, function: &str, arguments: &Value) -> Value {
    let script = format!(
        "import {{ report, {function} }} from '/browser/players.js'; report(() => {function}({arguments}))"
    );
    sandbox.write(
        "call.html",
        format!("<!doctype html><meta charset=utf-8><body><script type=module>{script}</script>"),
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/call.html", listener.local_addr().unwrap());
    let (root, (results, result)) = (sandbox.path(""), mpsc::channel());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let (root, results) = (root.clone(), results.clone());
            thread::spawn(move || serve(&stream, &root, &results));
        }
    });
    let mut browser = chromium(sandbox)
        .args(["--enable-unsafe-swiftshader", "--remote-debugging-port=0", &url])
        .spawn()
        .unwrap();
    let posted = result.recv_timeout(Duration::from_secs(180));
    browser.kill().unwrap();
    browser.wait().unwrap();
    let mut posted: Value = serde_json::from_slice(&posted.expect("the page reports")).unwrap();
    assert!(posted["error"].is_null(), "{}", posted["error"]);
    posted["result"].take()
}

fn serve(mut stream: &TcpStream, root: &Path, results: &mpsc::Sender<Vec<u8>>) -> Option<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split(' ').nth(1)?.trim_start_matches('/');
    if let Some(length) = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")) {
        let mut body = vec![0; length.parse().ok()?];
        reader.read_exact(&mut body).ok()?;
        return results.send(body).ok();
    }
    let file = if path.starts_with("browser/") { repo("tests").join(path) } else { root.join(path) };
    let kind = match file.extension().and_then(|extension| extension.to_str()) {
        Some("js" | "mjs") => "text/javascript",
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let (status, body) = fs::read(file).map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
    write!(stream, "HTTP/1.0 {status}\r\nContent-Type: {kind}\r\n\r\n").ok()?;
    stream.write_all(&body).ok()
}

/// Decodes what `canvas.toDataURL()` gives.
pub fn picture(data_url: &Value) -> RgbaImage {
    use base64::prelude::{BASE64_STANDARD, Engine};
    images::decode(&BASE64_STANDARD.decode(data_url.as_str().unwrap().split_once(',').unwrap().1).unwrap())
}
