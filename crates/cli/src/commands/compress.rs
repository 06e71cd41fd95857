//! `hotelling compress`

use anyhow::{Context, Result};
use hotelling::patches::{ImageShape, Patches};
use hotelling_io::{Image, ImageFormat, Source};
use serde_json::json;

use crate::args::CompressArgs;
use crate::results::Run;
use crate::words::{counted, percent};

pub fn run(args: &CompressArgs) -> Result<()> {
    let mut run = Run::new([&args.image], args.json);
    let format = args.output.as_deref().map(ImageFormat::of).transpose()?;
    let file = run.optional(&args.output)?;
    let source = Source::open(&args.image)?;
    let name = source.name().to_owned();
    let image = Image::read(source)?;

    let (width, height) = (image.width(), image.height());
    let patches =
        Patches::cut(&image.values(), ImageShape { width, height, channels: 3 }, args.patch)?;
    let compressed =
        patches.compress(args.k).with_context(|| format!("{name}: try another --patch"))?;
    let (count, k, unexplained) =
        (patches.count(), compressed.code_length(), compressed.unexplained());
    drop(patches);
    if let Some((file, format)) = file.zip(format) {
        let rebuilt = Image::from_values(width, height, &compressed.rebuild())
            .context("the picture changed its size")?;
        file.finish_with(&rebuilt.encode(format)?)?;
    }

    let summary = || {
        let (across, down) = (args.patch.min(width), args.patch.min(height));
        let patch = 3 * across * down;
        let stored = count * k + (k + 1) * patch;
        let fewer = if k < args.k { ", which is all that they have" } else { "" };
        format!(
            "{name}: {width} x {height} pixels, cut into patches of {across} x {down}\n\
             Patches:     {count}, each of {} kept as {k}{fewer}\n\
             Unexplained: {} of their variance\n\
             Stored:      {} with the mean patch and the components, {:.1}% of the picture's",
            counted(patch, "number"),
            percent(unexplained),
            counted(stored, "number"),
            100.0 * stored as f64 / image.bytes().len() as f64,
        )
    };
    run.finish(
        || json!({ "patches": count, "code_length": k, "unexplained": unexplained }),
        summary,
    )
}
