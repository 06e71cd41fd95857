//! The paper's Figure 3 for any photograph: one fit, and then a picture for each code length.

use hotelling::Patches;
use hotelling_relatives::Compressed;

use crate::Result;

/// A photograph whose patches have been fitted.
#[derive(Debug)]
pub struct Photograph {
    longest: Compressed<f64>,
    patches: usize,
}

impl Photograph {
    /// The most pixels either way. This is half the size of the course's photograph, and with
    /// patches of half the paper's side it has the paper's 234 of them.
    pub const LARGEST: usize = 576;
    const PATCH: usize = 32;
    /// Longer codes add little that the eye can see, and take more than a frame to rebuild.
    const LONGEST_CODE: usize = 60;

    /// Fits pixels of four bytes, as a canvas holds them. The fourth, the opacity, is ignored.
    ///
    /// # Errors
    /// If the picture is empty or larger than [`LARGEST`](Self::LARGEST), or all its patches are
    /// alike.
    pub fn new(rgba: &[u8], width: usize, height: usize) -> Result<Self> {
        if width.max(height) > Self::LARGEST {
            return Err(format!("the picture is over {} pixels long", Self::LARGEST).into());
        }
        let colors = rgba.as_chunks::<4>().0.iter().flat_map(|pixel| &pixel[..3]);
        let values: Vec<f64> = colors.map(|&byte| f64::from(byte)).collect();
        let patches = Patches::cut(&values, [width, height, 3], Self::PATCH)?;
        let longest = patches.compress(Self::LONGEST_CODE)?;
        if longest.code_length() == 0 {
            return Err("the picture is too small or too plain to have different patches".into());
        }
        Ok(Self { longest, patches: patches.count() })
    }

    /// The longest code that can be shown.
    pub fn longest_code(&self) -> usize {
        self.longest.code_length()
    }

    /// The pixels that codes of `length` numbers rebuild, and a sentence about them.
    pub fn rebuild(&self, length: usize) -> (Vec<u8>, String) {
        let codes = self.longest.shortened(length);
        let values = codes.rebuild();
        let mut rgba = vec![u8::MAX; values.len() / 3 * 4];
        for (pixel, color) in rgba.chunks_exact_mut(4).zip(values.as_chunks::<3>().0) {
            // The cast clips what lies outside a byte's range.
            pixel[..3].copy_from_slice(&color.map(|value| (value + 0.5) as u8));
        }
        let caption = format!(
            "A code of length {} for each of {} patches leaves {:.1}% of their variance unexplained.",
            codes.code_length(),
            self.patches,
            100.0 * codes.unexplained(),
        );
        (rgba, caption)
    }
}
