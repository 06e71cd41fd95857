//! The files that make a folder one table: those of 10x Genomics, or parts in Parquet.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// The files of a 10x Genomics folder, each by the endings that its name may have before `.gz`.
/// Archives put the name of a sample before them.
const TEN_X: [&[&str]; 3] = [&["matrix.mtx"], &["barcodes.tsv"], &["features.tsv", "genes.tsv"]];

#[derive(Default)]
pub(crate) struct Folder {
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub root: PathBuf,
    pub is_ten_x: bool,
    /// The three of [`TEN_X`], or at least one part, in order.
    pub files: Vec<PathBuf>,
    /// The files among the parts that are no Parquet.
    pub others: Vec<PathBuf>,
}

impl Folder {
    pub fn read(root: &Path) -> Result<Self> {
        let (mut folder, top) = (Self { root: root.into(), ..Self::default() }, entries(root)?);
        folder.is_ten_x = top.iter().any(|file| is_called(file, TEN_X[0]));
        if !folder.is_ten_x {
            fs::canonicalize(root)?.ancestors().try_for_each(refuse_logged)?;
            folder.gather(top.clone())?;
        }
        if folder.files.is_empty() {
            folder.files = TEN_X.iter().map(|it| only(&top, it)).collect::<Result<_>>()?;
        }
        Ok(folder)
    }

    /// As pandas does, this follows subfolders and links, and knows a part by its content. A link
    /// that leads in a circle ends in the system's error.
    fn gather(&mut self, entries: Vec<PathBuf>) -> Result<()> {
        // Spark and its like hide their own bookkeeping behind a dot or an underscore.
        for path in entries.into_iter().filter(|path| !name(path).starts_with(['.', '_'])) {
            let failed = |error| Error::from(error).in_file(&path.display().to_string());
            let (kind, mut start) = (fs::metadata(&path).map_err(failed)?, Vec::new());
            if kind.is_dir() {
                refuse_logged(&path)?;
                self.gather(self::entries(&path).map_err(failed)?)?;
            } else if kind.is_file() {
                File::open(&path)
                    .and_then(|it| it.take(4).read_to_end(&mut start))
                    .map_err(failed)?;
                // A damaged part must be refused, and not passed over, so its name is enough.
                let is_numbered =
                    path.extension().is_none() && name(&path).contains(char::is_numeric);
                let is_named = is_numbered || is_called(&path, &[".parquet", ".parq", ".pq"]);
                let is_part = is_named || start == b"PAR1";
                if is_part { &mut self.files } else { &mut self.others }.push(path);
            }
        }
        Ok(())
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(".gz").to_owned()
}

fn is_called(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name(path).ends_with(ending))
}

/// What a folder holds, with `part.9` before `part.10`.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort_by_cached_key(|path| {
        let bytes = path.file_name().unwrap_or_default().as_encoded_bytes();
        let runs = bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        Vec::from_iter(runs.map(|run| (run.len(), run.to_vec())))
    });
    Ok(paths)
}

/// The one file of a 10x folder that has one of these `endings`, gzipped or not.
fn only(files: &[PathBuf], endings: &[&str]) -> Result<PathBuf> {
    let (mut found, kind) = (files.iter().filter(|file| is_called(file, endings)), endings[0]);
    Err(Error::data(match found.next() {
        Some(file) if found.all(|other| name(other) == name(file)) => return Ok(file.clone()),
        Some(_) => {
            format!("it has several files like {kind}; give each sample a folder of its own")
        }
        None => format!(
            "this is a folder, with no Parquet files and no {kind} from 10x Genomics; name a file in it"
        ),
    }))
}

/// These tables keep deleted rows in their files, and only their logs say which.
fn refuse_logged(folder: &Path) -> Result<()> {
    let metadata = entries(&folder.join("metadata")).unwrap_or_default();
    let has = |ending| metadata.iter().any(|file| is_called(file, &[ending]));
    let (kind, export) = if folder.join("_delta_log").exists() {
        ("a Delta", "deltalake.DeltaTable(folder).to_pandas().to_parquet(\"table.parquet\")")
    } else if folder.join(".hoodie").exists() {
        ("a Hudi", "spark.read.format(\"hudi\").load(folder).write.parquet(\"table\")")
    } else if has(".metadata.json") && has(".avro") {
        ("an Iceberg", "spark.read.format(\"iceberg\").load(folder).write.parquet(\"table\")")
    } else {
        return Ok(());
    };
    let trouble = format!("this is {kind} table, whose files also hold deleted rows");
    let advice = format!("in Python, {export}; {}", super::format::PYTHON_PACKAGE);
    Err(Error::data(format!("{trouble}; {advice}")).in_file(&folder.to_string_lossy()))
}
