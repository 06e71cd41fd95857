//! The names that count as evidence, in one table. No word decides anything alone.

use std::sync::LazyLock;

/// A kind of word. It is its own row in [`TABLE`].
#[derive(Debug, Clone, Copy)]
pub(crate) enum Word {
    /// Heads a label, whatever the column holds.
    Label,
    /// Heads the names of the rows, if it comes first.
    RowNames,
    /// Heads an ID wherever it stands in the heading.
    Id,
    /// Is numbered or coded, as in `Sample No`.
    Thing,
    /// Follows a thing.
    Number,
    /// Stands in the corner of a table, above the rows' names.
    Corner,
    /// Heads the names of features, so that the samples are the columns.
    Feature,
    /// Does so too, above numbers that rise or fall.
    Axis,
    /// Starts a row that gives the class of each sample.
    Class,
    /// Heads a column that describes a gene, and is no sample.
    Coordinate,
    Month,
    Total,
    Average,
    /// Names another summary, such as a standard deviation.
    Statistic,
}

/// Each word is in lower case, without spaces or punctuation.
const TABLE: [&str; 14] = [
    "id idref date datetime timestamp",
    "rownames rowname unnamed0 row index obs",
    "id ids uid rowid userid caseid subjid usubjid subjectid patientid sampleid geneid custid seqn",
    "sample specimen subject patient participant respondent case record row serial run class",
    "no nr num number code index key",
    "name sample site species station country item feature symbol variable id",
    "gene genes geneid ensembl probe probeset idref transcript protein peptide metabolite otu asv",
    "mz wavelength wavenumber nm ppm raman chemicalshift 2theta",
    "class label group condition treatment phenotype genotype",
    "start end stop length width chr chromosome position",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "total totals subtotal sum totale totaal summe somme suma gesamt insgesamt",
    "mean average avg median mittelwert moyenne media all overall grandtotal",
    "sd std stdev stddev standarddeviation se sem variance min max minimum maximum range count n cv",
];

impl Word {
    /// Whether one word is of this kind, in any case.
    pub fn has(self, word: &str) -> bool {
        static ROWS: LazyLock<[Vec<&str>; TABLE.len()]> =
            LazyLock::new(|| TABLE.map(|row| row.split(' ').collect()));
        ROWS[self as usize].iter().any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Whether the whole text is such a word, but for spaces and punctuation.
    pub fn is(self, text: &str) -> bool {
        self.has(&text.replace(|c: char| !c.is_alphanumeric(), ""))
    }

    /// Whether it is, or starts with one, as `Gene symbol` does.
    pub fn starts(self, text: &str) -> bool {
        self.is(text) || words(text).next().is_some_and(|first| self.has(first))
    }
}

/// The words of `Sample ID`, `patient_id` or `PassengerId`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let is_hump =
                |pair: &[u8]| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let end = run.as_bytes().windows(2).position(is_hump).map_or(run.len(), |at| at + 1);
            let word;
            (word, run) = run.split_at(end);
            (!word.is_empty()).then_some(word)
        })
    })
}

/// Whether a heading is that of an ID. `Price index` and `Atomic number` are measurements.
pub(crate) fn names_an_id(heading: &str) -> bool {
    match Vec::from_iter(words(heading))[..] {
        [thing] if Word::Thing.has(thing) && !Word::Class.has(thing) => true,
        [.., thing, number] if Word::Thing.has(thing) && Word::Number.has(number) => true,
        ref all => all.first().into_iter().chain(all.last()).any(|word| Word::Id.has(word)),
    }
}

/// Whether a heading has a word for a sum in it, as `Grand total` and pandas' `All` have.
pub fn names_a_total(heading: &str) -> bool {
    words(heading).any(|word| Word::Total.has(word)) || Word::Average.is(heading)
}
