//! Choosing the reader for a source. A new format adds a variant and its arms here.

use hotelling_matrix::Real;

use super::array::dense::ArrayReader;
use super::array::header::within_limit;
use super::array::{npy, safetensors};
use super::cells::sheet::SheetReader;
use super::cells::text::TextReader;
#[cfg(feature = "parquet")]
use super::parquet::rows::ParquetReader;
use super::sparse::rows::SparseReader;
use super::sparse::{folder, market, scipy};
use super::transposed::{Transposed, divide_options};
use crate::Setting;
use crate::batch::Batch;
use crate::bytes::archive::Archive;
use crate::bytes::format::{Format, Zipped};
use crate::bytes::source::Source;
use crate::bytes::stream::Stream;
use crate::cells::workbook::Workbook;
use crate::checks::summaries::Summaries;
use crate::columns::model::is_vector;
use crate::columns::plan::Plan;
use crate::error::{Error, Result};
use crate::message::{Message, Remarks};
use crate::options::{ReadOptions, Totals};
use crate::relay::relay;
use crate::survey::Survey;

pub(crate) enum Reader {
    Text(TextReader),
    Sheet(SheetReader),
    Array(ArrayReader),
    #[cfg(feature = "parquet")]
    Parquet(ParquetReader),
    Sparse(SparseReader),
    Transposed(Transposed),
}

/// Wraps the reader of an opened format.
fn wrap<R>(opened: Result<(R, Survey)>, variant: fn(R) -> Reader) -> Result<(Reader, Survey)> {
    opened.map(|(reader, survey)| (variant(reader), survey))
}

impl Reader {
    /// Opens a source. The options that a transposition has used up are taken out.
    pub fn open(source: &mut Source, options: &mut ReadOptions) -> Result<(Self, Survey)> {
        let (mut reader, mut survey) = Self::open_as_stored(source, options)?;
        survey.remarks.settle(options.as_is)?;
        reader.classify_unknown(source, &mut survey, options)?;
        if is_vector(&survey, options) && !matches!(reader, Self::Sparse(_)) {
            survey.remarks.note("took the single column of numbers as one row");
            // Its numbers are no rows, so none of them is a total of others.
            let is_matrix = std::mem::replace(&mut options.is_matrix, true);
            let row = reader.transposed(survey, options);
            options.is_matrix = is_matrix;
            return row;
        }
        if options.transpose && !matches!(reader, Self::Sparse(_)) {
            return reader.transposed(survey, options);
        }
        Ok((reader, survey))
    }

    pub fn open_as_stored(source: &mut Source, options: &ReadOptions) -> Result<(Self, Survey)> {
        let mut stream = source.stream()?;
        let format = Format::of(&stream.start)?;
        if !matches!(format, Format::Zip | Format::Xls) {
            refuse(options.sheet.is_some(), Setting::Sheet, "is for workbooks")?;
        }
        if !matches!(format, Format::Zip | Format::Safetensors) {
            refuse(options.array.is_some(), Setting::Array, "is for .npz and safetensors files")?;
        }
        match format {
            Format::MatrixMarket => Self::open_market(stream, source, options),
            _ if source.companions.is_some() => {
                Err(Error::data("the folder's matrix does not start with %%MatrixMarket"))
            }
            #[cfg(feature = "parquet")]
            _ if format == Format::Parquet || source.folder.is_some() => {
                wrap(ParquetReader::open(source, stream), Self::Parquet)
            }
            Format::Text => wrap(TextReader::open(stream, options), Self::Text),
            Format::Npy => {
                wrap(ArrayReader::open(npy::read_header(&mut stream)?, stream), Self::Array)
            }
            Format::Safetensors => {
                let header = safetensors::read_header(&mut stream, options.array.as_deref())?;
                wrap(ArrayReader::open(header, stream), Self::Array)
            }
            Format::Parquet => Err(Error::data("this is a Parquet file; save it as CSV or .npy")),
            Format::Xls => wrap(
                SheetReader::open(Workbook::xls(source.stored(stream)?)?, options),
                Self::Sheet,
            ),
            Format::Zip => Self::open_zipped(Archive::open(source.stored(stream)?)?, options),
        }
    }

    fn open_zipped(mut archive: Archive, options: &ReadOptions) -> Result<(Self, Survey)> {
        let kind = Zipped::of(&archive)?;
        let is_workbook = matches!(kind, Zipped::Xlsx | Zipped::Ods);
        refuse(options.sheet.is_some() && !is_workbook, Setting::Sheet, "is for workbooks")?;
        refuse(
            options.array.is_some() && kind != Zipped::Arrays,
            Setting::Array,
            "is for files of several arrays",
        )?;
        match kind {
            Zipped::Xlsx | Zipped::Ods => {
                wrap(SheetReader::open(Workbook::zipped(archive, kind)?, options), Self::Sheet)
            }
            Zipped::Arrays => {
                let mut member = npy::member(archive, options.array.as_deref())?;
                wrap(ArrayReader::open(npy::read_header(&mut member)?, member), Self::Array)
            }
            Zipped::SparseMatrix => {
                refuse_for_sparse(options)?;
                wrap(scipy::open(&mut archive, options.transpose), Self::Sparse)
            }
        }
    }

    fn open_market(
        stream: Stream,
        source: &mut Source,
        options: &ReadOptions,
    ) -> Result<(Self, Survey)> {
        refuse_for_sparse(options)?;
        let entries = market::read(stream, options.encoding)?;
        let opened = match &mut source.companions {
            Some(names) => folder::open(entries, names, options.transpose),
            None => SparseReader::new(entries, None, options.transpose),
        };
        wrap(opened, Self::Sparse)
    }

    /// Reads the whole file, and makes rows of its columns.
    fn transposed(
        mut self,
        mut survey: Survey,
        options: &mut ReadOptions,
    ) -> Result<(Self, Survey)> {
        let [of_file, of_table] = divide_options(&survey, options);
        let plan = Plan::new(&mut survey, &[], None, &of_file)?;
        let mut summaries = Summaries::new(plan.schema.features.len());
        let (first, is_whole) = self.first_rows(&plan, options)?;
        let (mut first, mut more, mut rows) = (Some(first), Ok(!is_whole), 0);
        let mut read = |part: &mut Batch<f64>| {
            match first.take() {
                Some(first) => *part = first,
                None => more = self.fill(&plan, options, part),
            }
            rows += part.rows() as u64;
            if more.is_err() {
                part.clear();
            } else if let Err(error) = within_limit(rows) {
                more = Err(error);
            }
            matches!(more, Ok(true))
        };
        // A part is checked, and copied to new memory, while the next is parsed.
        let mut parts = Vec::new();
        let mut keep = |part: &mut Batch<f64>| {
            if options.totals == Totals::Drop && !options.is_matrix {
                summaries.remove(part, is_whole, options.as_is);
            }
            parts.push(part.clone());
            true
        };
        relay(vec![Batch::new(plan.schema.features.len()); 2], &mut read, &|_| (), &mut keep);
        more?;
        survey.remarks.append(self.remarks(plan.schema.place)?);
        summaries.finish(&plan.schema, &mut survey.remarks);
        survey.remarks.settle(options.as_is)?;
        let label_rows = match self {
            Self::Text(reader) => reader.body.label_rows,
            Self::Sheet(reader) => reader.body.label_rows,
            _ => Vec::new(),
        };
        let naming = of_file.id.and(plan.schema.id).unwrap_or(0);
        *options = of_table;
        wrap(Transposed::new(parts, label_rows, &plan, naming, survey), Self::Transposed)
    }

    /// The first few megabytes of rows, and whether they are all. An eager reader does not wait.
    pub fn first_rows<T: Real>(
        &mut self,
        plan: &Plan,
        options: &ReadOptions,
    ) -> Result<(Batch<T>, bool)> {
        const ENOUGH_BYTES: usize = 2 << 20;
        let mut rows = Batch::new(plan.schema.features.len());
        let mut more = self.fill(plan, options, &mut rows)?;
        while more && !options.eager && rows.size() < ENOUGH_BYTES {
            let mut next = Batch::<T>::new(rows.features);
            more = self.fill(plan, options, &mut next)?;
            rows.append(&next)?;
        }
        Ok((rows, !more))
    }

    /// Replaces the rows of a batch by the next ones, or returns false at the end.
    pub fn fill<T: Real>(
        &mut self,
        plan: &Plan,
        options: &ReadOptions,
        batch: &mut Batch<T>,
    ) -> Result<bool> {
        if !matches!(self, Self::Array(_)) {
            batch.clear();
        }
        let more = match self {
            Self::Text(reader) => return reader.fill(plan, options, batch),
            Self::Sheet(reader) => return reader.fill(plan, options, batch),
            Self::Sparse(reader) => return reader.fill(plan, batch),
            Self::Transposed(reader) => return reader.fill(plan, batch),
            Self::Array(reader) => reader.fill(plan, batch)?,
            #[cfg(feature = "parquet")]
            Self::Parquet(reader) => reader.fill(plan, batch)?,
        };
        let skipped = options.skipped();
        if !skipped.is_empty() {
            batch.retain(|batch, row| !skipped.contains(batch.place(row)));
        }
        Ok(more)
    }

    /// What the reader has to say once it has ended.
    pub fn remarks(&mut self, place: &str) -> Result<Remarks> {
        match self {
            Self::Text(reader) => reader.body.finish(place),
            Self::Sheet(reader) => reader.body.finish(place),
            _ => Ok(Remarks::default()),
        }
    }

    /// Goes back to the first row, and tells whether it could: only a table in memory can.
    pub fn restart(&mut self) -> bool {
        match self {
            Self::Sheet(reader) => reader.restart(),
            Self::Sparse(reader) => reader.next_row = 0,
            Self::Transposed(reader) => reader.next_row = 0,
            _ => return false,
        }
        true
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Reader")
    }
}

fn refuse(is_misused: bool, setting: Setting, why: &str) -> Result<()> {
    let message = || Message::from(setting) + format!(" {why}, and this is not one");
    if is_misused { Err(Error::usage(message())) } else { Ok(()) }
}

fn refuse_for_sparse(options: &ReadOptions) -> Result<()> {
    refuse(options.skip > 0, Setting::Skip, "is for a dense table")?;
    refuse(!options.skip_lines.is_empty(), Setting::SkipLines, "is for a dense table")?;
    let has_gaps = !options.gaps.is_empty() && options.model_features.is_empty();
    refuse(has_gaps, Setting::Gaps, "is for a dense table")
}
