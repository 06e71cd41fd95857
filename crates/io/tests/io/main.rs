//! The readers and writers, used through their public interface.

mod arrays;
mod damage;
mod doubts;
mod images;
mod large;
mod layouts;
mod margins;
mod models;
mod numbers;
mod outputs;
#[cfg(feature = "parquet")]
mod parquet;
mod remedies;
mod selection;
mod sparse;
mod summaries;
mod transposed;
mod workbooks;

use hotelling_io::{Batch, Error, Message, Missing, ReadOptions, Remedy, Source, Table};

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

/// Every note, on one line.
fn remarks(table: &Table) -> String {
    table.notes().iter().map(Message::to_string).collect()
}

/// The remedies that the error of a file offers.
#[track_caller]
fn offers(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let error = read_with(bytes, &ReadOptions::default()).expect_err("an error");
    let readings = error.doubts().iter().flat_map(|doubt| &doubt.readings);
    readings.map(|reading| reading.remedy.to_string()).collect()
}

/// The options after these remedies.
fn settled(mut options: ReadOptions, remedies: &[Remedy]) -> ReadOptions {
    for Remedy { setting, value } in remedies {
        options.set(*setting, value.as_deref().unwrap_or("yes")).unwrap();
    }
    options
}

fn as_is() -> ReadOptions {
    options(|o| o.as_is = true)
}

fn keeping_gaps() -> ReadOptions {
    options(|o| o.missing = Missing::Keep)
}

/// The default options, changed.
fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn npy(element: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{element}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn zipped<B: AsRef<[u8]>>(members: impl IntoIterator<Item = (impl ToString, B)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive.start_file(name.to_string(), zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A seeded property that keeps no files.
fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, bytes).unwrap();
    packed.finish().unwrap()
}
