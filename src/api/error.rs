//! What the library fails with.

use crate::source::{Code, Problem, Problems};

/// Something that is wrong, as a message that names the file, the place and the cure.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(super) fn of(problems: impl Into<Problems>) -> Self {
        Self(problems.into().to_string())
    }

    /// For an argument that does not suit.
    pub(super) fn of_usage(why: impl Into<String>) -> Self {
        Self::of(Problem::error(Code::Usage, why))
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
