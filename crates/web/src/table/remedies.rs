//! The remedies in messages, as the page's controls.

use hotelling_analysis::{Remedy, Setting};
use serde::Serialize;

use super::fields::{Field, Kind, field_of};
use super::form::Form;
use super::methods::having;

/// A button under a message. It gives a field a value, or else takes the reader to the field.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Button {
    /// The field's name.
    pub field: &'static str,
    /// All that the field is to hold.
    pub value: Option<String>,
    /// The fields that it empties, since they say the same thing in another way.
    pub clears: Vec<&'static str>,
    /// What the button says.
    pub text: String,
}

/// The field of a remedy, and its value in the field's words, unless the page cannot do that.
fn control(remedy: &Remedy) -> Option<(&'static Field, Option<&str>)> {
    let field = field_of(remedy.setting)?;
    let words = match (field.kind, remedy.value.as_deref()) {
        (Kind::Choice { options }, Some(value)) => {
            Some(options.iter().find(|(name, _)| *name == value)?.1)
        }
        (_, value) => value,
    };
    Some((field, words))
}

/// How a message names a remedy.
pub fn wording(remedy: &Remedy) -> String {
    match (control(remedy), remedy.setting, &remedy.value) {
        (Some((field, Some(words))), ..) => format!("“{}: {words}”", field.label),
        (Some((field, None)), ..) => format!("“{}”", field.label),
        (None, Setting::Command, Some(command)) => format!("the program's command “{command}”"),
        (None, Setting::Model, _) => "the model's file".into(),
        (None, Setting::Report, _) => "the report".into(),
        (None, setting, _) => format!("the program's option for {setting:?}").to_lowercase(),
    }
}

/// The button for a remedy, if its field is in the form as the reader has it.
pub fn button(remedy: &Remedy, form: &Form) -> Option<Button> {
    let (field, _) = control(remedy)?;
    let methods = having(field.setting);
    if !(methods.is_empty() || methods.contains(&form.method_name())) {
        return None;
    }
    let value = match (field.kind, form.text(field.setting), &remedy.value) {
        (Kind::Check, None, _) => Some("on".to_owned()),
        (Kind::List { .. }, Some(old), Some(more)) => {
            let new = more.split(',').filter(|item| !old.split(',').any(|had| had == *item));
            Some(new.fold(old.to_owned(), |list, item| list + "," + item))
        }
        (_, _, value) => value.clone(),
    };
    let verb = if value.is_some() { "Use" } else { "Go to" };
    let rivals = form.rivals(field.setting).into_iter().filter(|_| value.is_some());
    let clears = rivals.filter_map(field_of).map(|rival| rival.name).collect();
    Some(Button { field: field.name, value, clears, text: format!("{verb} {}", wording(remedy)) })
}

/// The buttons for several remedies, as they are if each is pressed after those before it.
pub fn all_buttons(remedies: &[Remedy], mut form: Form) -> Vec<Button> {
    let press = |remedy: &Remedy| {
        let button = button(remedy, &form)?;
        form.set(remedy.setting, button.value.clone()?);
        Some(button)
    };
    let all: Option<Vec<_>> = remedies.iter().map(press).collect();
    all.filter(|all| all.len() > 1).unwrap_or_default()
}
