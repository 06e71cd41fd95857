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
    fast_product_answers: "docs/answers/fast-product.md",
    divide_and_conquer: "docs/learn/divide-and-conquer.md",
    divide_and_conquer_answers: "docs/answers/divide-and-conquer.md",
    lanczos: "docs/learn/lanczos.md",
    lanczos_answers: "docs/answers/lanczos.md",
    jacobi_svd: "docs/learn/jacobi-svd.md",
    jacobi_svd_answers: "docs/answers/jacobi-svd.md",
    solvers: "docs/learn/solvers.md",
    solvers_answers: "docs/answers/solvers.md",
    probabilistic: "docs/learn/probabilistic.md",
    probabilistic_answers: "docs/answers/probabilistic.md",
    sparse: "docs/learn/sparse.md",
    sparse_answers: "docs/answers/sparse.md",
    robust: "docs/learn/robust.md",
    robust_answers: "docs/answers/robust.md",
    autoencoders: "docs/learn/autoencoders.md",
    autoencoders_answers: "docs/answers/autoencoders.md",
    factor_analysis: "docs/learn/factor-analysis.md",
    factor_analysis_answers: "docs/answers/factor-analysis.md",
    kernel_pca: "docs/learn/kernel-pca.md",
    kernel_pca_answers: "docs/answers/kernel-pca.md",
    judging: "docs/learn/judging.md",
    judging_answers: "docs/answers/judging.md",
    correspondence: "docs/learn/correspondence.md",
    correspondence_answers: "docs/answers/correspondence.md",
}
