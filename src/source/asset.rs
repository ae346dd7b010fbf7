//! The files that content names.

use super::{Place, Problem};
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
    /// The file that was found for it.
    pub file: Option<Arc<Path>>,
    /// Why there is no file, or why it is not quite the one named.
    pub problem: Option<Arc<Problem>>,
}
