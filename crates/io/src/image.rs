//! PNG and JPEG images, as red, green and blue values.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader, codecs};

use crate::bytes::source::Source;
use crate::error::{Error, Result};
use crate::limits::IMAGE_PIXELS;

/// An image of eight-bit pixels, row after row from the top left, each as red, green and blue.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image(image::RgbImage);

/// The formats that an image can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImageFormat {
    /// Lossless.
    Png,
    /// At quality 90.
    Jpeg,
}

impl Image {
    /// Decodes a PNG or a JPEG and turns it upright. Transparent pixels are laid on white.
    ///
    /// # Errors
    /// If the source is neither, is damaged, or has more than [`IMAGE_PIXELS`].
    pub fn read(mut source: Source) -> Result<Self> {
        let bytes = source.stream().and_then(|stream| stream.read_at_most(8 * IMAGE_PIXELS));
        bytes
            .and_then(|bytes| decode(&bytes))
            .map(Self)
            .map_err(|error| error.in_file(source.name()))
    }

    /// An image from its bytes, or `None` unless there are three for each pixel.
    pub fn from_bytes(width: usize, height: usize, rgb: Vec<u8>) -> Option<Self> {
        let exact = width.checked_mul(height)?.checked_mul(3)? == rgb.len();
        image::RgbImage::from_raw(width.try_into().ok()?, height.try_into().ok()?, rgb)
            .filter(|_| exact)
            .map(Self)
    }

    /// An image from values between 0 and 1, which are clipped and rounded.
    pub fn from_values(width: usize, height: usize, rgb: &[f64]) -> Option<Self> {
        Self::from_bytes(
            width,
            height,
            rgb.iter().map(|value| (value * 255.0).round() as u8).collect(),
        )
    }

    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.0.width() as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height() as usize
    }

    /// Three bytes for each pixel.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The bytes over 255.
    pub fn values(&self) -> Vec<f64> {
        self.0.iter().map(|&byte| f64::from(byte) / 255.0).collect()
    }

    /// The bytes of a file.
    ///
    /// # Errors
    /// If the format cannot hold an image of this size.
    pub fn encode(&self, format: ImageFormat) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let ((width, height), rgb) = (self.0.dimensions(), image::ExtendedColorType::Rgb8);
        match format {
            ImageFormat::Png => {
                codecs::png::PngEncoder::new(&mut bytes).write_image(&self.0, width, height, rgb)
            }
            ImageFormat::Jpeg => codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 90)
                .write_image(&self.0, width, height, rgb),
        }
        .map_err(|error| Error::data(format!("the image cannot be written: {error}")))?;
        Ok(bytes)
    }
}

fn decode(bytes: &[u8]) -> Result<image::RgbImage> {
    let unreadable =
        |error| Error::data(format!("this is not a readable PNG or JPEG image ({error})"));
    let mut decoder = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()?
        .into_decoder()
        .map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > IMAGE_PIXELS {
        return Err(Error::limit(format!(
            "{width} x {height} pixels are over the limit of {} million; scale the image down",
            IMAGE_PIXELS / 1_000_000
        )));
    }
    if bytes.starts_with(&[0xff, 0xd8]) && !jpeg_is_complete(bytes) {
        return Err(Error::data("the JPEG image is cut short; copy or save it again"));
    }
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    if !image.has_alpha() {
        return Ok(image.into_rgb8());
    }
    let layer = image.into_rgba8();
    Ok(image::RgbImage::from_fn(layer.width(), layer.height(), |x, y| {
        let [red, green, blue, alpha] = layer[(x, y)].0.map(u32::from);
        image::Rgb(
            [red, green, blue]
                .map(|value| ((value * alpha + 255 * (255 - alpha) + 127) / 255) as u8),
        )
    }))
}

/// Whether the marker that ends a JPEG is reached. The decoder would paint what is missing grey.
/// Segments are stepped over by their lengths, since one may hold a thumbnail with an end of its own.
fn jpeg_is_complete(mut bytes: &[u8]) -> bool {
    while let Some(marker) = memchr::memchr(0xff, bytes) {
        let length = match bytes[marker + 1..] {
            [0xd9, ..] => return true,
            [0x02..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        bytes = bytes.get(marker + length..).unwrap_or_default();
    }
    false
}
