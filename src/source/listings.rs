//! What folders hold, read once for all the files of a load.

use super::{NumberedName, files, names};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// No file system has a longer name than this, in letters.
const LONGEST_NAME: usize = 255;

/// Two changes to a folder may leave the same time on it, if they are no further apart than this.
const FINE_CLOCK_TICK: Duration = Duration::from_millis(50);
/// The same, where the file system keeps only whole seconds.
const COARSE_CLOCK_TICK: Duration = Duration::from_secs(2);

/// Listings by the identities of their folders.
type SharedListings = Rc<RefCell<HashMap<PathBuf, Rc<Listing>>>>;

/// The folders that have been listed so far. Copies share them.
#[derive(Clone, Default)]
pub(crate) struct Listings {
    of_this_load: SharedListings,
    of_any_load: SharedListings,
}

impl Listings {
    /// In the new load, a folder is listed again unless it has surely not changed.
    pub fn for_new_load(&self) -> Self {
        Self { of_this_load: SharedListings::default(), of_any_load: self.of_any_load.clone() }
    }

    pub(super) fn of(&self, folder: &Path) -> Rc<Listing> {
        // Paths such as `one/../art` and `two/../art` mean one folder.
        let identity = files::identity(folder);
        self.of_this_load.borrow_mut().entry(identity).or_insert_with_key(|folder| self.current(folder)).clone()
    }

    fn current(&self, folder: &Path) -> Rc<Listing> {
        let last_change = settled_last_change(folder);
        let mut known = self.of_any_load.borrow_mut();
        if let Some(earlier) = known.get(folder)
            && last_change.is_some()
            && earlier.last_change == last_change
        {
            return earlier.clone();
        }

        let listing = Rc::new(Listing::read(folder, last_change));
        known.insert(folder.into(), listing.clone());
        listing
    }
}

/// When a folder's entries last changed, if that is so long ago that a further change would leave another time.
fn settled_last_change(folder: &Path) -> Option<SystemTime> {
    if files::is_packed(folder) {
        return None;
    }
    let modified = folder.metadata().ok()?.modified().ok()?;
    let is_whole_second = modified.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() == 0;
    let tick = if is_whole_second { COARSE_CLOCK_TICK } else { FINE_CLOCK_TICK };
    (modified.elapsed().ok()? > tick).then_some(modified)
}

/// The entries of one folder.
pub(super) struct Listing {
    /// The folder's `settled_last_change`, just before it was listed.
    last_change: Option<SystemTime>,
    entries: Vec<String>,
    by_caseless_name: EntryIndex,
    /// It is made only once a file is missing.
    by_similarity_key: OnceCell<EntryIndex>,
    /// It is made only once numbered files are looked for.
    by_numberless_name: OnceCell<EntryIndex>,
}

impl Listing {
    fn read(folder: &Path, last_change: Option<SystemTime>) -> Self {
        let entries = files::names_in(folder);
        let by_caseless_name = EntryIndex::new(&entries, |name| [caseless_key(name)]);
        Self {
            last_change,
            entries,
            by_caseless_name,
            by_similarity_key: OnceCell::new(),
            by_numberless_name: OnceCell::new(),
        }
    }

    /// The entries that differ from `name` at most in case and in how their letters are composed, in order.
    pub fn entries_like(&self, name: &str) -> Vec<&str> {
        self.entries_with(caseless_key(name), &self.by_caseless_name)
    }

    /// The entries that have digits where `name` has its number, whatever their case, in order.
    pub fn numbered_like(&self, name: &NumberedName) -> Vec<&str> {
        let index = self.by_numberless_name.get_or_init(|| EntryIndex::new(&self.entries, numberless_keys));
        self.entries_with(numberless_key(&name.before, &name.after), index)
    }

    fn entries_with(&self, key: u64, index: &EntryIndex) -> Vec<&str> {
        let mut entries: Vec<_> = index.find(key).map(|entry| self.entries[entry].as_str()).collect();
        entries.sort_unstable();
        entries
    }

    /// The first entry that is one slip away from `name`, or differs from it in its ending.
    pub fn similar_to(&self, name: &str) -> Option<&str> {
        let is_similar = |entry: &&str| {
            Path::new(entry).file_stem() == Path::new(name).file_stem() || strsim::osa_distance(entry, name) <= 1
        };

        let index = self.by_similarity_key.get_or_init(|| EntryIndex::new(&self.entries, similarity_keys));
        let found = similarity_keys(name).into_iter().flat_map(|key| index.find(key));
        found.map(|entry| self.entries[entry].as_str()).filter(is_similar).min()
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
    fn new<Keys: IntoIterator<Item = u64>>(entries: &[String], keys_of: impl Fn(&str) -> Keys) -> Self {
        let mut keyed = Vec::new();
        for (entry, name) in entries.iter().enumerate() {
            keyed.extend(keys_of(name).into_iter().map(|key| KeyedEntry { key, entry }));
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

/// The key of the names that have any digits between `before` and `after`.
fn numberless_key(before: &str, after: &str) -> u64 {
    let is_digit = |letter: char| letter.is_ascii_digit();
    key_of([before.trim_end_matches(is_digit), after.trim_start_matches(is_digit)].map(names::caseless))
}

/// A key for each run of digits in a name.
fn numberless_keys(name: &str) -> Vec<u64> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let run_starts = name.match_indices(is_digit).map(|(at, _)| at).filter(|at| !name[..*at].ends_with(is_digit));
    run_starts.map(|at| numberless_key(&name[..at], &name[at..])).collect()
}

/// Similar names share one of these keys: that of the stem, of the whole name, or of the name without one letter.
fn similarity_keys(name: &str) -> Vec<u64> {
    let mut keys = vec![key_of(Path::new(name).file_stem()), key_of(name)];
    for (at, letter) in name.char_indices().take(LONGEST_NAME + 1) {
        keys.push(key_of([&name[..at], &name[at + letter.len_utf8()..]].concat()));
    }
    keys
}
