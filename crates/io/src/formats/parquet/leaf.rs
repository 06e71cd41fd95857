//! The columns that a Parquet file's writer meant.
//!
//! Parquet has no type for a duration, a period, a category or an index. Arrow, pandas and Spark
//! store plain numbers, and each says in a note of its own in the footer what those stand for.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use parquet::basic::ConvertedType;
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::{ColumnDescriptor, Type};
use polars_arrow_format::ipc::planus::ReadAsRoot;
use polars_arrow_format::ipc::{FieldRef, MessageHeaderRef, MessageRef, TypeRef};
use serde_json::Value as Json;

use super::field::Meaning;

#[derive(Clone)]
pub(super) struct Leaf {
    pub name: String,
    pub meaning: Meaning,
    pub origin: Origin,
    pub is_list: bool,
    /// Whether its numbers measure nothing, and whether they name the rows.
    pub is_code: bool,
    pub is_index: bool,
}

#[derive(Clone)]
pub(super) enum Origin {
    /// The file's column at this position.
    Stored(usize),
    /// A start and a step.
    Range(i64, i64),
    /// The same text on every row, or a gap if that is empty.
    Constant(String),
}

impl Leaf {
    pub fn new(name: &str, meaning: Meaning, origin: Origin) -> Self {
        Self { name: name.into(), meaning, origin, is_list: false, is_code: false, is_index: false }
    }

    /// `is_whole` tells that the file is no part of a larger table.
    pub fn all(footer: &FileMetaData, is_whole: bool) -> Vec<Self> {
        let notes = || footer.key_value_metadata().into_iter().flatten();
        let note = |key| notes().find(|it| it.key == key).and_then(|it| it.value.as_deref());
        let json = |key| serde_json::from_str(note(key).unwrap_or_default()).unwrap_or(Json::Null);
        let (pandas, spark) = (json("pandas"), json("org.apache.spark.sql.parquet.row.metadata"));
        let arrow = BASE64_STANDARD.decode(note("ARROW:schema").unwrap_or_default());
        let arrow = arrow_fields(arrow.as_deref().unwrap_or_default()).unwrap_or_default();
        let frame = items(&pandas["columns"]).iter().map(|it| (it["field_name"].as_str(), it));
        let (frame, index) = (HashMap::<_, _>::from_iter(frame), items(&pandas["index_columns"]));

        let (schema, mut leaves) = (footer.schema_descr(), Vec::new());
        for (at, column) in schema.columns().iter().enumerate() {
            let (root, path) = (schema.get_column_root_idx(at), column.path().parts());
            let in_frame = frame.get(&Some(path[0].as_str())).map_or(&Json::Null, |it| it);
            let in_arrow = arrow.get(root).and_then(|&field| arrow_type(field, &path[1..]));
            let notes = [&in_frame["numpy_type"], &spark["fields"][root]["type"]];
            let kind =
                in_arrow.as_deref().or(notes.iter().find_map(|it| it.as_str())).unwrap_or("");
            let mut leaf = Self::stored(at, column, schema.get_column_root(at));
            if leaf.meaning == Meaning::Integer {
                leaf.meaning = Meaning::named(kind);
            }
            leaf.is_code = in_frame["pandas_type"] == "categorical"
                || ["period", "timedelta", "interval"].iter().any(|it| kind.starts_with(it));
            leaf.is_index = index.iter().any(|it| *it == path[0]) || leaf.is_nameless();
            leaves.push(leaf);
        }
        leaves.dedup_by(|a, b| a.name == b.name && a.meaning == Meaning::Sparse);
        leaves.extend(index.iter().filter_map(|it| Self::range(it, footer.num_rows(), is_whole)));
        leaves
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.origin, Origin::Stored(_))
    }

    /// What pandas calls an index that has no name.
    pub fn is_nameless(&self) -> bool {
        self.name.starts_with("__index_level_")
    }

    /// A column by its path from `group`, without the levels that only make it a list.
    fn stored(at: usize, column: &ColumnDescriptor, mut group: &Type) -> Self {
        const WRAPPING: [&str; 6] = ["list", "element", "item", "array", "bag", "array_element"];
        let mut leaf = Self::new(group.name(), Meaning::of(column), Origin::Stored(at));
        let (is_list, mut is_map) = (column.max_rep_level() > 0, false);
        for part in &column.path().parts()[1..] {
            let field = |name: &str| group.get_fields().iter().find(|it| it.name() == name);
            let has = |names: [&str; 2]| names.iter().all(|name| field(name).is_some());
            if has(["indices", "values"]) || has(["rowIndices", "values"]) {
                return Self { meaning: Meaning::Sparse, ..leaf };
            }
            let kind = group.get_basic_info().converted_type();
            is_map |= matches!(kind, ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE);
            is_map |= is_list && (has(["key", "value"]) || has(["keys", "values"]));
            if !is_list || !WRAPPING.contains(&part.as_str()) {
                leaf.name = format!("{}.{part}", leaf.name);
            }
            group = field(part).filter(|it| it.is_group()).map_or(group, |it| it);
        }
        let is_opaque = is_map || column.max_rep_level() > 1;
        Self { is_list, meaning: if is_opaque { Meaning::Opaque } else { leaf.meaning }, ..leaf }
    }

    /// An index of which pandas stores only the ends. One that merely numbers the rows is none.
    fn range(index: &Json, rows: i64, is_whole: bool) -> Option<Self> {
        let [start, stop, step] = ["start", "stop", "step"].map(|key| index[key].as_i64());
        let (start, step) = (start?, step?);
        let fits = ((stop? as f64 - start as f64) / step as f64).ceil() == rows as f64;
        let nameless = (is_whole && (start, step) != (0, 1)).then_some("__index_level_0__");
        let name = index["name"].as_str().or(nameless).filter(|_| fits)?;
        Some(Self {
            is_index: true,
            ..Self::new(name, Meaning::Integer, Origin::Range(start, step))
        })
    }
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Arrow's message may start with a mark, and then with its length.
fn arrow_fields(note: &[u8]) -> Option<Vec<FieldRef<'_>>> {
    let message = note.strip_prefix(&[0xff; 4]).unwrap_or(note).get(4..)?;
    let header = MessageRef::read_as_root(message).ok()?.header().ok()??;
    let MessageHeaderRef::Schema(schema) = header else { return None };
    schema.fields().ok()??.iter().map(Result::ok).collect()
}

/// The type at the end of a `path` from a `field`, in numpy's words, if it measures nothing.
fn arrow_type(field: FieldRef<'_>, path: &[String]) -> Option<String> {
    let notes = || field.custom_metadata().ok().flatten().into_iter().flatten().flatten();
    let note = |key| notes().find(|it| it.key().ok() == Some(Some(key)))?.value().ok()?;
    if let Some(kind) = note("ARROW:extension:name").and_then(|it| it.strip_prefix("pandas.")) {
        let details: Json = serde_json::from_str(note("ARROW:extension:metadata")?).ok()?;
        return Some(format!("{kind}[{}]", details["freq"].as_str().unwrap_or_default()));
    }
    if let TypeRef::Duration(duration) = field.type_().ok()?? {
        let unit = ["s", "ms", "us", "ns"][duration.unit().ok()? as usize];
        return Some(format!("timedelta64[{unit}]"));
    }
    // A list has one level more in Parquet, at which the field stays.
    let ((part, rest), inner) = (path.split_first()?, field.children().ok()??);
    let is_next = |it: &FieldRef<'_>| inner.len() == 1 || it.name().ok() == Some(Some(part));
    arrow_type(inner.iter().flatten().find(is_next).unwrap_or(field), rest)
}
