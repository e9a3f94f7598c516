//! A figure as a one-page PDF, with the letters that it uses embedded.

use super::Figure;
use super::raster::{failed, tree};
use crate::error::Result;
use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

const POINTS_PER_INCH: f64 = 72.0;

pub fn pdf(figure: &Figure) -> Result<Vec<u8>> {
    let [width, height] = [figure.inches.0, figure.inches.1].map(|inches| (inches * POINTS_PER_INCH) as f32);
    let size = Size::from_wh(width, height).expect("the size was checked");
    // TeX includes no later version without a warning.
    let version = krilla::configure::ConfigurationBuilder::new().with_version(krilla::configure::PdfVersion::Pdf15);
    let configuration = version.finish().map_err(|cause| failed(format!("{cause:?}")))?;
    let mut document = Document::new_with(krilla::SerializeSettings { configuration, ..Default::default() });
    let mut page = document.start_page_with(PageSettings::new(size));
    let mut surface = page.surface();
    surface.draw_svg(&tree(figure)?, size, SvgSettings::default());
    surface.finish();
    page.finish();
    document.finish().map_err(|cause| failed(format!("{cause:?}")))
}
