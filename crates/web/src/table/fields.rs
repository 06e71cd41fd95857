//! The form's fields: one control wherever the program has a flag that a message can name.

use hotelling_analysis::Setting;
use serde::Serialize;

use super::methods::OFFERS;

/// One control. An empty value always means the program's default.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    #[serde(flatten)]
    pub kind: Kind,
    /// Whether it is shown before the reader asks for more.
    main: bool,
    #[serde(skip)]
    pub setting: Setting,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    Check,
    File,
    /// `hint` is an example, or says what an empty field means.
    Text {
        hint: &'static str,
    },
    /// Text with commas between its items, to which a remedy adds.
    #[serde(rename = "text")]
    List {
        hint: &'static str,
    },
    /// Each value, and its words.
    Choice {
        options: &'static [(&'static str, &'static str)],
    },
}

const fn field(setting: Setting, name: &'static str, label: &'static str, kind: Kind) -> Field {
    Field { name, label, kind, main: false, setting }
}

const fn text(hint: &'static str) -> Kind {
    Kind::Text { hint }
}

const fn list(hint: &'static str) -> Kind {
    Kind::List { hint }
}

const fn choice(options: &'static [(&'static str, &'static str)]) -> Kind {
    Kind::Choice { options }
}

impl Field {
    const fn main(self) -> Self {
        Self { main: true, ..self }
    }
}

const METHODS: Kind = choice(&METHOD_NAMES);
const METHOD_NAMES: [(&str, &str); OFFERS.len()] = {
    let (mut options, mut index) = ([("", ""); OFFERS.len()], 0);
    while index < options.len() {
        options[index] = (OFFERS[index].name, OFFERS[index].label);
        index += 1;
    }
    options
};
const KERNELS: Kind = choice(&[
    ("", "radial"),
    ("polynomial", "polynomial"),
    ("linear", "linear"),
    ("cosine", "cosine"),
]);
const MISSING: Kind = choice(&[
    ("", "as the method does"),
    ("drop", "leave their rows out"),
    ("mean", "fill in the mean"),
    ("zero", "fill in 0"),
    ("pairwise", "correlate pairwise"),
]);
const RULES: Kind = choice(&[
    ("", "none"),
    ("parallel", "parallel analysis"),
    ("cv", "cross-validation"),
    ("minka", "Minka's"),
    ("gavish-donoho", "Gavish and Donoho's"),
    ("screenot", "ScreeNOT"),
    ("kaiser", "Kaiser's"),
]);
const ROTATIONS: Kind =
    choice(&[("", "none"), ("varimax", "varimax"), ("promax", "promax"), ("oblimin", "oblimin")]);
const SOLVERS: Kind = choice(&[
    ("", "automatic"),
    ("covariance", "covariance"),
    ("gram", "Gram"),
    ("svd", "SVD"),
    ("krylov", "Krylov"),
    ("randomized", "randomized"),
]);
const HEADERS: Kind = choice(&[("", "automatic"), ("yes", "yes"), ("no", "no")]);
const DECIMALS: Kind = choice(&[("", "automatic"), ("point", "point"), ("comma", "comma")]);
const QUOTES: Kind = choice(&[("", "enclose cells"), ("none", "are ordinary characters")]);
const TOTALS: Kind = choice(&[("", "leave out"), ("keep", "keep")]);
const RANKINGS: Kind = choice(&[("", "variance"), ("dispersion", "dispersion, for counts")]);
const DIVISORS: Kind = choice(&[("", "rows − 1"), ("0", "rows")]);

pub static FIELDS: &[Field] = &[
    field(Setting::Command, "method", "Method", METHODS).main(),
    field(Setting::Components, "components", "Components", text("automatic")).main(),
    field(Setting::Nonzeros, "nonzeros", "Columns in a component", text("such as 3, or 4,2"))
        .main(),
    field(Setting::Kernel, "kernel", "Kernel", KERNELS).main(),
    field(Setting::Missing, "missing", "Missing cells", MISSING).main(),
    field(Setting::Ignore, "ignore", "Columns to leave out", list("names, with commas")).main(),
    field(Setting::Group, "group", "Colour by", text("a column's name")).main(),
    field(Setting::Scale, "scale", "Scale the columns", Kind::Check).main(),
    field(Setting::Columns, "columns", "Columns to use", text("all that hold numbers")),
    field(
        Setting::Categories,
        "categories",
        "More columns of categories",
        list("names, with commas"),
    ),
    field(Setting::IgnoreCase, "ignore-case", "Ignore the case of categories", Kind::Check),
    field(Setting::Id, "id", "Name the rows by", text("a column's name")),
    field(Setting::Weights, "weights", "Weigh the rows by", text("a column's name")),
    field(
        Setting::Supplementary,
        "supplementary",
        "Supplementary columns",
        list("names, with commas"),
    ),
    field(Setting::Prepare, "prepare", "Prepare each row", text("such as total=10000,log1p")),
    field(Setting::Top, "top", "Columns that vary most", text("all")),
    field(Setting::TopBy, "top-by", "Rank those by", RANKINGS),
    field(Setting::Variance, "variance", "Share of variance to keep", text("such as 0.95")),
    field(Setting::Choose, "choose", "Rule for the components", RULES),
    field(Setting::Rotate, "rotate", "Rotation", ROTATIONS),
    field(Setting::Bootstrap, "bootstrap", "Resamples for intervals", text("such as 1000")),
    field(Setting::Solver, "solver", "Solver", SOLVERS),
    field(Setting::L1, "l1", "Lasso penalty", text("in place of a count")),
    field(Setting::Lambda, "lambda", "Price of an outlier", text("automatic")),
    field(Setting::Gamma, "gamma", "The kernel's γ", text("1/columns")),
    field(Setting::Degree, "degree", "Degree of a polynomial", text("3")),
    field(Setting::Confidence, "confidence", "Confidence of the limits", text("0.99")),
    field(Setting::MaxIterations, "iterations", "Most iterations", text("automatic")),
    field(Setting::Axes, "axes", "Components to draw", text("1,2")),
    field(Setting::Ddof, "ddof", "Divide variances by", DIVISORS),
    field(Setting::Header, "header", "Column names in the first row", HEADERS),
    field(Setting::Delimiter, "delimiter", "Delimiter", text("automatic")),
    field(Setting::Decimal, "decimal", "Decimal mark", DECIMALS),
    field(Setting::Quote, "quote", "Quotes", QUOTES),
    field(Setting::Encoding, "encoding", "Encoding", text("utf-8")),
    field(Setting::Skip, "skip", "Lines to skip at the start", text("0")),
    field(Setting::SkipLines, "skip-lines", "Other lines to skip", list("such as 2,40-")),
    field(Setting::Gaps, "gaps", "More spellings of a gap", list("such as -999")),
    field(Setting::Totals, "totals", "Rows of totals", TOTALS),
    field(Setting::Sheet, "sheet", "Sheet of a workbook", text("its name or number")),
    field(Setting::Array, "array", "Array of a file", text("its name")),
    field(Setting::Labels, "labels", "File of more labels", Kind::File),
    field(Setting::AsIs, "as-is", "Read the file as it is", Kind::Check),
    field(Setting::Visible, "visible", "Leave out hidden cells", Kind::Check),
    field(Setting::Transpose, "transpose", "The points are columns", Kind::Check),
    field(Setting::Covariance, "covariance", "It is a covariance matrix", Kind::Check),
    field(Setting::Rows, "rows", "Rows behind that matrix", text("for its tests")),
    field(Setting::Symmetrize, "symmetrize", "Make that matrix symmetric", Kind::Check),
];

/// Whether a setting says how to read one table, or names its columns, and so fits no other.
pub fn is_of_one_table(setting: Setting) -> bool {
    use Setting::{Axes, Choose, Command, Components, Confidence, Ddof, Degree, Gamma, Kernel, L1};
    use Setting::{Lambda, MaxIterations, Nonzeros, Rotate, Scale, Solver, Variance};
    let of_the_count = [Components, Variance, Choose, Axes];
    let of_any_method = [Command, Scale, Ddof, Confidence, MaxIterations];
    let of_some_methods =
        [Rotate, Setting::Bootstrap, Solver, Nonzeros, L1, Lambda, Kernel, Gamma, Degree];
    ![&of_the_count[..], &of_any_method, &of_some_methods].concat().contains(&setting)
}

/// The control of a setting, unless only the program has it.
pub fn field_of(setting: Setting) -> Option<&'static Field> {
    FIELDS.iter().find(|field| field.setting == setting)
}
