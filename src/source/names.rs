//! Comparing names as people mean them.

use std::cell::Cell;
use unicode_normalization::UnicodeNormalization;

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.trim().chars().filter(|letter| !matches!(letter, '_' | '-')).flat_map(char::to_lowercase)
}

/// Whether two keys or named values are the same, ignoring case, `_` and `-`.
pub(crate) fn same(one: &str, other: &str) -> bool {
    one == other || letters(one).eq(letters(other))
}

/// A spelling shared by the names that are the `same`.
pub(crate) fn folded(name: &str) -> String {
    letters(name).collect()
}

/// Text with each letter as one code point, however it was typed.
pub(crate) fn composed(text: &str) -> String {
    if unicode_normalization::is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// A spelling shared by names that differ only in case or in how their letters are composed.
pub(crate) fn caseless(name: &str) -> String {
    composed(&name.to_lowercase())
}

/// The known name that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LETTERS_COMPARED: usize = 64;

    let folded = |name| letters(name).take(LETTERS_COMPARED).collect::<String>();
    let typed = folded(name);
    let tolerance = typed.chars().count().div_ceil(3).max(1);

    let distances = known.into_iter().map(|known| (known, strsim::osa_distance(&typed, &folded(known))));
    let (nearest, distance) = distances.min_by_key(|(_, distance)| *distance)?;
    (distance <= tolerance).then_some(nearest)
}

/// Whether `typed` is so like `known` that it is more likely a slip than another name. This is for names that need
/// no declaring, so it is stricter than `nearest`.
pub(crate) fn is_slip_for(typed: &str, known: &str) -> bool {
    /// Among names this short, one letter is all that tells many apart.
    const SHORT: usize = 3;
    /// A name this long may have two slips.
    const LONG: usize = 10;
    const LONGEST: usize = 64;

    let [typed_length, known_length] = [typed, known].map(|name| letters(name).take(LONGEST + 1).count());
    let tolerance = if known_length >= LONG { 2 } else { 1 };
    if known_length > LONGEST || typed_length.abs_diff(known_length) > tolerance || tag(typed) != tag(known) {
        return false;
    }

    let [typed, known] = [typed, known].map(folded);
    let has_same_letters = typed.chars().all(|letter| known.contains(letter)) && typed_length >= known_length;
    let is_another_short_name = known_length <= SHORT && !has_same_letters;
    !is_another_short_name && strsim::osa_distance(&typed, &known) <= tolerance
}

/// What tells apart those of one kind: the digits of `GUARD2`, and the lone letter of `Guard B` or `Mr X`.
fn tag(name: &str) -> String {
    let words = name.split(|sign: char| !sign.is_alphanumeric());
    let lone_letters = words.filter(|word| word.chars().count() == 1).flat_map(letters);
    name.chars().filter(char::is_ascii_digit).chain(lone_letters).collect()
}

/// Finding the nearest name takes a pass over all of them, so a badly broken file gets only so many hints.
#[derive(Default)]
pub(crate) struct Hints {
    searches: Cell<u32>,
}

impl Hints {
    const MOST_SEARCHES: u32 = 100;

    pub fn give<T>(&self, search: impl FnOnce() -> Option<T>) -> Option<T> {
        if self.searches.get() == Self::MOST_SEARCHES {
            return None;
        }
        self.searches.set(self.searches.get() + 1);
        search()
    }
}

/// The cure for an unknown name: the nearest known one, or else some of them.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match nearest(name, known.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => listed(known),
    }
}

/// Some of the known names, as a cure.
pub(crate) fn listed<'a>(known: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 30;

    let mut known = known.into_iter();
    let shown: Vec<_> = known.by_ref().take(SHOWN).map(|name| format!("`{name}`")).collect();
    let more = if known.next().is_some() { ", …" } else { "" };
    if shown.is_empty() { "there are none yet; add it".into() } else { format!("known: {}{more}", shown.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::is_slip_for;

    #[test]
    fn a_swapped_lost_or_added_letter_is_a_slip() {
        let slips = [("SYLVEI", "sylvie"), ("gld", "gold"), ("Gold", "gold"), ("BOBB", "Bob"), ("Анан", "Анна")];
        for (typed, known) in slips.into_iter().chain([("Bartolomew ", "Bartholomeu"), ("TMO", "TOM")]) {
            assert!(is_slip_for(typed, known), "{typed}");
        }
    }

    #[test]
    fn short_numbered_and_lettered_names_are_others() {
        let others = [("TIM", "TOM"), ("hp", "mp"), ("GUARD2", "GUARD1"), ("GUARD2", "GUARD"), ("Guard B", "Guard A")];
        for (typed, known) in others.into_iter().chain([("WOMAN", "MAN"), ("MOTHER", "FATHER"), ("太郎", "次郎")]) {
            assert!(!is_slip_for(typed, known), "{typed}");
        }
    }
}
