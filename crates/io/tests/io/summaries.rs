//! Rows that hold the sums or means of others.

use hotelling_matrix::Random;

use crate::*;

/// Seeded counts near 1000 in four columns.
fn counts(rows: usize, seed: u64) -> Vec<Vec<f64>> {
    let noise = Random::new(seed).normal_matrix::<f64>(rows, 4);
    noise
        .iter_rows()
        .map(|row| row.iter().map(|x| (1000.0 + 100.0 * x).round()).collect())
        .collect()
}

fn sums(rows: &[Vec<f64>]) -> Vec<f64> {
    (0..4).map(|column| rows.iter().map(|row| row[column]).sum()).collect()
}

fn means(rows: &[Vec<f64>]) -> Vec<f64> {
    sums(rows).iter().map(|sum| (100.0 * sum / rows.len() as f64).round() / 100.0).collect()
}

/// The rows as named lines, with further ones put in at their places.
fn text(rows: &[Vec<f64>], more: &[(usize, &str, Vec<f64>)]) -> String {
    let line = |name: &str, row: &[f64]| {
        row.iter().fold(name.to_owned(), |line, x| format!("{line},{x}")) + "\n"
    };
    let mut lines =
        Vec::from_iter(rows.iter().enumerate().map(|(i, row)| line(&format!("f{i}"), row)));
    more.iter().for_each(|(at, name, row)| lines.insert(*at, line(name, row)));
    format!("firm,a,b,c,d\n{}", lines.concat())
}

#[test]
fn a_sum_or_a_mean_is_left_out_wherever_it_stands_and_whatever_it_is_called() {
    let rows = counts(30, 1);
    let (north, south) = rows.split_at(12);
    let mut layouts = vec![
        vec![(0, "World", sums(&rows)), (31, "Mean", means(&rows))],
        vec![(12, "North", sums(north)), (31, "South", sums(south)), (32, "Both", sums(&rows))],
        vec![(0, "Both", sums(&rows)), (1, "North", sums(north)), (14, "South", sums(south))],
    ];
    for at in [0, 17, 30] {
        layouts.extend([sums(&rows), means(&rows)].map(|row| vec![(at, "Whole country", row)]));
    }
    for more in layouts {
        let (table, read) = read(text(&rows, &more));
        assert_eq!(read.values(), rows.concat(), "{more:?}");
        assert!(remarks(&table).contains("Totals = keep"), "{more:?}");
    }
}

#[test]
fn a_total_is_left_out_of_a_table_of_several_batches() {
    let (rows, name) = (counts(4500, 2), "x".repeat(1000));
    for at in [0, 4400, 4500] {
        let text = text(&rows, &[(at, "World", sums(&rows))]).replace("\nf", &format!("\n{name}"));
        let mut table = Table::open(Source::bytes("table", text), &ReadOptions::default()).unwrap();
        let mut sizes = Vec::new();
        table
            .for_each_batch(|batch: &Batch<f64>, _| {
                sizes.push(batch.rows());
                Ok::<_, Error>(())
            })
            .unwrap();
        assert_eq!((sizes.len(), sizes.iter().sum()), (2, 4500), "{at}");
    }
}

#[test]
fn a_total_that_only_the_end_of_a_long_table_shows_is_a_doubt() {
    let signed = |row: Vec<f64>| vec![row[0], row[1] - 1000.0, 990.0 - row[2], row[3]];
    let rows = Vec::from_iter(counts(4500, 2).into_iter().map(signed));
    let text = text(&rows, &[(2000, "World", sums(&rows))])
        .replace("\nf", &format!("\n{}", "x".repeat(1000)));
    assert_eq!(offers(text)[0], "SkipLines = 2002");
}

#[test]
fn a_row_that_is_partly_a_summary_is_a_doubt() {
    let rows = counts(20, 3);
    let squares = |j: usize, mean: f64| rows.iter().map(|row| (row[j] - mean).powi(2)).sum::<f64>();
    let deviations =
        means(&rows).into_iter().enumerate().map(|(j, it)| (squares(j, it) / 19.0).sqrt());
    let with_a_rate = [&sums(&rows)[..3], &[17.5]].concat();
    for (more, lines) in [
        (vec![(20, "Total", with_a_rate.clone())], "22"),
        (vec![(0, "Everywhere", with_a_rate)], "2"),
        (
            vec![(20, "Mean", means(&rows)), (21, "SD", vec![99.5; 4]), (22, "n", vec![20.0; 4])],
            "23-24",
        ),
        (
            vec![
                (20, "count", vec![20.0; 4]),
                (21, "std", vec![99.5; 4]),
                (22, "25%", vec![940.0; 4]),
            ],
            "22-24",
        ),
        (vec![(20, "Std. dev.", deviations.collect())], "22"),
        (vec![(20, "All", vec![1001.0, 1002.5, 999.5, 998.5])], "22"),
        (vec![(20, "Median", vec![1001.0, 1002.5, 999.5, 998.5])], "22"),
    ] {
        assert_eq!(
            offers(text(&rows, &more)),
            [&format!("SkipLines = {lines}"), "Totals = keep", "AsIs"]
        );
    }
}

#[test]
fn a_word_alone_and_a_match_by_chance_are_no_evidence() {
    let rows = counts(20, 4);
    let mut texts = Vec::from_iter(
        ["Total", "SD", "All Saints"]
            .map(|name| text(&rows, &[(20, name, counts(1, 5).remove(0))])),
    );
    let series = Vec::from_iter(
        (0..21).map(|i| Vec::from_iter([1.5, 2.25, -3.125, 7.0].map(|x| x * f64::from(i)))),
    );
    texts.push(text(&series, &[]).replace("firm,a,b,c,d", "firm,a,b,c,e"));
    texts.push("smokes,a,b\nY,1,5\nY,4,4\nY,2,9\nY,8,1\nN,3,3\nN,7,2\nN,6,8\n".into());
    texts.push(format!("grade,a\n{}", "Good,1\nAverage,2\nPoor,3\n".repeat(10)));
    texts.extend((0..200).map(|seed| text(&counts(4 + seed as usize % 30, seed), &[])));
    for text in texts {
        let (table, read) = read(&text);
        assert_eq!(read.rows(), text.lines().count() - 1, "{text}");
        assert!(!remarks(&table).contains("Totals"), "{text}");
    }
}

#[test]
fn a_pivot_table_loses_its_total_and_a_matrix_does_not() {
    let text = ",a,b,total\na,2,1,3\nb,1,3,4\ntotal,3,4,7\n";
    assert_eq!(read(text).1.rows(), 2);
    for kept in [options(|o| o.is_matrix = true), options(|o| o.totals = "keep".parse().unwrap())] {
        assert_eq!(read_with(text, &kept).unwrap().1.rows(), 3);
    }
}
