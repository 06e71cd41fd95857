//! Finding the column names and the first row of data, under whatever stands above them.
//!
//! The data start no later than the first full row with a number where one belongs. The header is
//! the fullest row above that, and rows of words directly under it are further header rows.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::content::all_distinct;
use super::sample::Sample;
use super::series::{
    are_serial_numbers, are_years, could_be_an_axis, could_be_codes, could_be_column_numbers,
    could_be_names, could_be_sample_numbers, is_series, is_year,
};
use crate::cells::row::{COMMENT_MARKS, Cell, Kind, Row};
use crate::dialect::Delimiter;
use crate::error::{Error, Result};
use crate::formula::restore_name;
use crate::lines::Lines;
use crate::message::{Message, Remarks};
use crate::names::are_distinct;
use crate::options::{Categories, ReadOptions};
use crate::words::Word;
use crate::{Doubt, Setting};

/// The rows of data with which a doubtful first row is compared.
const COMPARED_ROWS: usize = 20;

pub(super) struct Heading {
    pub names: Option<Vec<String>>,
    /// The number of cells that a row must have.
    pub width: usize,
    /// The index of the first row of data.
    pub body: usize,
}

pub(super) fn find(
    sample: &Sample<'_>,
    delimiter: Delimiter,
    options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<Heading> {
    let rows = sample.rows;
    let (header, mut body) = sample.locate(options, remarks);
    let start = header.unwrap_or(body);
    if let Some(first) = rows.get(start).filter(|_| start > 0) {
        refuse_table_above(&rows[..start], first.line)?;
        remarks
            .note(format!("the table starts on line {}; the text above it is skipped", first.line));
    }
    let Some(header) = header else {
        return Ok(Heading { names: None, width: sample.width_with(&[], body), body });
    };
    remarks.doubts.extend(sample.answers_as_names(header).filter(|_| options.header.is_none()));
    // In a transposed file, rows of text are labels.
    let further = if options.transpose { &[] } else { sample.further_headers(body) };
    body += further.len();
    let mut names = sample.names(header, body, delimiter, options)?;
    if let (Some(first), Some(last)) = (further.first(), further.last()) {
        let lines = Lines::between(first.line, last.line).named("line");
        remarks.note(format!("skipped {lines} as part of the header, for having no numbers"));
        let is_new = options.model_features.is_empty() && !options.is_matrix;
        remarks.doubts.extend(further.iter().filter(|_| is_new).find_map(|it| sample.classes(it)));
        tell_repeats_apart(&mut names, first);
    }
    Ok(Heading { width: sample.width_with(&names, body), names: Some(names), body })
}

/// A smaller table of another width must not pass for the title of a larger one.
fn refuse_table_above(above: &[Row<'_>], line: u64) -> Result<()> {
    let numbers = |row: &Row<'_>| row.cells.iter().filter(|cell| cell.value().is_some()).count();
    let is_data = |row: &Row<'_>| numbers(row) >= 2 && !row.is_marked();
    let starts_table = |rows: &[Row<'_>]| {
        let is_like = |row: &Row<'_>| is_data(row) && row.cells.len() == rows[0].cells.len();
        numbers(&rows[0]) == 0 && rows[1..].iter().all(is_like)
    };
    let Some(header) = above.windows(4).position(starts_table) else { return Ok(()) };
    let end =
        above[header + 1..].iter().take_while(|row| is_data(row)).last().map_or(0, |row| row.line);
    Err(Error::data(format!("a second table starts on line {line}"))
        .or("to read the first", Setting::SkipLines.to(Lines::starting_at(end + 1)))
        .or("to read the second", Setting::Skip.to(line - 1))
        .on_line(line))
}

/// Close, Close above AAA, BBB become "Close AAA" and "Close BBB". Other names stay as they are.
fn tell_repeats_apart(names: &mut Vec<String>, next: &Row<'_>) {
    let mut uses = HashMap::<_, usize>::new();
    names.iter().for_each(|name| *uses.entry(name).or_default() += 1);
    let joined = |(column, name): (usize, &String)| match uses[name] {
        1 => name.clone(),
        _ => on_one_line(&format!("{name} {}", next.cell(column).text())),
    };
    let joined = Vec::from_iter(names.iter().enumerate().map(joined));
    let repeats = uses.iter().any(|(name, &count)| count > 1 && !name.is_empty());
    if repeats && are_distinct(joined.iter().map(String::as_str).filter(|name| !name.is_empty())) {
        *names = joined;
    }
}

impl Sample<'_> {
    /// The indices of the header and of the row under it.
    fn locate(&self, options: &ReadOptions, remarks: &mut Remarks) -> (Option<usize>, usize) {
        let rows = self.rows;
        let numbers = rows.iter().position(|row| self.is_data(row));
        let above = &rows[..numbers.unwrap_or(rows.len())];
        let first_data = above
            .iter()
            .position(|row| !self.is_title(row) && !self.is_sizes(row))
            .unwrap_or(above.len());
        if options.header == Some(false) {
            return (None, first_data);
        }
        let filled = |row| self.header_cells(row).iter().filter(|name| !name.is_empty()).count();
        let candidates = (0..above.len()).filter(|&index| self.could_be_header(index));
        // Among categories a row of data is as full as the header, whose corner may be empty.
        let corner = |row: &Row<'_>| usize::from(self.has_categories && row.cell(0).is_empty());
        let rank = |&index: &usize| {
            let row = &rows[index];
            (Reverse((filled(row) + corner(row)).min(self.width)), self.is_comment(row))
        };
        let best = match candidates.collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref several => several.iter().copied().min_by_key(rank),
        };
        // Years under a title such as "Source,WDI" name the columns, and the title does not.
        let is_sparse = best.is_none_or(|best| filled(&rows[best]) + 1 < self.width);
        let years = numbers.filter(|&index| is_sparse && self.has_years_alone(index));
        let header = match (years.or(best), numbers) {
            (Some(header), _) => Some(header),
            (None, _) if options.header == Some(true) => Some(first_data.min(rows.len() - 1)),
            (None, Some(index)) if index == first_data => {
                self.numbers_are_names(index, options, remarks).then_some(index)
            }
            (None, _) => None,
        };
        (header, header.map_or(first_data, |index| index + 1))
    }

    /// The doubt about a header of which every cell comes again in its column, as categories do.
    fn answers_as_names(&self, header: usize) -> Option<Doubt> {
        let (row, below) = (&self.rows[header], &self.rows[header + 1..]);
        let agrees = |other: &Row<'_>, column| other.cell(column).text() == row.cell(column).text();
        let others = below.iter().filter(|other| !(0..self.width).all(|it| agrees(other, it)));
        let recurs = |column: usize| others.clone().any(|other| agrees(other, column));
        (self.has_categories && (0..self.width).all(recurs)).then(|| {
            let doubt = Doubt::new(format!("line {} could be column names or data", row.line));
            let doubt = doubt.at(row.line).or("for data", Setting::Header.to("no"));
            doubt.or("for names", Setting::Header.to("yes")).or_as_is("for names")
        })
    }

    /// Whether a first row gives the numbers of words and of dimensions, as word2vec's does.
    fn is_sizes(&self, row: &Row<'_>) -> bool {
        let is_width = |cell: &Cell<'_>| cell.value() == Some(self.width as f64 - 1.0);
        (row.line == 1 && row.spaced && self.numeric.first() == Some(&1))
            && matches!(&row.cells[..], [words, width] if words.value().is_some() && is_width(width))
    }

    fn could_be_header(&self, index: usize) -> bool {
        let (row, next) = (&self.rows[index], self.rows.get(index + 1));
        if row.quoted && row.cells.len() == self.width && next.is_some_and(|next| !next.quoted) {
            return !self.is_title(row) || self.width <= 2;
        }
        if self.is_comment(row) {
            // numpy writes its header as a comment. Other marks may just start the first name.
            let names = self.header_cells(row);
            return names.len() == self.width
                && !names.iter().any(|name| name.is_empty() || name.ends_with(':'))
                && (row.cell(0).written().starts_with('#')
                    || next.is_some_and(|it| !it.is_marked()));
        }
        if self.is_title(row) {
            // One name is the whole header of a single column with row names.
            return self.width == 2
                && !row.is_ruled()
                && (row.cell(0).is_empty() || row.cells.len() == 1);
        }
        if row.cells.len() < self.width {
            return !row.has(Kind::Number);
        }
        // Beside categories, the only numbers may be those of a data frame's index.
        let has_index = self.has_categories && self.numeric == [0] && row.cell(0).is_empty();
        self.numeric.is_empty() || has_index || self.count(row, Kind::Text) > 0
    }

    /// Whether a row holds years, and the next does not.
    fn has_years_alone(&self, index: usize) -> bool {
        are_years(&self.values(&self.rows[index]))
            && self.rows.get(index + 1).is_some_and(|next| !self.values(next).iter().any(is_year))
    }

    /// Whether a first row's label is a heading, or unlike those below, as `Plot` is above `ENSG01`
    /// and `ENSG02`, or above `shop A` and `shop B`.
    fn starts_with_a_heading(&self, row: &Row<'_>, below: &[Row<'_>]) -> bool {
        fn stem(label: &str) -> &str {
            label.split(|c: char| !c.is_alphabetic()).next().unwrap_or(label)
        }
        let corner = row.cell(0).written();
        let labels =
            Vec::from_iter(below.iter().take(COMPARED_ROWS).map(|it| it.cell(0).written()));
        let is_numbered = |label: &&str| label.contains(char::is_numeric);
        let is_alone = labels.iter().all(|label| stem(label) != stem(corner));
        let are_alike = labels.len() >= 8 && labels.iter().all(|it| stem(it) == stem(labels[0]));
        let is_known = Word::Corner.starts(corner) || Word::Feature.starts(corner);
        self.numeric.first() != Some(&0)
            && (corner.is_empty()
                || Word::Corner.is(corner)
                || (is_alone && (is_known || are_alike))
                || (!is_numbered(&corner) && labels.iter().all(is_numbered)))
    }

    /// A row under the header that gives each column a class shows that the columns are samples.
    fn classes(&self, row: &Row<'_>) -> Option<Doubt> {
        let cells = self.numeric.iter().map(|&column| row.cell(column).written());
        let repeats = !are_distinct(cells.clone()) && cells.clone().min() != cells.max();
        (repeats && Word::Class.starts(row.cell(0).written())).then(|| {
            let doubt = Doubt::new(format!("line {} gives each column a class", row.line));
            let doubt = doubt.at(row.line).or("if each column is a sample", Setting::Transpose);
            doubt.or_as_is("if each row is")
        })
    }

    /// Whether a first row with numbers in it is certainly a header, as one of years is. If it only
    /// may be, that is a doubt.
    fn numbers_are_names(
        &self,
        index: usize,
        options: &ReadOptions,
        remarks: &mut Remarks,
    ) -> bool {
        let (row, below) = (&self.rows[index], &self.rows[index + 1..]);
        let Some(next) = below.first() else { return false };
        let (first, line) = (self.values(row), row.line);
        let others: Vec<_> = below.iter().take(COMPARED_ROWS).map(|row| self.values(row)).collect();
        let words = self.numeric.iter().filter(|&&column| is_word(row.cell(column))).count();

        let counts_from_zero = !first.is_empty()
            && first.iter().zip(0..).all(|(&value, index)| value == f64::from(index));
        let has_row_names = row.cell(0).is_empty()
            && all_distinct(below.iter().map(|row| row.cell(0)))
            && next.cell(0).value().is_none_or(|value| value == 0.0);
        let is_labelled = self.numeric.len() < self.width;
        let has_heading = below.len() >= 3 && self.starts_with_a_heading(row, below);
        let names_samples = has_heading || others[0].is_empty() || are_serial_numbers(&first);
        if is_labelled && ((options.transpose && names_samples) || self.classes(next).is_some()) {
            let note = Message::from(format!("the numbers on line {line} name the samples"));
            remarks.note(note.offer("; if they are data, use ", Setting::Header.to("no")));
            return true;
        }
        if (counts_from_zero && has_row_names)
            || (row.quoted && !next.quoted)
            || next.is_ruled()
            || words > self.count(row, Kind::Number)
            || (words > 0 && is_series(&first))
        {
            return true;
        }
        let numbered = counts_from_zero
            && !row.cells.iter().any(|cell| cell.written().contains(['.', ',']))
            && could_be_column_numbers(&first, &others);
        if words > 0
            || numbered
            || (options.categories == Categories::OfCounts && row.cell(0).is_empty())
            || could_be_an_axis(&first, &others)
            || could_be_codes(&first, &others)
            || (has_heading && could_be_names(&first))
            || ((is_labelled || first.len() > 3) && could_be_sample_numbers(&first, &others))
        {
            let doubt = Doubt::new(format!("line {line} could be column names or data")).at(line);
            let doubt = doubt.or("for names", Setting::Header.to("yes"));
            remarks.doubt(doubt.or("for data", Setting::Header.to("no")).or_as_is("for data"));
        }
        false
    }

    /// The rows from `first` on that belong to the header. Under two of them, a data frame puts the
    /// name of its index on a row of its own.
    fn further_headers(&self, first: usize) -> &[Row<'_>] {
        let rows = &self.rows[first..];
        let belongs = |&index: &usize| self.is_further_header(&rows[index], &rows[index + 1..]);
        let count = (0..rows.len()).take_while(belongs).count();
        let is_index_name = |row: &Row<'_>| {
            row.filled().count() == 1
                && !row.cell(0).written().contains(|c: char| c.is_ascii_digit())
                && row.cell(0).kind() == Kind::Text
        };
        &rows[..count + usize::from(count > 0 && rows.get(count).is_some_and(is_index_name))]
    }

    fn names(
        &self,
        header: usize,
        body: usize,
        delimiter: Delimiter,
        options: &ReadOptions,
    ) -> Result<Vec<String>> {
        let mut names = self.header_cells(&self.rows[header]);
        while names.len() > self.width && names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        let (width, line) = (self.width_with(&names, body), self.rows[header].line);
        if names.len() >= width {
            return Ok(names);
        }
        // R's write.table gives the row names no heading at all.
        let first_cells = self.data_among(&self.rows[body..]).into_iter().map(|row| row.cell(0));
        let is_row_name = |(cell, count): (&Cell<'_>, usize)| match cell.written().parse::<usize>()
        {
            Ok(number) => delimiter != Delimiter::COMMA || (number == count && width > 2),
            Err(_) => cell.kind() == Kind::Text,
        };
        if names.len() + 1 == width
            && all_distinct(first_cells.clone())
            && first_cells.zip(1..).all(is_row_name)
        {
            names.insert(0, String::new());
            return Ok(names);
        }
        let count = names.len();
        let error = Error::data(format!(
            "line {line} has {count} column names, but the rows have {width} cells"
        ))
        .or("if it is a title", Setting::Skip.to(line))
        .on_line(line);
        if delimiter == Delimiter::COMMA && options.decimal.is_none() {
            return Err(error.or("if the commas are decimal marks", Setting::Decimal.to("comma")));
        }
        Err(error)
    }

    /// The usual width, less the nameless empty columns that trailing delimiters make.
    fn width_with(&self, names: &[String], body: usize) -> usize {
        let rows = self.data_among(&self.rows[body..]);
        let used = |column: &usize| rows.iter().any(|row| !row.cell(*column).is_empty());
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        (named..self.width).rfind(used).map_or(named, |last| last + 1)
    }

    /// The cells of a header, each on one line and without numpy's `#`.
    fn header_cells(&self, row: &Row<'_>) -> Vec<String> {
        let name = |cell: &Cell<'_>| on_one_line(restore_name(&cell.text()));
        let mut names: Vec<_> = row.cells.iter().map(name).collect();
        if self.is_comment(row) {
            names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
            if names[0].trim_start_matches(COMMENT_MARKS).is_empty() {
                names.remove(0);
            }
        }
        names
    }
}

fn on_one_line(name: &str) -> String {
    if !name.contains(char::is_whitespace) {
        return name.to_owned();
    }
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text that is no mistyped number: `depth` or `x1`, but not `1O.5`.
fn is_word(cell: &Cell<'_>) -> bool {
    let text = cell.written();
    cell.kind() == Kind::Text && text.starts_with(char::is_alphabetic) && !text.contains('.')
}
