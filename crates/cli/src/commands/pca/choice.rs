//! The rules for the number of components, and their reasons in words.

use hotelling::{Keep, Pca, Real};
use hotelling_plot::Suggestion;

use crate::args::{Choice, PcaArgs};

pub fn keep(args: &PcaArgs) -> Keep {
    let by_number = args.fit.k.map(Keep::Components).or(args.variance.map(Keep::Variance));
    by_number.or(args.choose.map(rule)).unwrap_or(Keep::All)
}

fn rule(choice: Choice) -> Keep {
    match choice {
        Choice::Minka => Keep::Minka,
        Choice::Parallel => Keep::Parallel,
        Choice::GavishDonoho => Keep::GavishDonoho,
        Choice::Kaiser => Keep::Kaiser,
    }
}

pub fn reason(choice: Choice) -> &'static str {
    match choice {
        Choice::Minka => {
            "Minka's rule keeps the number of components with the most Bayesian evidence."
        }
        Choice::Parallel => {
            "Parallel analysis keeps the components that beat those of random, unrelated columns."
        }
        Choice::GavishDonoho => {
            "Gavish and Donoho's threshold keeps the components that stand above the noise."
        }
        Choice::Kaiser => {
            "Kaiser's rule keeps the components with more variance than the average column."
        }
    }
}

/// What the chosen rule says, or else the one that suits the fit, if the spectrum is known.
pub fn suggestion<T: Real>(args: &PcaArgs, pca: &Pca<T>) -> Option<Suggestion> {
    let suited = match (args.covariance, args.fit.scale) {
        (true, _) => Choice::Kaiser,
        (false, true) => Choice::Parallel,
        (false, false) => Choice::GavishDonoho,
    };
    let (choice, components) = match args.choose {
        Some(choice) => (choice, pca.components().rows()),
        None => (suited, pca.suggest(rule(suited)).ok()?),
    };
    Some(Suggestion { components, reason: reason(choice).to_owned() })
}
