//! Runs the Rust snippets of the manual as doctests.
//!
//! They are included here because a published crate cannot reach files outside its own folder.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    library: "docs/library.md",
    diagnostics: "docs/diagnostics.md",
    monitoring: "docs/monitoring.md",
    targets: "docs/targets.md",
    model_files: "docs/model-files.md",
    variance: "docs/learn/variance.md",
    variance_answers: "docs/answers/variance.md",
    reading: "docs/learn/reading.md",
    reading_answers: "docs/answers/reading.md",
    svd: "docs/learn/svd.md",
    svd_answers: "docs/answers/svd.md",
    floating_point: "docs/learn/floating-point.md",
    floating_point_answers: "docs/answers/floating-point.md",
    qr: "docs/learn/qr.md",
    qr_answers: "docs/answers/qr.md",
    power_iteration: "docs/learn/power-iteration.md",
    power_iteration_answers: "docs/answers/power-iteration.md",
    householder: "docs/learn/householder.md",
    householder_answers: "docs/answers/householder.md",
    implicit_ql: "docs/learn/implicit-ql.md",
    implicit_ql_answers: "docs/answers/implicit-ql.md",
    fast_product: "docs/learn/fast-product.md",
    divide_and_conquer: "docs/learn/divide-and-conquer.md",
    lanczos: "docs/learn/lanczos.md",
    jacobi_svd: "docs/learn/jacobi-svd.md",
    solvers: "docs/learn/solvers.md",
    probabilistic: "docs/learn/probabilistic.md",
    sparse: "docs/learn/sparse.md",
    robust: "docs/learn/robust.md",
    autoencoders: "docs/learn/autoencoders.md",
    factors_and_kernels: "docs/learn/factors-and-kernels.md",
    judging: "docs/learn/judging.md",
    judging_answers: "docs/answers/judging.md",
}
