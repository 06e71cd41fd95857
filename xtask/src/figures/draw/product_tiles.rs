//! A product cut into cache blocks, panels and one register tile.

use super::*;

const OF_A: Color = Color::GREEN;
const OF_B: Color = Color::BLUE;
const OF_M: Color = Color::RED;

pub fn draw(_: &Data) -> Result<Picture> {
    Ok(Picture::grid(2, [blocks(), tile()]))
}

fn diagram(title: &str, note: &str, width: f64) -> Chart {
    Chart::new(Axis::blank(), Axis::blank())
        .title(title)
        .note(note)
        .size(width, 380.0)
        .equal_aspect()
}

/// Equal cells from a lower left corner, `columns` across and `rows` up.
fn cells(
    (left, bottom): Point,
    (width, height): Point,
    columns: u8,
    rows: u8,
    color: Color,
) -> Vec<Mark> {
    let cell = |i: u8, j: u8| {
        let (x, y) = (left + f64::from(j) * width, bottom + f64::from(i) * height);
        Mark::rectangle((x, y), (x + width, y + height)).color(color).size(1.0).opacity(0.15)
    };
    (0..rows).flat_map(|i| (0..columns).map(move |j| cell(i, j))).collect()
}

/// B above and A beside M, so that a tile of M lies where its two factors meet.
fn blocks() -> Picture {
    let note = "A sliver of A meets each panel of a packed block of B. Not to scale.";
    let guide = |from, to| Mark::line([from, to]).size(1.0).dashed();
    diagram("M ← M + A B, block by block", note, 500.0)
        .marks(cells((0.0, 0.0), (4.0, 1.0), 2, 8, Color::GREY))
        .marks(cells((9.0, 9.0), (6.0, 4.0), 2, 2, Color::GREY))
        .marks(cells((9.0, 0.0), (12.0, 8.0), 1, 1, Color::GREY))
        .marks(cells((9.0, 13.0), (1.5, 4.0), 4, 1, OF_B))
        .marks(cells((9.0, 5.0), (1.5, 1.0), 4, 1, OF_M))
        .marks([guide((4.0, 5.5), (10.5, 5.5)), guide((11.25, 13.0), (11.25, 6.0))])
        .mark(Mark::area([]).color(OF_B.tint(0.3)).named("block of B: second-level cache"))
        .mark(Mark::rectangle((10.5, 13.0), (12.0, 17.0)).color(OF_B).named("one panel of it"))
        .mark(
            Mark::rectangle((0.0, 5.0), (4.0, 6.0))
                .color(OF_A)
                .named("sliver of A: first-level cache"),
        )
        .mark(Mark::rectangle((10.5, 5.0), (12.0, 6.0)).color(OF_M).named("tile of M: registers"))
        .marks(
            [((4.0, 8.7), "A"), ((8.2, 13.0), "B"), ((18.0, 4.0), "M")]
                .map(|(at, name)| Mark::text(at, name)),
        )
        .draw()
}

/// The tile of AVX2: six rows by two vectors of four numbers.
fn tile() -> Picture {
    let note = "With AVX2, 8 loads feed 12 vector multiply-adds.";
    let factor = |letter: char, index: u8| {
        format!("{letter}{}", ['₁', '₂', '₃', '₄', '₅', '₆'][usize::from(index) - 1])
    };
    let middle = |j: u8| 6.0 * f64::from(j);
    let mut names = Vec::new();
    for i in 1..=6 {
        let y = 1.5 * f64::from(6 - i) + 0.75;
        names.push(Mark::text((1.0, y), factor('a', i)));
        let term = |j| format!("+= {} {}", factor('a', i), factor('b', j));
        names.extend([1, 2].map(|j| Mark::text((middle(j), y), term(j))));
    }
    names.extend([1, 2].map(|j| Mark::text((middle(j), 12.1), factor('b', j))));
    diagram("One step of the tile", note, 400.0)
        .marks(cells((0.0, 0.0), (2.0, 1.5), 1, 6, OF_A))
        .marks(cells((3.0, 10.0), (1.5, 1.5), 8, 1, OF_B.tint(0.4)))
        .marks(cells((3.0, 10.0), (6.0, 1.5), 2, 1, OF_B))
        .marks(cells((3.0, 0.0), (6.0, 1.5), 2, 6, OF_M))
        .marks(names)
        .mark(Mark::area([]).color(OF_A.tint(0.3)).named("a column of the sliver"))
        .mark(Mark::area([]).color(OF_B.tint(0.3)).named("a row of the panel"))
        .mark(Mark::area([]).color(OF_M.tint(0.3)).named("12 vectors of sums"))
        .draw()
}
