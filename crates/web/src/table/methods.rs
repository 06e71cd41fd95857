//! The kinds of model that the page offers, and the only list of them.

use hotelling::{Keep, Kernel, Recoding, RotationMethod, Solver};
use hotelling_analysis::Setting::{
    Bootstrap, Categories, Choose, Covariance, Degree, Gamma, IgnoreCase, L1, Lambda,
    MaxIterations, Nonzeros, Rotate, Rows, Symmetrize, Variance, Weights,
};
use hotelling_analysis::{
    CategoricalSettings, Error, FactorSettings, KernelSettings, Message, Method, PcaSettings,
    ProbabilisticSettings, Result, RobustSettings, Setting, Sparsity,
};

use super::form::{Form, LISTED, WHOLE, count, each, must_be, number, positive};

/// One choice of the field "Method".
pub struct Offer {
    /// The program's command.
    pub name: &'static str,
    pub label: &'static str,
    /// Its controls, besides those that every method has.
    controls: &'static [Setting],
    read: fn(&Form) -> Result<Method>,
}

pub const OFFERS: &[Offer] = &[
    Offer {
        name: "pca",
        label: "PCA",
        controls: &[
            Weights,
            Variance,
            Choose,
            Rotate,
            Bootstrap,
            Setting::Solver,
            Covariance,
            Rows,
            Symmetrize,
        ],
        read: |form| pca(form).map(Method::Pca),
    },
    Offer {
        name: "ppca",
        label: "probabilistic PCA",
        controls: &[MaxIterations],
        read: |_| Ok(Method::Probabilistic(ProbabilisticSettings::default())),
    },
    Offer {
        name: "sparse",
        label: "sparse PCA",
        controls: &[Nonzeros, L1, MaxIterations, Covariance, Symmetrize],
        read: |form| sparsity(form).map(Method::Sparse),
    },
    Offer {
        name: "robust",
        label: "robust PCA",
        controls: &[Lambda, MaxIterations],
        read: |form| {
            Ok(Method::Robust(RobustSettings { lambda: form.read(Lambda, "above 0", positive)? }))
        },
    },
    Offer {
        name: "factor",
        label: "factor analysis",
        controls: &[Choose, Rotate, Bootstrap, MaxIterations, Covariance, Rows, Symmetrize],
        read: |form| {
            let rule = form.read(Choose, "parallel analysis for factors", |rule| {
                (rule == "parallel").then_some(())
            })?;
            Ok(Method::Factor(FactorSettings {
                rotation: rotation(form)?,
                by_parallel_analysis: rule.is_some(),
            }))
        },
    },
    Offer {
        name: "kernel",
        label: "kernel PCA",
        controls: &[Setting::Kernel, Gamma, Degree],
        read: |form| kernel(form).map(Method::Kernel),
    },
    Offer {
        name: "famd",
        label: "numbers and categories (FAMD)",
        controls: &[Weights, Categories, IgnoreCase],
        read: |form| Ok(categorical(form, Recoding::Famd)),
    },
    Offer {
        name: "mca",
        label: "categories (MCA)",
        controls: &[Weights, Categories, IgnoreCase],
        read: |form| Ok(categorical(form, Recoding::Mca)),
    },
    Offer {
        name: "ca",
        label: "counts (CA)",
        controls: &[Weights],
        read: |form| Ok(categorical(form, Recoding::Ca)),
    },
];

/// The method that the reader has chosen, with its own settings.
pub fn chosen(form: &Form) -> Result<Method> {
    let offer = OFFERS.iter().find(|offer| offer.name == form.method_name());
    (offer.ok_or_else(|| must_be(Setting::Command, LISTED))?.read)(form)
}

/// The names of the methods that have a control. None at all means every method.
pub fn having(setting: Setting) -> Vec<&'static str> {
    let offers = OFFERS.iter().filter(|offer| offer.controls.contains(&setting));
    offers.map(|offer| offer.name).collect()
}

fn pca(form: &Form) -> Result<PcaSettings> {
    let share = |text: &str| positive(text).filter(|&share| share <= 1.0);
    let share = form.read(Variance, "above 0 and at most 1, such as 0.95", share)?;
    let rules = [
        ("parallel", Keep::Parallel),
        ("cv", Keep::default()),
        ("minka", Keep::Minka),
        ("gavish-donoho", Keep::GavishDonoho),
        ("screenot", Keep::ScreeNot),
        ("kaiser", Keep::Kaiser),
    ];
    let solvers = [
        ("covariance", Solver::Covariance),
        ("gram", Solver::Gram),
        ("svd", Solver::Svd),
        ("krylov", Solver::Krylov),
        ("randomized", Solver::Randomized),
    ];
    Ok(PcaSettings {
        keep: form.pick(Choose, &rules)?.or(share.map(Keep::Variance)).unwrap_or_default(),
        cross_validate: form.text(Choose) == Some("cv"),
        rotation: rotation(form)?,
        solver: form.pick(Setting::Solver, &solvers)?.unwrap_or_default(),
        ..PcaSettings::default()
    })
}

fn rotation(form: &Form) -> Result<Option<RotationMethod>> {
    let rotations = [
        ("varimax", RotationMethod::Varimax),
        ("promax", RotationMethod::Promax),
        ("oblimin", RotationMethod::Oblimin),
    ];
    form.pick(Rotate, &rotations)
}

fn kernel(form: &Form) -> Result<KernelSettings> {
    let kernels = [
        ("polynomial", Kernel::Polynomial),
        ("linear", Kernel::Linear),
        ("cosine", Kernel::Cosine),
    ];
    Ok(KernelSettings {
        save_rows: false,
        kernel: form.pick(Setting::Kernel, &kernels)?.unwrap_or(Kernel::Rbf),
        gamma: form.read(Gamma, "above 0", positive)?,
        degree: form.read(Degree, WHOLE, |text| count(text)?.try_into().ok())?,
    })
}

fn categorical(form: &Form, recoding: Recoding) -> Method {
    let ignore_case = form.text(IgnoreCase).is_some();
    Method::Categorical(CategoricalSettings { recoding, ignore_case })
}

fn sparsity(form: &Form) -> Result<Sparsity> {
    let penalties = |text: &str| each(text, |item| number(item).filter(|&l1| l1 >= 0.0));
    let counts = form.read(Nonzeros, WHOLE, |text| each(text, count))?;
    let penalties = form.read(L1, "0 or more", penalties)?;
    let needs = || Message::from("sparse PCA needs ").then(Nonzeros).then(" or ");
    let sparsity = counts.map(Sparsity::Nonzeros).or(penalties.map(Sparsity::L1));
    sparsity.ok_or_else(|| Error::Usage(needs().then(L1)))
}
