//! Reading font files.

use super::bitmap::Bitmap;
use crate::model::{Rect, xy};
use crate::source::{Code, Place, Problem, files};
use harfrust::ShaperFont;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;
use std::sync::Arc;

const BUILT_IN: &[u8] = include_bytes!("../../assets/fonts/NotoSans-Regular.ttf");
/// The size, in pixels to the em, that fontdue is told to make fine curves for.
const FINE_CURVE_PIXELS: f32 = 400.0;

/// A font in memory, which can shape text and rasterise glyphs.
pub(super) struct Face {
    bytes: Arc<Cow<'static, [u8]>>,
    tables: harfrust::Font,
    /// fontdue outlines every glyph at load, which takes a second for a CJK font, so that waits until one is drawn.
    outlines: OnceCell<Option<fontdue::Font>>,
    fine_outlines: OnceCell<Option<fontdue::Font>>,
}

/// How closely straight lines follow a glyph's curves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Curves {
    Usual,
    /// For text that may be enlarged until the usual lines would show as corners.
    Fine,
}

impl Face {
    fn parse(bytes: Cow<'static, [u8]>) -> Option<Self> {
        let bytes = Arc::new(bytes);
        let shared_bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        let tables = harfrust::Font::new(shared_bytes, 0)?;

        let is_usable = tables.units_per_em() > 0 && tables.num_glyphs() > 0;
        is_usable.then(|| Self { bytes, tables, outlines: OnceCell::new(), fine_outlines: OnceCell::new() })
    }

    pub fn built_in() -> Self {
        Self::parse(Cow::Borrowed(BUILT_IN)).expect("the built-in font is sound")
    }

    pub fn load(path: &Path) -> Result<Self, Problem> {
        let bytes = files::read(path).map_err(|error| files::cannot_read(path, error))?;
        Self::parse(Cow::Owned(bytes)).ok_or_else(|| not_a_font(path))
    }

    pub fn shaper(&self) -> ShaperFont<'_, '_> {
        ShaperFont::new(&self.tables)
    }

    pub fn units_per_em(&self) -> f64 {
        f64::from(self.tables.units_per_em())
    }

    fn outlines_with(&self, glyph_id: u16, curves: Curves) -> Option<&fontdue::Font> {
        let usual = fontdue::FontSettings::default();
        let (outlines, settings) = match curves {
            Curves::Usual => (&self.outlines, usual),
            Curves::Fine => (&self.fine_outlines, fontdue::FontSettings { scale: FINE_CURVE_PIXELS, ..usual }),
        };
        let outlines = outlines.get_or_init(|| fontdue::Font::from_bytes(&self.bytes[..], settings).ok());
        outlines.as_ref().filter(|outlines| glyph_id < outlines.glyph_count())
    }

    /// The rectangle around a glyph's ink, in ems from its origin.
    pub fn bounds(&self, glyph_id: u16, curves: Curves) -> Rect {
        let Some(outlines) = self.outlines_with(glyph_id, curves) else { return Rect::default() };
        let fontdue::OutlineBounds { xmin, ymin, width, height } = outlines.metrics_indexed(glyph_id, 1.0).bounds;
        Rect::at(xy(xmin.into(), (-ymin - height).into()), xy(width.into(), height.into()))
    }

    /// Draws a glyph at a size of `pixels` to the em. A glyph without ink has no bitmap.
    pub fn rasterize(&self, glyph_id: u16, pixels: f64, curves: Curves) -> Option<Bitmap> {
        let outlines = self.outlines_with(glyph_id, curves)?;
        let (metrics, alphas) = outlines.rasterize_indexed(glyph_id, pixels as f32);
        // fontdue measures upwards, to the glyph's bottom edge.
        let bearing = xy(f64::from(metrics.xmin), -f64::from(metrics.ymin) - metrics.height as f64);
        (!alphas.is_empty()).then_some(Bitmap { width: metrics.width, alphas, bearing })
    }
}

/// Fails unless a file is a font that can be used.
pub(crate) fn verify(path: &Path) -> Result<(), Problem> {
    Face::load(path)?;
    Ok(())
}

fn not_a_font(path: &Path) -> Problem {
    Problem::error(Code::UnreadableAsset, format!("`{}` is not a font, or is damaged", path.display()))
        .at(Place::whole(path))
        .cure("use a TrueType or OpenType file")
}
