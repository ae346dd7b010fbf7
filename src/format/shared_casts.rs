//! Cast files, read once for all the files of a load that use them.

use crate::model::{Cast, Uses};
use crate::source::{Asset, AssetKind, Problem};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// The casts that have been read so far. Copies share them.
pub(super) type SharedCasts = Rc<RefCell<HashMap<CastSource, Rc<SharedCast>>>>;

/// All that decides what comes of reading a cast file.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct CastSource {
    pub file: Arc<Path>,
    /// Where the asset paths of the file that uses the cast may start.
    pub roots: Vec<PathBuf>,
}

/// What came of reading a cast file.
pub(crate) struct SharedCast {
    pub cast: Cast,
    pub problems: Vec<Problem>,
    pub uses: Arc<Uses>,
    /// The cast's art, by its kind and its name as written.
    pub art: HashMap<(AssetKind, String), Asset>,
    /// Where asset paths may start, now that the cast's own folder is one of those places.
    pub roots: Vec<PathBuf>,
    /// The folders where art that is missing may turn up.
    pub awaited_folders: Vec<PathBuf>,
}
