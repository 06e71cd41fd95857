//! The reflector that sends (3, 4) onto the first axis.

use hotelling::eigen::Reflector;

use super::*;

pub fn draw(_: &Data) -> Result<Picture> {
    let mut image = [3.0, 4.0];
    let x = Point::from(image);
    Reflector::onto_axis(&image, 0).apply(&mut image);
    let (image, origin) = (Point::from(image), (0.0, 0.0));
    let v = (x.0 - image.0, x.1 - image.1);
    let on_mirror = |along: f64| (-along * v.1, along * v.0);
    Ok(Chart::new(Axis::linear("x₁").range(-6.0, 5.0), Axis::linear("x₂").range(-2.0, 5.5))
        .title("The mirror lies halfway between x and βe")
        .size(420.0, 250.0)
        .equal_aspect()
        .mark(Mark::line([on_mirror(-0.22), on_mirror(0.65)]).color(Color::GREY).size(3.0))
        .mark(Mark::arrow(origin, x).color(Color::BLUE))
        .mark(Mark::arrow(origin, image).color(Color::BLUE))
        .mark(Mark::arrow(image, x).color(Color::RED).dashed())
        .mark(Mark::text_after(x, "x").color(Color::BLUE))
        .mark(Mark::text((-4.0, -0.7), "Hx = βe").color(Color::BLUE))
        .mark(Mark::text((0.6, 3.9), "v = x − βe").color(Color::RED))
        .mark(Mark::text((-3.6, 4.5), "mirror"))
        .draw())
}
