//! Figures as pixels: PNG files and animated GIFs.

use super::{Figure, fonts};
use crate::error::{Error, Result, error};
use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use std::io::Write;

const METRES_PER_INCH: f64 = 0.0254;
/// The picture is painted in this many strips at once, on any number of threads.
const STRIPS: u32 = 2;
const GIF_WIDTH: u32 = 900;
/// In hundredths of a second. The last frame is held.
const FRAME_DELAYS: (u16, u16) = (45, 300);

pub(super) fn failed(cause: impl std::fmt::Display) -> Error {
    error!("a figure could not be drawn: {cause}. Please report this.")
}

pub(super) fn tree(figure: &Figure) -> Result<Tree> {
    Tree::from_str(&figure.svg, &Options { fontdb: fonts::for_text(&figure.svg), ..Options::default() }).map_err(failed)
}

/// Red, green and blue for each pixel, row by row, in strips from the top.
fn pixels(figure: &Figure, (width, height): (u32, u32)) -> Result<Vec<Vec<u8>>> {
    let tree = tree(figure)?;
    let scale = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    let rows = height.div_ceil(STRIPS);
    let strip = |top: u32| {
        let mut pixmap = Pixmap::new(width, rows.min(height - top)).expect("the size was checked");
        pixmap.data_mut().fill(255);
        resvg::render(&tree, scale.post_translate(0.0, -(top as f32)), &mut pixmap.as_mut());
        let mut bytes = pixmap.take();
        let count = bytes.len() / 4;
        // Moving all four bytes is faster than moving three; the next pixel overwrites the extra one.
        (0..count).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 4, 3 * pixel));
        bytes.truncate(3 * count);
        bytes
    };
    Ok((0..STRIPS).into_par_iter().map(|k| strip(k * rows)).collect())
}

fn size_at(figure: &Figure, dpi: f64) -> (u32, u32) {
    ((figure.inches.0 * dpi).round() as u32, (figure.inches.1 * dpi).round() as u32)
}

pub fn png(figure: &Figure, dpi: f64) -> Result<Vec<u8>> {
    let (size, mut bytes) = (size_at(figure, dpi), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    let per_metre = (dpi / METRES_PER_INCH).round() as u32;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Up);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    let mut writer = encoder.write_header().map_err(failed)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failed)?;
    pixels(figure, size)?.iter().try_for_each(|strip| stream.write_all(strip)).map_err(failed)?;
    stream.finish().and_then(|()| writer.finish()).map_err(failed)?;
    Ok(bytes)
}

pub fn gif(frames: &[Figure], dpi: f64) -> Result<Vec<u8>> {
    let full = size_at(&frames[0], dpi);
    let width = full.0.min(GIF_WIDTH);
    let size = (width as u16, (full.1 * width / full.0) as u16);
    let frame = |(at, figure): (usize, &Figure)| {
        let mut frame =
            gif::Frame::from_rgb_speed(size.0, size.1, &pixels(figure, (size.0.into(), size.1.into()))?.concat(), 10);
        frame.delay = if at + 1 == frames.len() { FRAME_DELAYS.1 } else { FRAME_DELAYS.0 };
        Ok(frame)
    };
    let frames: Vec<gif::Frame> = frames.par_iter().enumerate().map(frame).collect::<Result<_>>()?;
    let mut encoder = gif::Encoder::new(Vec::new(), size.0, size.1, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    frames.iter().try_for_each(|frame| encoder.write_frame(frame)).map_err(failed)?;
    encoder.into_inner().map_err(failed)
}
