use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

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
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_number_has_the_bits_that_the_standard_library_gives(
        cell in "-?[0-9]{1,9}(\\.[0-9]{0,10})?(e-?[0-9]{1,2})?", mark in "[.,]"
    ) {
        let text = format!("a;b\n0.5;{cell}\n{}", "0.5;0.5\n".repeat(3)).replace('.', &mark);
        let given = options(|o| o.decimal = mark.parse().ok());
        let value = read_with(text, &given).unwrap().1.values()[1];
        prop_assert_eq!(value.to_bits(), cell.parse::<f64>().unwrap().to_bits());
    }

    #[test]
    fn any_text_gives_finite_rows_or_an_error(text in "([0-9]{1,4}|[,;\t \n\r\"#.%é-]|a|NA|\n){0,40}", header: Option<bool>) {
        if let Ok((table, rows)) = read_with(&text, &options(|o| o.header = header)) {
            prop_assert_eq!(rows.values().len(), rows.rows() * table.schema().features.len());
            prop_assert!(rows.values().iter().all(|value| value.is_finite()));
        }
    }
}
