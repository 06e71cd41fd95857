"""Draws the tables of docs/recipes.md. It needs numpy, and writes beside itself."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
random = np.random.default_rng(1933)


def write(name: str, rows: Iterable[Sequence[object]], separator: str = ",") -> None:
    (HERE / name).parent.mkdir(exist_ok=True)
    (HERE / name).write_text("".join(separator.join(map(str, row)) + "\n" for row in rows))


def survey() -> None:
    """Three traits with four items each, of which the last is worded in reverse."""
    traits = random.normal(size=(300, 3))
    signal = np.kron(traits, [1.0, 0.9, 0.8, -0.8])
    answers = np.clip(np.rint(3 + signal + 0.7 * random.normal(size=signal.shape)), 1, 5).astype(
        int
    )
    answers[random.random(answers.shape) < 0.004] = -9
    age = np.rint(45 + 7 * traits[:, 1] + 8 * random.normal(size=300)).astype(int)
    items = [f"{trait}{i}" for trait in ("calm", "tidy", "open") for i in range(1, 5)]
    write("survey.csv", [[*items, "age"], *np.column_stack([answers, age])])


def plant() -> None:
    """Six sensors follow two hidden loads. From the 61st row of today, `pressure` reads high."""
    sensors = ["feed", "steam", "pressure", "level", "outflow", "current"]
    mixing = np.array([[3, 2, 1, 0.5, 3, 1], [0, 2, 3, -2, -1, 2]])
    for name, count in [("normal", 300), ("also-normal", 300), ("today", 100)]:
        rows = 50 + random.normal(size=(count, 2)) @ mixing + 0.3 * random.normal(size=(count, 6))
        if name == "today":
            rows[60:, 2] += 3
        write(f"plant/{name}.csv", [sensors, *rows.round(2)])


def spectra() -> None:
    """Two peaks whose heights follow `water` and `fat`, under each sample's gain and offset."""
    wavelengths = np.arange(900, 1700, 20)
    water, fat = random.uniform(5, 15, 30), random.uniform(1, 5, 30)
    peaks = np.exp(-(((wavelengths - np.array([[1450], [1200], [1000]])) / 60) ** 2))
    clean = np.column_stack([water, fat, np.full(30, 12)]) @ peaks / 20
    seen = clean * random.uniform(0.6, 1.4, (30, 1)) + random.uniform(0, 0.5, (30, 1))
    table = np.column_stack(
        [water.round(1), fat.round(1), (seen + 0.002 * random.normal(size=seen.shape)).round(3)]
    )
    write("spectra.csv", [["water", "fat", *(f"{length} nm" for length in wavelengths)], *table])


def expression() -> None:
    """Counts of 200 genes in 12 samples. The batch moves more genes than the treatment does."""
    names = [f"s{i + 1}" for i in range(12)]
    batch, treated = np.arange(12) // 6, np.arange(12) % 2
    effects = random.normal(size=(200, 2)) * (random.random((200, 2)) < [0.5, 0.15])
    counts = random.poisson(np.exp(random.normal(5, 1, (200, 1)) + effects @ [batch, treated]))
    write(
        "expression/counts.csv",
        [["gene", *names], *([f"g{i + 1}", *row] for i, row in enumerate(counts))],
    )
    sheet = zip(
        names, np.array(["May", "June"])[batch], np.array(["control", "drug"])[treated], strict=True
    )
    write("expression/samples.csv", [["sample", "batch", "treatment"], *sheet])


def cells() -> None:
    """Cells of three types, each with 8 marker genes among 250, in the layout of 10x Genomics.

    The last ten genes hardly vary, and the later batch does not list them.
    """
    usual = np.exp(random.normal(-1.5, 1.3, (250, 1)))
    usual[:24] = random.uniform(0.05, 0.4, (24, 1))
    for folder, first, count, genes in [("cells", 1, 90, 250), ("later-cells", 91, 30, 240)]:
        kinds, depths = np.arange(count) % 3, random.uniform(1, 2, count)
        counts = random.poisson(usual * (1 + 19 * (np.arange(250)[:, None] // 8 == kinds)) * depths)
        counts[240:] = np.rint(0.4 * depths)
        entries = [
            (gene + 1, cell + 1, counts[gene, cell])
            for cell, gene in zip(*counts[:genes].T.nonzero(), strict=True)
        ]
        banner = ["%%MatrixMarket matrix coordinate integer general"]
        write(f"{folder}/matrix.mtx", [banner, (genes, count, len(entries)), *entries], " ")
        write(
            f"{folder}/features.tsv",
            ((f"ID{i + 1}", f"gene{i + 1}", "Gene Expression") for i in range(genes)),
            "\t",
        )
        write(f"{folder}/barcodes.tsv", ([f"cell{first + i}"] for i in range(count)))
    write(
        "cell-types.csv",
        [["barcode", "type"], *((f"cell{i + 1}", "TBM"[i % 3]) for i in range(90))],
    )


def species() -> None:
    """Counts of 12 species, each with its own best moisture, at 40 sites of unequal effort."""
    moisture, effort = random.uniform(10, 90, 40), np.exp(random.normal(3, 0.7, (40, 1)))
    counts = random.poisson(
        effort * np.exp(-(((moisture[:, None] - np.linspace(0, 100, 12)) / 35) ** 2))
    )
    rows = (
        [f"site{i + 1}", round(wet), *row]
        for i, (wet, row) in enumerate(zip(moisture, counts, strict=True))
    )
    write(
        "species.csv",
        [["site", "moisture", *(f"species {letter}" for letter in "ABCDEFGHIJKL")], *rows],
    )


def habits() -> None:
    """Five questions, of which four follow one hidden taste. That goes with age."""
    random = np.random.default_rng(1973)
    taste = random.normal(size=300)
    questions = {
        "news": ["paper", "television", "phone"],
        "payment": ["cash", "card", "wallet app"],
        "shopping": ["market", "supermarket", "delivery"],
        "music": ["radio", "discs", "streaming"],
        "holiday": ["coast", "hills", "city"],
    }
    # The holiday has nothing to do with that taste.
    signal = np.outer(taste, [1, 1, 1, 1, 0]) + 0.7 * random.normal(size=(300, 5))
    answers = np.array(list(questions.values()))[range(5), np.digitize(signal, [-0.5, 0.5])]
    answers[random.random(300) < 0.08, 4] = ""
    age = np.digitize(taste + 0.6 * random.normal(size=300), [-0.5, 0.5])
    ages = np.array(["older", "middle", "younger"])[age]
    write("habits.csv", [[*questions, "age"], *np.column_stack([answers, ages])])


def meadow() -> None:
    """Counts of six plants in 15 plots. Each plant has the moisture that suits it best."""
    random = np.random.default_rng(1935)
    plants = ["thyme", "yarrow", "clover", "buttercup", "sedge", "rush"]
    moisture = random.uniform(10, 70, 15).round()
    rates = 40 * np.exp(-(((moisture[:, None] - np.linspace(10, 70, 6)) / 25) ** 2))
    counts = random.poisson(rates * random.uniform(0.3, 2, (15, 1)))
    plots = enumerate(zip(moisture, counts, strict=True), 1)
    rows = ([f"plot {i}", int(wet), *row, row.sum()] for i, (wet, row) in plots)
    write("meadow.csv", [["plot", "moisture", *plants, "Total"], *rows])


for table in (survey, plant, spectra, expression, cells, species, habits, meadow):
    table()
