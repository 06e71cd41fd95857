//! The whole task, with downloads from a server that each test starts on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use anyhow::Result;
use hotelling_io::{Image, ImageFormat};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::data::{Originals, Photo, Weather};
use super::{Options, run_in};

/// Answers one request with `status`, promising all of `body` but sending `sent` bytes of it.
fn serve(status: &'static str, body: &[u8], sent: usize) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n", body.len());
    let reply = [head.as_bytes(), &body[..sent]].concat();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().is_ok_and(String::is_empty));
        let _ = stream.write_all(&reply);
    });
    url
}

fn serve_whole(body: &[u8]) -> String {
    serve("200 OK", body, body.len())
}

/// The stand-in's days in the archive's JSON, with a dry day marked as the archive marks it.
fn weather_reply() -> Value {
    let days = Weather::stand_in().unwrap().days;
    let timestamps: Vec<String> =
        (1..=days.rows()).map(|day| format!("2024-01-{day:02}T00:00+00:00")).collect();
    let mut reply = json!({ "timestamps": timestamps, "features": [{}] });
    let names = ["tlmin", "tlmax", "tl_mittel", "rr", "so_h", "rf_mittel", "p_mittel", "vv_mittel"];
    for (j, name) in names.into_iter().enumerate() {
        let value = |day: &[f64]| if name == "rr" && day[j] == 0.0 { -1.0 } else { day[j] };
        *series(&mut reply, name) = days.iter_rows().map(value).collect();
    }
    reply
}

fn series<'a>(reply: &'a mut Value, name: &str) -> &'a mut Value {
    &mut reply["features"][0]["properties"]["parameters"][name]["data"]
}

/// A photograph that thins to two patches and a remainder. Red is x and green is y, modulo 251.
fn photo_file(format: ImageFormat) -> Vec<u8> {
    let (width, height) = (530, 270);
    let pixel = |index: usize| [(index % width % 251) as u8, (index / width % 251) as u8, 0];
    let bytes = (0..width * height).flat_map(pixel).collect();
    Image::from_bytes(width, height, bytes).unwrap().encode(format).unwrap()
}

fn weather_at(url: String) -> Originals {
    Originals { weather: url, photo: String::new() }
}

fn nowhere() -> Originals {
    weather_at(String::new())
}

fn message<T: std::fmt::Debug>(result: Result<T>) -> String {
    format!("{:#}", result.unwrap_err())
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

#[test]
fn downloaded_weather_is_read_with_dry_days_as_zero_and_kept() {
    let cache = tempdir().unwrap();
    let originals = weather_at(serve_whole(weather_reply().to_string().as_bytes()));
    let expected = Weather::stand_in().unwrap().days;
    assert_eq!(originals.weather(cache.path()).unwrap().days, expected);
    assert_eq!(nowhere().weather(cache.path()).unwrap().days, expected);
}

#[test]
fn a_bad_reply_is_an_error_that_names_its_cause_and_is_not_kept() {
    let changed = |change: fn(&mut Value)| {
        let mut reply = weather_reply();
        change(&mut reply);
        serve_whole(reply.to_string().as_bytes())
    };
    let whole = weather_reply().to_string().into_bytes();
    let cases = [
        (serve("503 Service Unavailable", b"later", 5), "503"),
        (serve("200 OK", &whole, 1000), "curl: (18)"),
        (serve_whole(&whole[..1000]), "EOF while parsing"),
        (serve_whole(b"{}"), "no timestamps"),
        (changed(|reply| series(reply, "so_h")[16] = Value::Null), "so_h is null on 2024-01-17"),
        (changed(|reply| *series(reply, "rr") = json!([0.0])), "rr has 1 values for 365 days"),
        (changed(|reply| *series(reply, "tlmax") = Value::Null), "no tlmax"),
    ];
    for (url, cause) in cases {
        let cache = tempdir().unwrap();
        let message = message(weather_at(url.clone()).weather(cache.path()));
        assert!(message.contains(cause) && message.contains(&url), "{message}");
        assert!(is_empty(cache.path()), "{cause}");
    }
}

#[test]
fn a_photograph_that_breaks_off_in_transit_or_is_no_image_is_not_kept() {
    let jpeg = photo_file(ImageFormat::Jpeg);
    let half = jpeg.len() / 2;
    for photo in [serve("200 OK", &jpeg, half), serve_whole(b"<html>")] {
        let cache = tempdir().unwrap();
        let result = Originals { photo, ..nowhere() }.photo(cache.path());
        assert!(message(result.map(|_| ())).contains("cannot download"));
        assert!(is_empty(cache.path()));
    }
}

#[test]
fn the_photograph_keeps_every_fourth_pixel_of_whole_patches() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("photo.png");
    fs::write(&path, photo_file(ImageFormat::Png)).unwrap();
    let image = Photo::original(&path).unwrap().image;
    assert_eq!((image.width(), image.height()), (128, 64));
    assert_eq!(image.bytes()[3 * (5 * 128 + 7)..][..2], [28, 20]);
}

#[test]
fn other_data_than_the_papers_is_drawn_under_target_and_then_fails() {
    let (docs, target) = (tempdir().unwrap(), tempdir().unwrap());
    let originals = Originals {
        weather: serve_whole(weather_reply().to_string().as_bytes()),
        photo: serve_whole(&photo_file(ImageFormat::Jpeg)),
    };
    let options =
        Options { download: true, name: Some("temperatures".into()), ..Options::default() };
    let message = message(run_in(&options, docs.path(), target.path(), &originals));
    for difference in ["Days: 365, not 366", "170.127, not 130.9", "Patches: 2, not 234"] {
        assert!(message.contains(difference), "{message}");
    }
    assert!(
        !message.contains("81%") && !message.contains("The four") && !message.contains("loads on"),
        "{message}"
    );
    let figure = fs::read_to_string(target.path().join("figures/temperatures.svg")).unwrap();
    assert!(figure.contains("krems-2024.json") && !figure.contains("stand-in"));
    assert!(is_empty(docs.path()));
}

/// A copy of the two files of the docs that hold numbers, and the path of the page.
fn copy_of_the_docs() -> (TempDir, PathBuf) {
    let copy = tempdir().unwrap();
    fs::create_dir(copy.path().join("figures")).unwrap();
    for file in ["reproduction.md", "figures/boston-table.csv"] {
        fs::copy(crate::root().join("docs").join(file), copy.path().join(file)).unwrap();
    }
    let page = copy.path().join("reproduction.md");
    (copy, page)
}

#[test]
fn the_check_passes_on_the_docs_and_fails_once_a_digit_changes() {
    let (docs, page) = copy_of_the_docs();
    let options = Options { check: true, ..Options::default() };
    let check = || run_in(&options, docs.path(), docs.path(), &nowhere());
    check().unwrap();

    // Computed with numpy.
    let text = fs::read_to_string(&page).unwrap();
    for value in
        ["170.127", "7.850", "69.06%", "2.4753", "3.309e-3", "16.35%", "12.42%", "10.41%", "93.48%"]
    {
        assert!(text.contains(value), "{value}");
    }
    assert!(!text.contains("DIFFERS"));

    fs::write(&page, text.replace("170.127", "170.128")).unwrap();
    let message = message(check());
    assert!(message.contains("stale") && message.contains("170.127"), "{message}");
}

#[test]
fn one_figure_is_written_alone_with_the_same_bytes_each_time() {
    let drawn = || {
        let out = tempdir().unwrap();
        let options = Options {
            name: Some("boston-violin".into()),
            out: Some(out.path().into()),
            ..Options::default()
        };
        run_in(&options, out.path(), out.path(), &nowhere()).unwrap();
        assert_eq!(fs::read_dir(out.path()).unwrap().count(), 2);
        ["boston-violin.svg", "narrow/boston-violin.svg"]
            .map(|file| fs::read(out.path().join(file)).unwrap())
    };
    assert_eq!(drawn(), drawn());
}

#[test]
fn the_reproduction_or_a_chapter_shows_every_figure() {
    let docs = crate::root().join("docs");
    let chapters = fs::read_dir(docs.join("learn")).unwrap().map(|entry| entry.unwrap().path());
    let pages = chapters.chain([docs.join("reproduction.md")]);
    let page: String = pages.map(|path| fs::read_to_string(path).unwrap()).collect();
    for figure in super::FIGURES {
        assert!(page.contains(&format!("figures/{})", figure.file)), "{}", figure.file);
        for folder in ["figures", "figures/narrow"] {
            assert!(docs.join(folder).join(figure.file).exists(), "{folder}/{}", figure.file);
        }
    }
}
