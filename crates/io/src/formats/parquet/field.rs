//! What the stored values of a Parquet column mean.

use chrono::DateTime;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::schema::types::ColumnDescriptor;

use crate::formats::distribute::label_text;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Meaning {
    /// A float of 32 bits, or of 16 in two bytes.
    Single,
    Double,
    Integer,
    Unsigned,
    /// A whole number of units, with so many decimal places.
    Decimal(i32),
    Truth,
    Date,
    /// Ticks since midnight, at so many in a second.
    Time(i64),
    /// Ticks since 1970, likewise.
    Timestamp(i64),
    Duration(i64),
    /// Years, quarters or months since 1970, at so many in a year.
    Period(i64),
    /// Months, days and milliseconds, in four bytes each.
    Interval,
    Text,
    Uuid,
    /// The indices and values of a vector.
    Sparse,
    /// Bytes that are no text, such as a picture, and maps and nested lists.
    #[default]
    Opaque,
}

/// One stored value, whatever its type in the file.
pub(super) enum Value<'a> {
    Whole(i64),
    Float(f64),
    Bytes(&'a [u8]),
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType as Old;
        let ticks = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => 1_000_000_000,
        };
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            (Some(LogicalType::Timestamp(time)), ..) => Self::Timestamp(ticks(&time.unit)),
            (Some(LogicalType::Time(time)), ..) => Self::Time(ticks(&time.unit)),
            (Some(LogicalType::Uuid), ..) => Self::Uuid,
            (Some(LogicalType::Float16), ..) | (.., Type::FLOAT) => Self::Single,
            (_, Old::DECIMAL, _) => Self::Decimal(column.type_scale()),
            (_, Old::DATE, _) => Self::Date,
            (_, Old::INTERVAL, _) => Self::Interval,
            (_, Old::TIME_MILLIS, _) => Self::Time(1_000),
            (_, Old::TIME_MICROS, _) => Self::Time(1_000_000),
            (_, Old::TIMESTAMP_MILLIS, _) => Self::Timestamp(1_000),
            (_, Old::TIMESTAMP_MICROS, _) | (.., Type::INT96) => Self::Timestamp(1_000_000),
            (_, Old::UINT_8 | Old::UINT_16 | Old::UINT_32 | Old::UINT_64, _) => Self::Unsigned,
            (_, Old::UTF8 | Old::ENUM | Old::JSON, _) => Self::Text,
            (.., Type::DOUBLE) => Self::Double,
            (.., Type::INT32 | Type::INT64) => Self::Integer,
            (.., Type::BOOLEAN) => Self::Truth,
            (.., Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Opaque,
        }
    }

    /// That of whole numbers, by the name that numpy or Spark gives their type.
    pub fn named(kind: &str) -> Self {
        match Vec::from_iter(kind.split(['[', ']', '-', ' ']))[..] {
            ["period", "A" | "Y", ..] => Self::Period(1),
            ["period", "Q", ..] => Self::Period(4),
            ["period", "M", ..] => Self::Period(12),
            ["period", "D", ..] => Self::Date,
            ["timedelta64", "s", ..] => Self::Duration(1),
            ["timedelta64", "ms", ..] => Self::Duration(1_000),
            ["timedelta64", "us", ..] | ["interval", "day", ..] => Self::Duration(1_000_000),
            ["timedelta64", "ns", ..] => Self::Duration(1_000_000_000),
            _ => Self::Integer,
        }
    }

    pub fn is_number(self) -> bool {
        use Meaning::{Decimal, Double, Duration, Integer, Period, Single, Unsigned};
        matches!(self, Single | Double | Integer | Unsigned | Decimal(_) | Duration(_) | Period(_))
    }

    #[inline]
    pub fn number(self, value: Value<'_>) -> f64 {
        // Up to 10²² a power of ten is exact, so that the one division rounds correctly.
        let decimal = |units: f64, places: i32| units / 10_f64.powi(places);
        match (value, self) {
            (Value::Float(value), _) => value,
            (Value::Whole(value), Self::Unsigned) => value as u64 as f64,
            (Value::Whole(value), Self::Decimal(places)) => decimal(value as f64, places),
            (Value::Whole(value), _) => value as f64,
            (Value::Bytes(&[low, high]), Self::Single) => {
                half::f16::from_le_bytes([low, high]).into()
            }
            (Value::Bytes(bytes), Self::Decimal(places)) => decimal(twos_complement(bytes), places),
            (Value::Bytes(_), _) => f64::NAN,
        }
    }

    /// A time that lies beyond the calendar has no text.
    pub fn text(self, value: Value<'_>) -> String {
        match (value, self) {
            (Value::Whole(value), Self::Decimal(_)) => self.number(Value::Whole(value)).to_string(),
            (Value::Whole(value), _) => self.whole_text(value).unwrap_or_default(),
            (Value::Float(value), Self::Single) if !value.is_nan() => (value as f32).to_string(),
            (Value::Bytes(bytes), Self::Text | Self::Opaque) => {
                String::from_utf8_lossy(bytes).into()
            }
            (Value::Bytes(bytes), Self::Uuid) => {
                bytes.iter().enumerate().map(uuid_digits).collect()
            }
            (Value::Bytes(bytes), Self::Interval) => {
                let counts = bytes.as_chunks().0.iter().zip([" months ", " days ", " ms"]);
                counts.map(|(&count, unit)| u32::from_le_bytes(count).to_string() + unit).collect()
            }
            (value, _) => label_text(self.number(value)),
        }
    }

    fn whole_text(self, value: i64) -> Option<String> {
        let moment = |ticks: i64, rate: i64| {
            let nanoseconds = ticks.rem_euclid(rate) * (1_000_000_000 / rate);
            Some(DateTime::from_timestamp(ticks.div_euclid(rate), nanoseconds as u32)?.naive_utc())
        };
        let year = |rate| value.div_euclid(rate).saturating_add(1970);
        Some(match self {
            Self::Truth => if value == 0 { "FALSE" } else { "TRUE" }.into(),
            Self::Unsigned => (value as u64).to_string(),
            Self::Date => moment(value.saturating_mul(86_400), 1)?.date().to_string(),
            Self::Time(rate) => moment(value, rate)?.time().to_string(),
            Self::Timestamp(rate) => {
                moment(value, rate)?.to_string().trim_end_matches(" 00:00:00").into()
            }
            Self::Duration(rate) => {
                format!("{} days {}", value.div_euclid(86_400 * rate), moment(value, rate)?.time())
            }
            Self::Period(12) => format!("{}-{:02}", year(12), value.rem_euclid(12) + 1),
            Self::Period(4) => format!("{}Q{}", year(4), value.rem_euclid(4) + 1),
            Self::Period(rate) => year(rate).to_string(),
            _ => value.to_string(),
        })
    }
}

fn uuid_digits((index, byte): (usize, &u8)) -> String {
    format!("{}{byte:02x}", if matches!(index, 4 | 6 | 8 | 10) { "-" } else { "" })
}

/// A signed whole number of any length, highest byte first.
fn twos_complement(bytes: &[u8]) -> f64 {
    let (high, low) = bytes.split_at(bytes.len().min(size_of::<i128>()));
    let sign = if bytes.first().is_some_and(|&first| first >= 0x80) { -1 } else { 0 };
    let whole = high.iter().fold(sign, |whole: i128, &byte| whole << 8 | i128::from(byte));
    low.iter().fold(whole as f64, |whole, &byte| 256.0 * whole + f64::from(byte))
}
