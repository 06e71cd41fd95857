//! What to do about a fit that has not converged, whether that is an error or was asked for.

use crate::Setting;
use crate::error::Error;
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::FitSettings;
use crate::words::counted;

pub fn fewer() -> Message {
    message!["a smaller ", Setting::Components]
}

/// For a fit that columns in unlike units make slow, and so do many components.
pub fn usual_advice(settings: &FitSettings, cap: Setting) -> Message {
    use_or_raise(if settings.scale { fewer() } else { Setting::Scale.into() }, cap)
}

pub fn use_or_raise(remedy: Message, cap: Setting) -> Message {
    message!["Use ", remedy, ", or raise ", cap, "."]
}

/// Words the error of a fit that has not converged, and lets any other pass.
pub fn explain(error: Error, naming: &Naming, advice: Message) -> Error {
    let Error::Library(hotelling::Error::NotConverged { iterations, residual, .. }) = error else {
        return error;
    };
    let steps = counted(iterations, "iteration");
    let state = format!("the fit has not converged after {steps} (residual {residual:.1e}). ");
    naming.error(message![state, advice])
}
