//! Tests of the charts and the report, through what they write.

mod charts;
mod report;
mod svg;
