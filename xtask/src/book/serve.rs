//! Shows the files of a folder to browsers on this machine.
//!
//! A browser opens several connections at once and may leave some idle, so each has its own thread.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};

pub struct Server {
    listener: TcpListener,
    pub address: String,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind(("127.0.0.1", port))
            .map_err(|error| anyhow!("cannot use port {port}: {error}. Try --port 0"))?;
        Ok(Self { address: format!("http://{}/", listener.local_addr()?), listener })
    }

    /// Answers requests for as long as the process runs.
    pub fn serve(&self, folder: &Path) {
        std::thread::scope(|scope| {
            for stream in self.listener.incoming().flatten() {
                // A browser may hang up at any time, which is no fault of ours.
                scope.spawn(move || answer(&stream, folder).ok());
            }
        });
    }
}

/// Answers one request, after which the connection is closed.
fn answer(mut stream: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let Some(url) = head.first().and_then(|request| request.split(' ').nth(1)) else {
        return Ok(());
    };
    let found = file_of(folder, url)
        .and_then(|path| Some(("200 OK", media_type(&path), fs::read(path).ok()?)));
    let (status, kind, body) =
        found.unwrap_or(("404 Not Found", "text/plain", "The book has no such page.".into()));
    let fields =
        format!("Content-Type: {kind}\r\nContent-Length: {}\r\nConnection: close", body.len());
    stream.write_all(&[format!("HTTP/1.1 {status}\r\n{fields}\r\n\r\n").as_bytes(), &body].concat())
}

/// The file that a URL names, unless it would lie outside the folder.
pub fn file_of(folder: &Path, url: &str) -> Option<PathBuf> {
    let path = Path::new(url.split('?').next()?.strip_prefix('/')?);
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let path = is_inside.then(|| folder.join(path))?;
    Some(if path.is_dir() { path.join("index.html") } else { path })
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("csv") => "text/csv; charset=utf-8",
        _ => "application/octet-stream",
    }
}
