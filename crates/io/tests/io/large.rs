use std::io::Read;

use proptest::prelude::*;

use crate::*;

/// Five megabytes whose quoted labels hold line ends, so that chunks often end inside one.
fn long_table() -> String {
    let filler = "x".repeat(300);
    (0..8_000).fold("name,a\r\n".to_owned(), |text, row| {
        text + &format!("\"{filler}\r\n\"\"{row},{filler}\",{row}\r\n")
    })
}

#[test]
fn batches_hold_every_row_once_in_order_on_every_pass() {
    let source = Source::reader("pipe", std::io::Cursor::new(long_table())).rewindable().unwrap();
    let mut table = Table::open(source, &ReadOptions::default()).unwrap();
    for _ in 0..2 {
        let (mut next, mut batches) = (0_u32, 0);
        let check = |batch: &Batch<f64>, _| {
            for row in 0..batch.rows() {
                assert_eq!(
                    (batch.values()[row], batch.place(row)),
                    (next.into(), u64::from(2 + 2 * next))
                );
                assert!(batch.label(row, 0).contains(&format!("\n\"{next},")));
                next += 1;
            }
            batches += 1;
            Ok::<_, Error>(())
        };
        table.for_each_batch(check).unwrap();
        assert_eq!((next, batches), (8_000, 2));
    }
}

#[test]
fn a_typo_far_beyond_the_sample_is_located() {
    assert_refused(long_table() + "last,1O\r\n", &["line 16002", "1O"]);
}

#[test]
fn an_endless_line_is_refused() {
    let source =
        Source::reader("pipe", b"a,b\n".chain(std::io::repeat(b'7'))).rewindable().unwrap();
    let error = Table::open(source, &ReadOptions::default())
        .and_then(|mut table| table.read::<f64>())
        .unwrap_err();
    assert!(error.to_string().contains("line 2 is over the limit"), "{error}");
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn every_number_has_the_bits_that_the_standard_library_gives(
        cell in "-?[0-9]{1,9}(\\.[0-9]{0,10})?(e-?[0-9]{1,2})?", mark in "[.,]"
    ) {
        let text = format!("a;b\n0.5;{cell}\n{}", "0.5;0.5\n".repeat(3)).replace('.', &mark);
        let given = options(|o| o.decimal = mark.parse().ok());
        let value = read_with(text, &given).unwrap().1.values()[1];
        prop_assert_eq!(value.to_bits(), cell.parse::<f64>().unwrap().to_bits());
    }
}

#[test]
fn any_text_gives_finite_rows_or_an_error() {
    let (texts, read) = ("([0-9]{1,4}|[,;\t \n\r\"#.%é-]|a|NA|\n){0,40}", std::cell::Cell::new(0));
    proptest!(cases(500), |(text in texts, header: Option<bool>)| {
        if let Ok((table, rows)) = read_with(&text, &options(|o| o.header = header)) {
            prop_assert_eq!(rows.values().len(), rows.rows() * table.schema().features.len());
            prop_assert!(rows.values().iter().all(|value| value.is_finite()));
            read.set(read.get() + 1);
        }
    });
    assert!((25..475).contains(&read.get()), "both outcomes must be common: {read:?}");
}

#[test]
fn what_held_for_the_sample_is_checked_to_the_end() {
    let name = "x".repeat(1000);
    let row = |row: u32| match row {
        ..300 => format!("{name},{},pending\n", row % 7),
        300..315 => format!("y,3,{row}\n"),
        _ => format!("y,{}%,{row}\n", row % 7 + 1),
    };
    let text = (0..320).map(row).fold("name,share,ratio\n".to_owned(), |all, row| all + &row);
    let phrases = [
        "line 317, column \"share\"",
        "first of 5",
        "\"ratio\" starts with text",
        "Gaps = pending",
    ];
    assert_refused(&text, &phrases);
    assert!(remarks(&read_with(&text, &as_is()).unwrap().0).contains("5 cells as written"));
}

#[test]
fn a_column_that_is_empty_in_the_sample_is_judged_by_the_whole_file() {
    let name = "x".repeat(1000);
    let row = |row: u32| match row {
        ..300 => format!("{name},{},{},,-,\n", row % 7, row % 5),
        _ => format!("y,1,2,,{},fine\n", row % 3),
    };
    let text =
        (0..320).map(row).fold("name,a,b,never,late,remark\n".to_owned(), |all, row| all + &row);
    let (table, rows) = read_with(text, &keeping_gaps()).unwrap();
    assert_eq!(*table.schema().features, ["a", "b", "late"]);
    assert_eq!((rows.row(319), rows.label(319, 1)), (&[1.0, 2.0, 1.0][..], "fine"));
    assert!(remarks(&table).contains("left out column \"never\""));
}

#[test]
fn a_gap_code_in_a_later_batch_is_a_doubt() {
    assert_refused(long_table().replace("name,a", "name,b") + "last,-999\r\n", &["Gaps = -999"]);
}

#[test]
fn bad_rows_can_be_kept_as_gaps() {
    let text = b"n,a,b\nx,1,2\ny,Bad Input,4\n\"z,5\nw,inf,1\n\xff,,,,\nv,7,8\n";
    let (lines, live) = (
        text.split_inclusive(|&byte| byte == b'\n'),
        options(|o| (o.eager, o.keep_bad_rows) = (true, true)),
    );
    let pipe = lines.fold(Box::new(std::io::empty()) as Box<dyn Read + Send>, |all, line| {
        Box::new(all.chain(line))
    });
    let rows =
        Table::open(Source::reader("pipe", pipe), &ReadOptions { missing: Missing::Keep, ..live })
            .unwrap()
            .read::<f64>()
            .unwrap();
    assert_eq!(Vec::from_iter(rows.faults().map(|(row, _)| row)), [1, 2, 3]);
    assert!(
        rows.faults().next().unwrap().1.to_string().contains("line 3, column \"a\": \"Bad Input\"")
    );
    assert!(rows.row(1).iter().all(|value| value.is_nan()));
    assert_eq!((rows.label(1, 0), rows.row(5)), ("y", &[7.0, 8.0][..]));
}

#[test]
fn a_file_that_changes_between_passes_is_refused_though_its_size_and_time_stay() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a,b\n1,2\n3,4\n").unwrap();
    let time = file.as_file().metadata().unwrap().modified().unwrap();
    let mut table = Table::open(Source::open(&file).unwrap(), &ReadOptions::default()).unwrap();
    assert_eq!(table.read::<f64>().unwrap().values(), table.read::<f64>().unwrap().values());
    std::fs::write(&file, "a,b\n1,2\n3,5\n").unwrap();
    file.as_file().set_modified(time).unwrap();
    assert!(table.read::<f64>().unwrap_err().to_string().contains("changed"));
}

#[test]
fn the_checksum_of_a_gzip_is_reached_past_skipped_lines() {
    let mut packed = gzip(format!("1,2\n3,4\n{}", "5,6\n".repeat(20_000)).as_bytes());
    let first_rows = options(|o| o.skip_lines = "3-".parse().unwrap());
    assert_eq!(read_with(&packed, &first_rows).unwrap().1.rows(), 2);
    *packed.iter_mut().nth_back(5).unwrap() ^= 1;
    assert_refused_with(packed, &first_rows, &["damaged"]);
}

/// A pipe that gives its next line only once the last row has been answered.
struct Conversation(std::sync::mpsc::Receiver<&'static str>);

impl Read for Conversation {
    fn read(&mut self, mut buffer: &mut [u8]) -> std::io::Result<usize> {
        let line = self.0.recv_timeout(std::time::Duration::from_secs(20)).expect("an answer");
        std::io::Write::write(&mut buffer, line.as_bytes())
    }
}

#[test]
fn an_eager_table_hands_on_each_row_as_it_arrives() {
    let (sender, receiver) = std::sync::mpsc::channel();
    let mut later = ["y,3,4\n", "z,,\n", ""].into_iter();
    ["n,a,b\n", "x,1,2\n"].into_iter().for_each(|line| sender.send(line).unwrap());
    let eager = ReadOptions { eager: true, ..keeping_gaps() };
    let mut table = Table::open(Source::reader("pipe", Conversation(receiver)), &eager).unwrap();
    let answer = |batch: &Batch<f64>, _| {
        assert_eq!(batch.rows(), 1);
        sender.send(later.next().unwrap()).unwrap();
        Ok::<_, Error>(())
    };
    table.for_each_batch(answer).unwrap();
    assert_eq!(table.rows(), 3);
}
