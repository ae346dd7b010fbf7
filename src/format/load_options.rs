//! The user's settings for loading files.

use super::shared_casts::SharedCasts;
use super::translations::SharedCatalogues;
use crate::model::ThemeFile;
use crate::source::Listings;
use crate::source::languages::Language;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// What came of reading each file that might have been a theme. Copies share them.
type SharedThemes = Rc<RefCell<HashMap<Arc<Path>, Option<Arc<ThemeFile>>>>>;

/// What the user said about how to load.
#[derive(Clone, Default)]
pub(crate) struct LoadOptions {
    /// The folder where asset paths start, in place of the folders around the file.
    pub root: Option<PathBuf>,
    /// The Lua file to use, in place of the one that the file names or has beside it.
    pub script: Option<PathBuf>,
    /// Whether a broken arc is mended, rather than refused.
    pub mends_arcs: bool,
    /// The random seed for the Lua that builds an arc's trees.
    pub seed: u64,
    /// The language whose words and assets take the place of the script's own.
    pub language: Option<Language>,
    /// Whether each document lists all that a player reads in it.
    pub keeps_passages: bool,
    pub catalogues: SharedCatalogues,
    /// The folders that have been listed.
    pub listings: Listings,
    /// The cast files that this load has read.
    pub casts: SharedCasts,
    /// The theme files that this load has read.
    pub themes: SharedThemes,
}

impl LoadOptions {
    /// The same settings, for a load that trusts nothing that is known of any file or folder.
    pub fn afresh(&self) -> Self {
        Self { catalogues: SharedCatalogues::default(), listings: Listings::default(), ..self.for_new_load() }
    }

    /// The same settings, for a load of its own: files may have come, gone or changed since the last.
    pub fn for_new_load(&self) -> Self {
        Self {
            catalogues: self.catalogues.for_new_load(),
            listings: self.listings.for_new_load(),
            casts: SharedCasts::default(),
            themes: SharedThemes::default(),
            ..self.clone()
        }
    }
}
