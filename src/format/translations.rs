//! The translations in catalogues, which are read once for all the files that use them.

use super::catalogue::{self, MessageKey, PlacedMessage};
use super::markup;
use crate::model::Translation;
use crate::source::{Place, Problem, SourceFile, files, names};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// What one catalogue has translated.
pub(crate) struct Translations {
    by_key: HashMap<MessageKey, PlacedTranslation>,
    /// That of the file's bytes.
    checksum: u32,
}

struct PlacedTranslation {
    text: String,
    place: Place,
    is_fuzzy: bool,
}

impl Translations {
    fn new(messages: Vec<PlacedMessage>, checksum: u32) -> Self {
        let mut by_key = HashMap::with_capacity(messages.len());
        for PlacedMessage { message, place } in messages {
            if !message.is_obsolete && !message.translation().is_empty() {
                let text = names::composed(message.translation());
                by_key.insert(message.source.key(), PlacedTranslation { text, place, is_fuzzy: message.is_fuzzy() });
            }
        }
        Self { by_key, checksum }
    }
}

/// The first translation that is not fuzzy. In each catalogue, one for the context comes before one for anywhere.
pub(super) fn find(catalogues: &[Rc<Translations>], context: &str, text: &str) -> Translation {
    let keys = MessageKey::serving(context, text);
    let mut found = catalogues.iter().flat_map(|catalogue| keys.iter().filter_map(|key| catalogue.by_key.get(key)));
    match found.clone().find(|translation| !translation.is_fuzzy) {
        Some(fresh) => Translation::Given(markup::parse(&fresh.text), fresh.place.clone()),
        None => found.next().map_or(Translation::Missing, |stale| Translation::Stale(stale.place.clone())),
    }
}

type ReadCatalogue = Result<Rc<Translations>, Problem>;

/// The catalogues that have been read so far, by their identities. Copies share them.
#[derive(Clone, Default)]
pub(crate) struct SharedCatalogues {
    of_this_load: Rc<RefCell<HashMap<PathBuf, ReadCatalogue>>>,
    of_any_load: Rc<RefCell<HashMap<PathBuf, Rc<Translations>>>>,
}

impl SharedCatalogues {
    /// In the new load, a catalogue is parsed again only if its bytes have changed.
    pub(super) fn for_new_load(&self) -> Self {
        Self { of_this_load: Rc::default(), of_any_load: self.of_any_load.clone() }
    }

    pub(super) fn read(&self, path: &Path) -> ReadCatalogue {
        let mut known = self.of_this_load.borrow_mut();
        known.entry(files::identity(path)).or_insert_with_key(|identity| self.current(path, identity)).clone()
    }

    fn current(&self, path: &Path, identity: &Path) -> ReadCatalogue {
        let bytes = SourceFile::read_bytes(path)?;
        let checksum = crc32fast::hash(&bytes);
        let mut known = self.of_any_load.borrow_mut();
        if let Some(earlier) = known.get(identity).filter(|earlier| earlier.checksum == checksum) {
            return Ok(earlier.clone());
        }

        let translations = Rc::new(Translations::new(catalogue::read(path, &bytes)?, checksum));
        known.insert(identity.into(), translations.clone());
        Ok(translations)
    }
}
