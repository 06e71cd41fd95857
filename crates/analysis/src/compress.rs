//! A picture rebuilt from a few numbers for each patch.

use hotelling::Patches;
use hotelling_io::{Image, ImageFormat, OutputFile, Source};
use serde_json::json;

use crate::Setting;
use crate::error::{Error, Result};
use crate::outcome::Outcome;
use crate::words::{counted, percent};

/// How to cut up a picture, and how much of it to keep.
#[derive(Debug, Clone, Copy)]
pub struct CompressSettings {
    /// The numbers kept for each patch.
    pub components: usize,
    /// The side of a patch, in pixels.
    pub patch: usize,
}

/// Fits PCA to the patches of a picture, and writes the picture that it rebuilds to `output`.
///
/// # Errors
/// If the source is no picture, its patches are too few or too large, or the file cannot be written.
pub fn compress(
    source: Source,
    settings: CompressSettings,
    output: Option<(OutputFile, ImageFormat)>,
) -> Result<Outcome> {
    let name = source.name().to_owned();
    let image = Image::read(source)?;
    let (width, height) = (image.width(), image.height());
    let shape = [width, height, 3];
    let patches = Patches::cut(&image.values(), shape, settings.patch)?;
    let compressed = patches.compress(settings.components).map_err(|error| {
        Error::in_file(&name, message![error.to_string(), "; try another ", Setting::Patch])
    })?;
    let (count, k, unexplained) =
        (patches.count(), compressed.code_length(), compressed.unexplained());
    drop(patches);
    if let Some((file, format)) = output {
        let rebuilt = Image::from_values(width, height, &compressed.rebuild());
        let rebuilt =
            rebuilt.ok_or_else(|| Error::in_file(&name, "the picture changed its size"))?;
        file.finish_with(&rebuilt.encode(format)?)?;
    }

    let (across, down) = (settings.patch.min(width), settings.patch.min(height));
    let patch = 3 * across * down;
    let stored = count * k + (k + 1) * patch;
    let fewer = if k < settings.components { ", which is all that they have" } else { "" };
    let summary = format!(
        "{name}: {width} x {height} pixels, cut into patches of {across} x {down}\n\
         Patches:     {count}, each of {} kept as {k}{fewer}\n\
         Unexplained: {} of their variance\n\
         Stored:      {} with the mean patch and the components, {} of the picture's",
        counted(patch, "number"),
        percent(unexplained, 4),
        counted(stored, "number"),
        percent(stored as f64 / image.bytes().len() as f64, 1),
    );
    let json = json!({ "patches": count, "code_length": k, "unexplained": unexplained });
    Ok(Outcome { summary: summary.into(), json, ..Outcome::default() })
}
