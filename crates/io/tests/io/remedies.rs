//! A message offers only what works.

use proptest::prelude::*;

use crate::*;

/// Lines of which tables, and what people put around them, are made.
const LINES: [&str; 14] = [
    "n,a,b",
    "x,1.5,2",
    "y,-3,4.25",
    "z,5,6",
    "w,8,1",
    "",
    "A title",
    "Rows,3",
    "u,1,2,3,4",
    "v,lost,2",
    "\"q,1,2",
    "# note",
    "n,a,b,c,d",
    "t,1O,3",
];

#[test]
fn one_offer_takes_in_every_line_or_spelling_that_it_needs() {
    assert_eq!(offers("a,b\n1,2\n3\n4,5\n6\n7,8\n9,1\n"), ["SkipLines = 3,5"]);
    assert_eq!(
        offers("a,b\n1,2\n3,lost\n4,5\n6,gone\n7,8\n")[..4],
        ["Gaps = lost,gone", "SkipLines = 3,5", "Ignore = b", "Missing = drop"]
    );
}

#[test]
fn an_offer_that_leads_to_another_fault_is_withdrawn() {
    assert_eq!(offers("a;b\n1.5;2.5\n3;12,5\n4.5;1.5\n"), ["SkipLines = 3", "Ignore = b"]);
    assert_eq!(offers("a\n1\n2O\n3\n4\n"), ["SkipLines = 3"]);
}

#[test]
fn many_bad_columns_are_named_in_one_run() {
    let names = Vec::from_iter((0..42).map(|column| format!("c{column}")));
    let row = |row: usize| {
        let cell = |column: usize| {
            if column == row && row < 40 {
                "1O".into()
            } else {
                ((row + 3) * (column + 7) % 11).to_string()
            }
        };
        Vec::from_iter((0..42).map(cell)).join(",") + "\n"
    };
    let text = names.join(",") + "\n" + &String::from_iter((0..60).map(row));
    assert_eq!(offers(text), [format!("Ignore = {}", names[..40].join(","))]);
}

#[test]
fn a_quote_that_stays_open_gets_the_remedy_that_suits_its_place() {
    let rows = "n,a,b\n\"x, upper\",1.5,2\ny,-3,4.25\nz,5,6\n";
    assert_eq!(offers(format!("{rows},,\nKey,Meaning,Unit\na,\"cut off\n"))[0], "SkipLines = 5-");
    assert_eq!(offers(format!("{rows}\"w,8,1\nv,2,2\n")), ["SkipLines = 5"]);
    assert_eq!(offers("3 2\nthe 1 7\n\"We 3 4\nof 5 2\n")[0], "Quote = none");
}

#[test]
fn the_settlement_of_any_stop_reads_the_file() {
    let settlements = std::cell::Cell::new(0);
    proptest!(cases(400), |(lines in prop::collection::vec(prop::sample::select(&LINES[..]), 1..12))| {
        let (text, plain) = (lines.join("\n"), ReadOptions::default());
        let Err(error) = read_with(&text, &plain) else { return Ok(()) };
        let Some(remedies) = error.settlement() else { return Ok(()) };
        let next = read_with(&text, &settled(plain, &remedies)).err();
        prop_assert!(next.is_none(), "{text}\n{error}\n{next:?}");
        settlements.set(settlements.get() + 1);
    });
    assert!(settlements.get() > 100, "{settlements:?}");
}
