//! What folders hold, read once for all the files of a load.

use super::{files, names};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// No file system has a longer name than this, in letters.
const LONGEST_NAME: usize = 255;

/// The folders that have been listed so far. Copies share them, and none is ever listed again.
#[derive(Clone, Default)]
pub(crate) struct Listings(Rc<RefCell<HashMap<PathBuf, Rc<Listing>>>>);

impl Listings {
    pub(super) fn of(&self, folder: &Path) -> Rc<Listing> {
        // Paths such as `one/../art` and `two/../art` mean one folder.
        let identity = files::identity(folder);
        self.0.borrow_mut().entry(identity).or_insert_with(|| Rc::new(Listing::read(folder))).clone()
    }
}

/// The entries of one folder.
pub(super) struct Listing {
    entries: Vec<OsString>,
    by_caseless_name: EntryIndex,
    /// It is made only once a file is missing.
    by_similarity_key: OnceCell<EntryIndex>,
}

impl Listing {
    fn read(folder: &Path) -> Self {
        let entries: Vec<_> =
            folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
        let by_caseless_name = EntryIndex::new(&entries, |name| [caseless_key(name)]);
        Self { entries, by_caseless_name, by_similarity_key: OnceCell::new() }
    }

    /// The entries that differ from `name` at most in case and in how their letters are composed, in order.
    pub fn entries_like(&self, name: &str) -> Vec<&OsStr> {
        let found = self.by_caseless_name.find(caseless_key(name));
        let mut entries: Vec<_> = found.map(|entry| self.entries[entry].as_os_str()).collect();
        entries.sort();
        entries
    }

    /// The first entry that is one slip away from `name`, or differs from it in its ending.
    pub fn similar_to(&self, name: &str) -> Option<&str> {
        let is_similar = |entry: &&str| {
            Path::new(entry).file_stem() == Path::new(name).file_stem() || strsim::osa_distance(entry, name) <= 1
        };

        let index = self.by_similarity_key.get_or_init(|| EntryIndex::new(&self.entries, similarity_keys));
        let found = similarity_keys(name).into_iter().flat_map(|key| index.find(key));
        found.filter_map(|entry| self.entries[entry].to_str()).filter(is_similar).min()
    }
}

/// Finds a folder's entries by keys that are worked out from their names.
struct EntryIndex(Vec<KeyedEntry>);

struct KeyedEntry {
    key: u64,
    /// An index in `Listing::entries`.
    entry: usize,
}

impl EntryIndex {
    fn new<Keys: IntoIterator<Item = u64>>(entries: &[OsString], keys_of: impl Fn(&str) -> Keys) -> Self {
        let mut keyed = Vec::new();
        for (entry, name) in entries.iter().enumerate() {
            keyed.extend(keys_of(&name.to_string_lossy()).into_iter().map(|key| KeyedEntry { key, entry }));
        }
        keyed.sort_unstable_by_key(|keyed| keyed.key);
        Self(keyed)
    }

    fn find(&self, key: u64) -> impl Iterator<Item = usize> {
        let first = self.0.partition_point(|keyed| keyed.key < key);
        self.0[first..].iter().take_while(move |keyed| keyed.key == key).map(|keyed| keyed.entry)
    }
}

fn key_of(text: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

fn caseless_key(name: &str) -> u64 {
    key_of(names::caseless(name))
}

/// Similar names share one of these keys: that of the stem, of the whole name, or of the name without one letter.
fn similarity_keys(name: &str) -> Vec<u64> {
    let mut keys = vec![key_of(Path::new(name).file_stem()), key_of(name)];
    for (at, letter) in name.char_indices().take(LONGEST_NAME + 1) {
        keys.push(key_of([&name[..at], &name[at + letter.len_utf8()..]].concat()));
    }
    keys
}
