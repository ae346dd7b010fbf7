//! Fonts, and shaping a text with the first that has each letter.

use crate::model::{Point, xy};
use crate::source::{Code, Place, Problem, files};
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use unicode_normalization::char::is_combining_mark;

const BUILT_IN: &[u8] = include_bytes!("../../assets/fonts/NotoSans-Regular.ttf");

pub(super) struct Face {
    bytes: Arc<Cow<'static, [u8]>>,
    tables: harfrust::Font,
    /// fontdue outlines every glyph at load, which takes a second for a CJK font: so only when one is drawn.
    outlines: OnceCell<Option<fontdue::Font>>,
}

impl Face {
    fn new(bytes: Cow<'static, [u8]>) -> Option<Self> {
        let bytes = Arc::new(bytes);
        let tables = harfrust::Font::new(bytes.clone() as Arc<dyn AsRef<[u8]> + Send + Sync>, 0)?;
        (tables.units_per_em() > 0 && tables.num_glyphs() > 0).then(|| Self {
            bytes,
            tables,
            outlines: OnceCell::new(),
        })
    }

    pub fn built_in() -> Self {
        Self::new(BUILT_IN.into()).expect("the built-in font is sound")
    }

    pub fn load(path: &Path) -> Result<Self, Problem> {
        Self::new(files::read(path).map_err(|error| files::cannot_read(path, error))?.into()).ok_or_else(|| {
            let problem =
                Problem::error(Code::UnreadableAsset, format!("`{}` is not a font, or is damaged", path.display()));
            problem.at(Place::whole(path)).cure("use a TrueType or OpenType file")
        })
    }

    pub fn rasterize(&self, glyph: u16, pixels: f64) -> Option<(fontdue::Metrics, Vec<u8>)> {
        let outlines =
            self.outlines.get_or_init(|| fontdue::Font::from_bytes(&self.bytes[..], Default::default()).ok());
        let outlines = outlines.as_ref().filter(|outlines| glyph < outlines.glyph_count())?;
        Some(outlines.rasterize_indexed(glyph, pixels as f32))
    }
}

pub(crate) fn verify(path: &Path) -> Result<(), Problem> {
    Face::load(path).map(drop)
}

/// Measured in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub face: usize,
    /// 0 is the box that stands for a missing glyph.
    pub id: u16,
    /// The byte at which its letter begins.
    pub cluster: usize,
    pub advance: f64,
    pub offset: Point,
}

/// A quick way to be sure that no glyph is missing. Shaping may still find one for what this does not.
pub(super) fn covers(faces: &[Rc<Face>], text: &str) -> bool {
    faces.last().is_some_and(|face| {
        let shaper = ShaperFont::new(&face.tables);
        text.chars().all(|letter| has(&shaper, letter))
    })
}

fn has(shaper: &ShaperFont, letter: char) -> bool {
    shaper.nominal_glyph(letter as u32).is_some_and(|id| id.to_u32() != 0)
}

/// The last face is the last resort.
pub(super) fn shape(faces: &[Rc<Face>], text: &str) -> Vec<Glyph> {
    let shapers: Vec<_> = faces.iter().map(|face| ShaperFont::new(&face.tables)).collect();
    let letters: Vec<_> = text
        .char_indices()
        .map(|(at, letter)| (at, if letter.is_control() || letter == '\u{2028}' { ' ' } else { letter }))
        .collect();
    let mut chosen = Vec::new();
    // A mark can only be placed by the font of the letter that it sits on.
    for cluster in letters.chunk_by(|_, (_, next)| is_combining_mark(*next)) {
        let having = |letters: &[(usize, char)]| {
            shapers.iter().position(|shaper| letters.iter().all(|(_, letter)| has(shaper, *letter)))
        };
        let face = having(cluster).or_else(|| having(&cluster[..1])).unwrap_or(faces.len() - 1);
        chosen.extend(cluster.iter().map(|(at, letter)| (face, *at, *letter)));
    }
    let mut glyphs = Vec::new();
    for run in chosen.chunk_by(|one, other| one.0 == other.0) {
        let (face, mut buffer) = (run[0].0, Buffer::new());
        run.iter().for_each(|(_, at, letter)| buffer.push(*letter as u32, *at as u32));
        // Rows are filled from the left; right-to-left scripts are not supported.
        buffer.set_direction(harfrust::Direction::LeftToRight);
        buffer.guess_segment_properties();
        if harfrust::shape(&shapers[face], &mut buffer, ShapeOptions::new()).is_ok() {
            let em = f64::from(faces[face].tables.units_per_em());
            glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| Glyph {
                face,
                id: info.glyph_id as u16,
                cluster: info.cluster as usize,
                advance: f64::from(position.x_advance) / em,
                offset: xy(position.x_offset.into(), (-position.y_offset).into()) / em,
            }));
        }
    }
    glyphs
}
