//! How often a file names each speaker or actor, which tells a misspelt name from a new one.

use crate::model::Cast;
use crate::source::{Code, Place, Problem, names};
use std::collections::HashMap;

/// A name that is used more often than this is meant, unless the cast's name that it is like is never used.
const MOST_SLIPS: usize = 2;
/// A name that the cast lacks is known once it is used so many times as often as the one that is like it.
const USES_PER_SLIP: usize = 3;

#[derive(Default)]
pub(in crate::format) struct NameUses {
    /// The cast as it is written, without those whom the file adds by naming them.
    cast: Cast,
    /// In the order of their first uses.
    used: Vec<UsedName>,
    by_caseless_name: HashMap<String, usize>,
}

struct UsedName {
    name: String,
    count: usize,
    first_place: Place,
    /// Whether there are pictures under this name, so that it is somebody's.
    has_art: bool,
}

impl NameUses {
    pub fn set_cast(&mut self, cast: &Cast) {
        self.cast = cast.clone();
    }

    pub fn note(&mut self, name: &str, place: Place) {
        let name = name.trim();
        if name.is_empty() {
            return;
        }

        let index = *self.by_caseless_name.entry(names::caseless(name)).or_insert(self.used.len());
        if index == self.used.len() {
            self.used.push(UsedName { name: name.into(), count: 0, first_place: place, has_art: false });
        }
        self.used[index].count += 1;
    }

    pub fn note_art_of(&mut self, name: &str) {
        if let Some(index) = self.by_caseless_name.get(&names::caseless(name)) {
            self.used[*index].has_art = true;
        }
    }

    /// A warning at the first use of each name that is probably a slip for another.
    pub(super) fn slips(&self) -> Vec<Problem> {
        let hints = names::Hints::default();
        let strangers = self.used.iter().filter(|used| !used.has_art && self.cast.find(&used.name).is_none());
        strangers.filter_map(|used| hints.give(|| self.slip(used))).collect()
    }

    fn slip(&self, used: &UsedName) -> Option<Problem> {
        let name = &used.name;
        let cast_names = || self.cast.actors().iter().flat_map(|actor| [&actor.id, &actor.name]);
        let caseless = names::caseless(name);
        if cast_names().any(|known| names::caseless(known) == caseless) {
            return None;
        }

        let is_rare = used.count <= MOST_SLIPS;
        let in_cast = cast_names().find(|known| names::is_slip_for(name, known) && (is_rare || self.count(known) == 0));
        let mut frequent = self.used.iter().filter(|known| is_rare && known.count >= used.count * USES_PER_SLIP);
        let near = in_cast.or_else(|| Some(&frequent.find(|known| names::is_slip_for(name, &known.name))?.name))?;

        let problem = Problem::warning(Code::NearMiss, format!("`{name}` is taken for somebody new"));
        Some(problem.at(used.first_place.clone()).cure(format!("did you mean `{near}`?")))
    }

    fn count(&self, name: &str) -> usize {
        self.by_caseless_name.get(&names::caseless(name)).map_or(0, |index| self.used[*index].count)
    }
}
