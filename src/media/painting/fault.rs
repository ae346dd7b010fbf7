//! Why a painting cannot be read.

use crate::media::area::Area;
use crate::media::unreadable::{cause_of, unreadable_painting};
use crate::source::{Code, Place, Problem, limits};
use std::io;
use std::path::Path;

pub(super) enum Fault {
    /// The file is missing, damaged or half-written, as this tells.
    Damaged(String),
    /// The painting is in this mode or depth.
    Unsupported(&'static str),
    /// What is too much follows the file's name in a message.
    Limit { excess: String, cure: &'static str },
}

impl Fault {
    pub fn damaged(cause: &str) -> Self {
        Self::Damaged(cause.into())
    }

    /// Fails for an area that is larger than a picture may be. `subject` follows the file's name in a message.
    pub fn check_size(area: Area, subject: &str, cure: &'static str) -> Result<(), Self> {
        let [width, height] = area.size();
        if limits::is_picture_size(width, height) {
            return Ok(());
        }
        let excess = format!("{subject} {width} x {height}; the limit is 32,768 a side and 128 megapixels");
        Err(Self::Limit { excess, cure })
    }

    pub fn into_problem(self, path: &Path) -> Problem {
        let name = path.display();
        let problem = match self {
            Self::Damaged(cause) => unreadable_painting(path, &cause),
            Self::Limit { excess, cure } => Problem::error(Code::Limit, format!("`{name}` {excess}")).cure(cure),
            Self::Unsupported(kind) => {
                let message = format!("`{name}` is a painting in {kind}, which is not supported");
                Problem::error(Code::UnreadableAsset, message)
                    .cure("convert it to RGB or grey, at 8 or 16 bits a channel (in Photoshop: Image > Mode)")
            }
        };
        problem.at(Place::whole(path))
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Damaged(cause_of(&error))
    }
}
