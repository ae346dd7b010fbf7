//! Opening a font file, and telling why it cannot be drawn.

use super::face::Face;
use super::glyph_bounds;
use crate::source::files::{self, Mapping};
use crate::source::{Code, Place, Problem};
use harfrust::Font;
use harfrust::font::{Blob, Format};
use std::path::Path;
use std::sync::Arc;

/// A file of more bytes than this is not read whole, unless it is in a pack.
const LARGEST_READ_FILE: u64 = 2 << 20;
/// How many of a font's characters are looked at to find one that has ink.
const MOST_SAMPLED_CHARACTERS: usize = 10_000;
/// A font in which no glyph is narrower than this is damaged.
const WIDEST_IN_EMS: f64 = 10.0;

/// Why a file cannot be drawn as a font.
#[derive(Clone, Copy)]
enum Fault {
    WebFont,
    PostScript,
    NotAFont,
    MissingTable(&'static str),
    NoCharacters,
    OnlyBitmaps,
    OnlySvg,
    NoOutlines,
    NoInk,
    NoWidths,
}

pub(super) fn load(path: &Path) -> Result<Face, Problem> {
    let cannot_read = |error| files::cannot_read(path, error);
    let (_, byte_count) = files::open(path).map_err(cannot_read)?;

    let face = if byte_count > LARGEST_READ_FILE && !files::is_packed(path) {
        let mapping = Arc::new(Mapping::open(path).map_err(cannot_read)?);
        parse(Blob::Shared(mapping.clone())).map(|font| Face::mapped(font, mapping))
    } else {
        let bytes = Blob::from(files::read(path).map_err(cannot_read)?);
        parse(bytes.clone()).map(|font| Face::in_memory(font, bytes))
    };
    face.map_err(|fault| fault.problem(path))
}

/// Fails unless a file is a font that can be drawn.
pub(crate) fn verify(path: &Path) -> Result<(), Problem> {
    load(path)?;
    Ok(())
}

fn parse(bytes: Blob) -> Result<Font, Fault> {
    if bytes.starts_with(b"wOF") {
        return Err(Fault::WebFont);
    }
    match Format::new(&bytes) {
        Some(Format::Sfnt(_)) => {}
        Some(Format::Type1) => return Err(Fault::PostScript),
        Some(Format::Cff(_)) | None => return Err(Fault::NotAFont),
    }

    let font = Font::new(bytes, 0).ok_or(Fault::NotAFont)?;
    fault_of(&font).map_or(Ok(font), Err)
}

fn fault_of(font: &Font) -> Option<Fault> {
    let tables = font.tables();
    let needed = [("cmap", tables.cmap_data()), ("hhea", tables.hhea_data()), ("hmtx", tables.hmtx_data())];
    if let Some((name, _)) = needed.iter().find(|(_, table)| table.is_none()) {
        return Some(Fault::MissingTable(name));
    }
    if font.units_per_em() == 0 || font.num_glyphs() == 0 {
        return Some(Fault::NotAFont);
    }
    if font.charmap().unicodes().next().is_none() {
        return Some(Fault::NoCharacters);
    }

    let sample = || font.charmap().unicodes().take(MOST_SAMPLED_CHARACTERS).map(|(_, glyph)| glyph);
    if sample().any(|glyph| glyph_bounds::of(font, glyph).is_some()) {
        let sound_widths = 1.0..WIDEST_IN_EMS * f64::from(font.units_per_em());
        let mut widths = sample().map(|glyph| font.glyph_metrics().h_advance(glyph));
        (!widths.any(|width| sound_widths.contains(&f64::from(width)))).then_some(Fault::NoWidths)
    } else if tables.ebdt_data().is_some() {
        Some(Fault::OnlyBitmaps)
    } else if tables.svg_data().is_some() {
        Some(Fault::OnlySvg)
    } else if font.outline_glyphs().is_empty() {
        Some(Fault::NoOutlines)
    } else {
        Some(Fault::NoInk)
    }
}

impl Fault {
    fn problem(self, path: &Path) -> Problem {
        let why = match self {
            Self::WebFont => "is a WOFF font, which is packed for the web",
            Self::PostScript => "is a PostScript Type 1 font",
            Self::NotAFont => "is not a font, or is damaged",
            Self::MissingTable(name) => &format!("is a font that is cut short or damaged: it has no `{name}` table"),
            Self::NoCharacters => "is a font that names no Unicode characters",
            Self::OnlyBitmaps => "is a font that has only bitmaps of fixed sizes, and no outlines",
            Self::OnlySvg => "is a font that has only SVG pictures, and no outlines",
            Self::NoOutlines => "is a font that is cut short or damaged: it has no outlines",
            Self::NoInk => "is a font whose glyphs are all blank or damaged",
            Self::NoWidths => "is a font whose glyphs' widths are damaged",
        };
        let cure = match self {
            Self::WebFont | Self::PostScript => "use its TrueType or OpenType file, or convert it to one",
            Self::NotAFont => "use a TrueType or OpenType file",
            Self::MissingTable(_) | Self::NoOutlines | Self::NoInk | Self::NoWidths => {
                "get the file again, or use another font"
            }
            Self::NoCharacters => "use a Unicode edition of it, or another font",
            Self::OnlyBitmaps => "use a font with outlines",
            Self::OnlySvg => "use its COLR or colour bitmap edition",
        };
        Problem::error(Code::UnreadableAsset, format!("`{}` {why}", path.display())).at(Place::whole(path)).cure(cure)
    }
}
