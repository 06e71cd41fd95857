//! What to do about a fit that has not converged, whether that is an error or was asked for.

use crate::Setting;
use crate::error::Error;
use crate::fit::Job;
use crate::message::Message;
use crate::settings::{FitSettings, Method};
use crate::words::counted;

/// One sentence, which names what is most likely to help first.
pub fn advice(settings: &FitSettings) -> Message {
    let fewer = message!["a smaller ", Setting::Components];
    let cap = match settings.method {
        Method::Pca(_) | Method::Kernel(_) => return message!["Try ", fewer, "."],
        Method::Autoencoder(_) => Setting::Epochs,
        _ => Setting::MaxIterations,
    };
    match settings.method {
        // Its answer is the same in any units.
        Method::Factor { .. } => message!["Use ", fewer, ", or raise ", cap, "."],
        Method::Probabilistic { .. } if !settings.scale => {
            message!["Use ", Setting::Scale, " or ", fewer, ", or raise ", cap, "."]
        }
        _ if !settings.scale => message!["Use ", Setting::Scale, ", or raise ", cap, "."],
        // Its rank is not limited by the components that are kept.
        Method::Robust { .. } => message!["Raise ", cap, "."],
        _ => message!["Use ", fewer, ", or raise ", cap, "."],
    }
}

/// Words the error of a fit that has not converged, and lets any other pass.
pub fn explain(job: &Job<'_>, error: Error) -> Error {
    let Error::Library(hotelling::Error::NotConverged { iterations, residual, .. }) = error else {
        return error;
    };
    let steps = counted(iterations, "iteration");
    let state = format!("the fit has not converged after {steps} (residual {residual:.1e}). ");
    job.input.naming.error(message![state, advice(job.settings)])
}
