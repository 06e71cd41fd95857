//! The readers and writers, used through their public interface.

mod arrays;
mod images;
mod large;
mod layouts;
mod numbers;
mod outputs;
mod selection;
mod workbooks;

use hotelling_io::{Batch, Error, ReadOptions, Source, Table};

fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<(Table, Batch<f64>), Error> {
    let mut table = Table::open(Source::bytes("table", bytes), options)?;
    let rows = table.read()?;
    Ok((table, rows))
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> (Table, Batch<f64>) {
    read_with(bytes, &ReadOptions::default()).unwrap()
}

#[track_caller]
fn assert_refused_with(bytes: impl AsRef<[u8]>, options: &ReadOptions, phrases: &[&str]) {
    let message = read_with(bytes, options).expect_err(phrases[0]).to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, phrases: &[&str]) {
    assert_refused_with(bytes, &ReadOptions::default(), phrases);
}

/// The default options, changed.
fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, bytes).unwrap();
    packed.finish().unwrap()
}
