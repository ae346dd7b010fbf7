//! The files that content names.

use super::{LayerPath, Place, Problem, Sequence};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AssetKind {
    Picture,
    Sound,
    Font,
    Text,
}

/// A file that content names.
#[derive(Clone, Debug)]
pub(crate) struct Asset {
    pub kind: AssetKind,
    /// The path as the content has it.
    pub written: Arc<str>,
    pub place: Place,
    /// The file that was found for it, or for its first frame. For a layer of a painting it is a `LayerPath`.
    pub file: Option<Arc<Path>>,
    /// The file that has the layer, if it is one.
    pub painting: Option<Arc<Path>>,
    /// For a sound, one spelling for all the ways to name that file.
    pub identity: Option<Arc<Path>>,
    pub frames: Frames,
    /// Why there is no file, or why it is not quite the one named.
    pub problem: Option<Arc<Problem>>,
}

/// Where the frames of a picture are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Frames {
    /// The asset does not move, even if its file is animated.
    One,
    /// It has as many as its file has.
    OfFile,
    /// So many lie side by side in its file.
    Sheet(u32),
    Numbered(Sequence),
}

impl Asset {
    /// The file that changes when the asset is saved again.
    pub fn saved_file(&self) -> Option<&Arc<Path>> {
        self.painting.as_ref().or(self.file.as_ref())
    }

    /// Sounds with no file are told apart by their names.
    pub fn is_same_sound(&self, other: &Self) -> bool {
        self.identity == other.identity && (self.identity.is_some() || self.written == other.written)
    }

    /// The files that a numbered path stands for.
    pub fn sequence(&self) -> Option<&Sequence> {
        match &self.frames {
            Frames::Numbered(sequence) => Some(sequence),
            Frames::One | Frames::OfFile | Frames::Sheet(_) => None,
        }
    }
}

impl AssetKind {
    /// The endings that a name of this kind may leave out.
    pub(super) fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Picture => &[".png", ".jpg", ".jpeg", ".webp"],
            Self::Sound => &[".ogg", ".wav", ".mp3", ".flac", ".opus"],
            Self::Font | Self::Text => &[".cues", ".txt"],
        }
    }

    /// Whether a name has one of those endings, or for a picture is that of a painting or of its layer.
    pub fn is_named_by(self, name: &str) -> bool {
        let path = Path::new(name);
        let is_painted = LayerPath::is_painting(path) || LayerPath::readings(path).next().is_some();
        let lower_case = name.to_lowercase();
        (self == Self::Picture && is_painted) || self.endings().iter().any(|ending| lower_case.ends_with(ending))
    }
}
