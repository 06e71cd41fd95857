//! Knowing a format by its first bytes. One that is not read is named, with a way to export it.

use super::archive::Archive;
use crate::Setting;
use crate::error::{Error, Result};
use crate::message::{printable, some_of};

pub(crate) const NPY_MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Npy,
    Safetensors,
    MatrixMarket,
    Parquet,
    Xls,
    Zip,
}

/// What a zip archive is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zipped {
    Xlsx,
    Ods,
    Arrays,
    SparseMatrix,
}

const UNPACK: &str =
    "compressed, but not with gzip; unpack it, or pipe it in and name - as the file";
const HDF5: &str = "an HDF5 file, as .h5, .h5ad, .loom and netCDF-4 files are; in Python, numpy.save(\"table.npy\", h5py.File(file)[name][:]), or for AnnData scipy.sparse.save_npz(\"table.npz\", adata.X)";
const NETCDF: &str =
    "a netCDF file; in Python, xarray.open_dataset(file).to_dataframe().to_csv(\"table.csv\")";
const MATLAB: &str = "a MATLAB file; in MATLAB, writematrix(x, \"table.csv\")";
const SPSS: &str =
    "an SPSS file; in Python, pandas.read_spss(file).to_csv(\"table.csv\", index=False)";
const STATA: &str = "a Stata file; in Stata, export delimited table.csv";
const SAS: &str = "a SAS file; in Python, pandas.read_sas(file).to_csv(\"table.csv\", index=False)";
const R: &str = "an R data file; in R, load or readRDS it, and write.csv(x, \"table.csv\")";
const ARROW: &str = "an Arrow or Feather file; in Python, pandas.read_feather(file).to_csv(\"table.csv\", index=False)";
const SQLITE: &str =
    "an SQLite database; export a table with sqlite3 -header -csv file \"select * from name\"";
const ORC: &str =
    "an ORC file; in Python, pandas.read_orc(file).to_csv(\"table.csv\", index=False)";
const PICKLE: &str =
    "a Python pickle; load it where it was made, and save it with numpy.save or to_csv";
const JSON: &str = "JSON or JSON lines, not a table; in Python, pandas.read_json(file).to_csv(\"table.csv\", index=False), with lines=True for JSON lines";

/// The formats of tables that Python's libraries read, and the way that needs no export.
const READ_IN_PYTHON: [&str; 11] =
    [HDF5, NETCDF, MATLAB, SPSS, STATA, SAS, ARROW, SQLITE, ORC, PICKLE, JSON];
pub(super) const PYTHON_PACKAGE: &str =
    "or read it in Python and fit it there, with the package hotelling-pca (docs/python.md)";

/// The ways in which each format that is not read may start, and what to say of it.
const FOREIGN: [(&[&[u8]], &str); 14] = [
    (&[b"\x89HDF\r\n"], HDF5),
    (&[b"CDF\x01", b"CDF\x02"], NETCDF),
    (&[b"MATLAB 5.0", b"MATLAB 7.3"], MATLAB),
    (&[b"$FL2@", b"$FL3@"], SPSS),
    (&[b"<stata_dta>", b"r\x02\x01\0", b"s\x02\x01\0"], STATA),
    (&[b"\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60", b"HEADER RECORD*******"], SAS),
    (&[b"X\n\0\0\0", b"RDX2\n", b"RDX3\n"], R),
    (&[b"ARROW1\0", b"FEA1\0"], ARROW),
    (&[b"SQLite format 3\0"], SQLITE),
    (&[b"Obj\x01"], "an Avro file; export it as CSV or Parquet"),
    (&[b"ORC\n"], ORC),
    (&[b"%PDF-"], "a PDF document; copy its table into a spreadsheet"),
    (&[b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"\x04\x22\x4d\x18", b"7z\xbc\xaf", b"Rar!\x1a"], UNPACK),
    (&[b"PARE\x15"], "an encrypted Parquet file; save it without encryption"),
];

impl Format {
    pub fn of(start: &[u8]) -> Result<Self> {
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start).to_ascii_lowercase();
        // Neither blank lines nor UTF-16 nor a lost % may turn a matrix into a table of its indices.
        let letters: Vec<_> = text.iter().copied().filter(u8::is_ascii_graphic).collect();
        Ok(match start {
            _ if start.starts_with(NPY_MAGIC) => Self::Npy,
            _ if letters.starts_with(b"%%matrixmarket") => Self::MatrixMarket,
            _ if letters.starts_with(b"%matrixmarket") => Self::MatrixMarket,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'P', b'A', b'R', b'1', 0..0x20, ..] => Self::Parquet,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::Xls,
            [_, _, _, _, 0, 0, 0, 0, b'{', ..] => Self::Safetensors,
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
                let error = Error::data("this is an image");
                return Err(error.offer(", which is for ", Setting::Command.to("compress")));
            }
            _ => match foreign(start, text.trim_ascii_start()) {
                Some(what) if READ_IN_PYTHON.contains(&what) => {
                    return Err(Error::data(format!("this is {what}; {PYTHON_PACKAGE}")));
                }
                Some(what) => return Err(Error::data(format!("this is {what}"))),
                None => Self::Text,
            },
        })
    }
}

fn foreign(start: &[u8], text: &[u8]) -> Option<&'static str> {
    let is_markup = ["<?xml", "<!doctype", "<html", "<table"].map(str::as_bytes);
    let in_list = text.strip_prefix(b"[").unwrap_or(text).trim_ascii_start();
    let in_object = in_list.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    match start {
        [b'B', b'Z', b'h', _, b'1', b'A', ..] => Some(UNPACK),
        [0x80, 2..=5, ..] => Some(PICKLE),
        [0xff, 0xff, 0xff, 0xff, _, _, 0, 0, ..] => Some(
            "an Arrow stream; in Python, pyarrow.ipc.open_stream(file).read_pandas().to_csv(\"table.csv\", index=False)",
        ),
        [b'[', ..] if in_list.starts_with(b"[") && in_list.contains(&b',') => Some(JSON),
        _ if in_object.is_some_and(|rest| rest.starts_with(b"\"")) => Some(JSON),
        _ if is_markup.iter().any(|tag| text.starts_with(tag)) => Some(
            "a web page or XML; download the raw file, or open it in a spreadsheet and save it as CSV",
        ),
        _ if text.starts_with(b"version https://git-lfs") => {
            Some("a Git LFS pointer, and not the file itself; fetch that with git lfs pull")
        }
        _ => FOREIGN
            .iter()
            .find(|it| it.0.iter().any(|magic| start.starts_with(magic)))
            .map(|it| it.1),
    }
}

impl Zipped {
    pub fn of(archive: &Archive) -> Result<Self> {
        let has = |name| archive.find(name).is_some();
        let any = |ending| archive.names.iter().any(|name| name.ends_with(ending));
        let what = match &archive.names[..] {
            _ if has("xl/workbook.bin") => "an .xlsb workbook; save it as .xlsx".to_owned(),
            _ if has("[Content_Types].xml") || has("_rels/.rels") => return Ok(Self::Xlsx),
            _ if has("content.xml") => return Ok(Self::Ods),
            _ if has("format.npy") && has("shape.npy") => return Ok(Self::SparseMatrix),
            _ if any("data.pkl") => {
                "a PyTorch file; in Python, numpy.save(\"table.npy\", tensor.numpy())".to_owned()
            }
            _ if any(".npy") => return Ok(Self::Arrays),
            [] => "an empty zip archive".to_owned(),
            [name] => format!(
                "a zip archive that holds {}; unzip it, or pipe it in from unzip -p and name - as the file",
                printable(name)
            ),
            names => format!("a zip archive that holds {}; unzip it", some_of(names)),
        };
        Err(Error::data(format!("this is {what}")))
    }
}
