//! An output holds what the ending of its name says, or is refused.

use std::path::Path;

use hotelling_analysis::{Error, Result};
use hotelling_io::ImageFormat;

/// What an output is to hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Table,
    Json,
    Page,
    Picture,
}

/// The endings that promise a format. Any other, such as `.out` or `.2024`, promises nothing.
const FORMATS: &str = "csv tsv tab npy json jsonl ndjson html htm png jpg jpeg \
    parquet parq pq arrow feather ipc avro orc npz mtx arff h5 hdf hdf5 h5ad loom nc zarr mat \
    xls xlsx xlsm xlsb ods numbers db sqlite duckdb rds rda rdata sav dta sas7bdat xpt \
    onnx pmml pkl pickle joblib pt pth safetensors keras tflite gguf xml yaml yml toml \
    pdf ps eps svg gif bmp tif tiff webp md tex rtf doc docx odt ppt pptx ipynb \
    zip tar tgz bz2 xz zst zstd lz4 7z rar";

impl Content {
    /// Refuses a name that promises a format in which this content is not written.
    pub fn check(self, path: &Path) -> Result<()> {
        let (written, advice): (&[&str], _) = match self {
            Self::Table => {
                (&["csv", "tsv", "tab", "npy"], "a table is written as .csv, .tsv or .npy")
            }
            Self::Json => (&["json", "jsonl", "ndjson"], "this is written as .json"),
            Self::Page => (&["html", "htm"], "a report is written as .html"),
            Self::Picture => {
                (&["png", "svg", "jpg", "jpeg"], "a picture is written as .png or .jpg")
            }
        };
        let name = path.to_string_lossy().to_ascii_lowercase();
        let ending = ending(Path::new(name.strip_suffix(".gz").unwrap_or(&name)));
        if written.contains(&ending.as_str()) || !FORMATS.split(' ').any(|it| it == ending) {
            return Ok(());
        }
        let fault = format!("{}: {advice}, and not as .{ending}", path.display());
        Err(Error::Usage(fault.into()))
    }
}

/// PNG, unless the name says JPEG.
pub fn image_format(path: &Path) -> Result<ImageFormat> {
    match ending(path).as_str() {
        "" | "png" => Ok(ImageFormat::Png),
        "jpg" | "jpeg" => Ok(ImageFormat::Jpeg),
        _ => Err(Error::Usage(
            format!("{}: an image's name must end in .png or .jpg", path.display()).into(),
        )),
    }
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
