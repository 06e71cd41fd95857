use hotelling_io::{Image, ImageFormat};

use crate::*;

#[test]
fn values_are_clipped_and_survive_a_png() {
    let image = Image::from_values(2, 1, &[-0.5, 0.2, 1.5, 0.0, 0.5, 1.0]).unwrap();
    let again = Image::read(Source::bytes("x", image.encode(ImageFormat::Png).unwrap())).unwrap();
    assert_eq!((again.width(), again.bytes()), (2, &[0, 51, 255, 0, 128, 255][..]));
}

#[test]
fn transparent_pixels_are_white() {
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(1, 1).write_to(&mut png, image::ImageFormat::Png).unwrap();
    assert_eq!(Image::read(Source::bytes("x", png.into_inner())).unwrap().bytes(), [255; 3]);
}

#[test]
fn an_image_past_the_limit_is_refused_from_its_header() {
    let mut jpeg = Image::from_bytes(1, 1, vec![0; 3]).unwrap().encode(ImageFormat::Jpeg).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0x3f);
    assert!(
        Image::read(Source::bytes("x", jpeg)).unwrap_err().to_string().contains("over the limit")
    );
}
