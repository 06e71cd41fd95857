//! The photograph of the paper's Figure 3.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hotelling::Patches;
use hotelling_io::{Image, Source};

use super::{Origin, bundled};

/// The side of the paper's patches, in pixels.
const PATCH: usize = 64;
/// The paper takes every fourth pixel of its photograph each way.
const STRIDE: usize = 4;

#[derive(Debug)]
pub struct Photo {
    pub origin: Origin,
    pub image: Image,
}

impl Photo {
    /// The paper's code lengths.
    pub const CODE_LENGTHS: [usize; 3] = [5, 10, 15];

    pub fn stand_in() -> Result<Self> {
        let image = Image::read(bundled("picos-de-europa.png")?)?;
        Ok(Self { origin: Origin::StandIn("Picos de Europa"), image })
    }

    /// Thins a photograph without filtering, and crops it from the top left to whole patches.
    pub fn original(path: &Path) -> Result<Self> {
        let full = Image::read(Source::open(path)?)?;
        let cropped = |pixels: usize| pixels.div_ceil(STRIDE) / PATCH * PATCH;
        let (width, height) = (cropped(full.width()), cropped(full.height()));
        ensure!(width * height > 0, "{} is too small to give one patch", path.display());
        let pixels = full.bytes().as_chunks::<3>().0;
        let rows = pixels.chunks(full.width()).step_by(STRIDE).take(height);
        let thinned = rows.flat_map(|row| row.iter().step_by(STRIDE).take(width));
        let image = Image::from_bytes(width, height, thinned.flatten().copied().collect());
        Ok(Self { origin: Origin::file(path), image: image.context("cannot crop the photograph")? })
    }

    pub fn patches(&self) -> Result<Patches<f64>> {
        let (width, height) = (self.image.width(), self.image.height());
        Ok(Patches::cut(&self.image.values(), [width, height, 3], PATCH)?)
    }
}
