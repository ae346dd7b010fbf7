//! Telling which of a catalogue's former texts each new text is an edit of.
//!
//! A new text is compared only with a few: those that stood near its place, and those that share its rarest words.
//! So the work grows in step with the number of texts, even when all of them have been edited.

use super::message::MessageKey;
use crate::format::markup;
use crate::source::Sorting;
use std::collections::HashMap;

/// How many former texts on either side of the expected one count as near.
const NEAR: usize = 4;
const RAREST_WORDS: usize = 3;
/// How many of the former texts with one word are looked at.
const TEXTS_A_WORD: usize = 8;
/// How alike two texts must be, from 0 to 1, if their contexts are the same, and if they are not.
const LEAST_LIKENESS_IN_CONTEXT: f64 = 0.45;
const LEAST_LIKENESS_ELSEWHERE: f64 = 0.6;
/// Failing that, how much of the shorter text the longer must hold: if it stands in the other's gap, and if the former
/// was repeated, so that its gaps are not known.
const LEAST_OVERLAP_IN_GAP: f64 = 0.4;
const LEAST_OVERLAP_IF_REPEATED: f64 = 0.7;

/// A text that the content has gained or lost.
pub(super) struct ChangedText<'a> {
    context: Option<&'a str>,
    /// Without its tags.
    text: String,
    /// Where among the former messages it stood, or would have stood.
    pub position: usize,
    gap: Option<Gap>,
}

impl<'a> ChangedText<'a> {
    pub fn new(key: &'a MessageKey, position: usize, gap: Option<Gap>) -> Self {
        Self { context: key.context.as_deref(), text: markup::parse(&key.text).plain(), position, gap }
    }
}

pub(super) struct FormerText<'a> {
    pub changed: ChangedText<'a>,
    /// How many new texts may be edits of it.
    pub lost_places: usize,
    pub is_repeated: bool,
}

/// The unchanged messages on either side of a text, as their former positions. At an end there is none.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    before: Option<usize>,
    after: Option<usize>,
}

impl Gap {
    /// For a row of messages, in which each unchanged one has its former position.
    pub fn around_each(row: &[Option<usize>]) -> Vec<Self> {
        let mut gaps = Vec::with_capacity(row.len());
        let mut before = None;
        for run in row.split_inclusive(Option::is_some) {
            let after = run.last().copied().flatten();
            gaps.resize(gaps.len() + run.len(), Self { before, after });
            before = after;
        }
        gaps
    }

    fn meets(self, other: Self) -> bool {
        self.before == other.before || self.after == other.after
    }
}

/// A new text and the former one that it is an edit of, as indices.
pub(super) struct Edit {
    pub new: usize,
    pub former: usize,
}

/// Two texts that are alike enough.
struct Candidate {
    edit: Edit,
    /// How far they are above the least likeness. It is below 0 if they only overlap.
    merit: f64,
    distance: usize,
}

/// Each new text is in at most one edit. `former` is in order of position.
pub(super) fn find_edits(new: &[ChangedText], former: &[FormerText]) -> Vec<Edit> {
    if former.is_empty() {
        return Vec::new();
    }
    let mut candidates = candidates(new, former);
    candidates.order_by(|one, other| other.merit.total_cmp(&one.merit).then(one.distance.cmp(&other.distance)));

    let mut is_new_taken = vec![false; new.len()];
    let mut places_left: Vec<_> = former.iter().map(|text| text.lost_places).collect();
    let mut edits = Vec::new();
    for Candidate { edit, .. } in candidates {
        if !is_new_taken[edit.new] && places_left[edit.former] > 0 {
            is_new_taken[edit.new] = true;
            places_left[edit.former] -= 1;
            edits.push(edit);
        }
    }
    edits
}

fn candidates(new: &[ChangedText], former: &[FormerText]) -> Vec<Candidate> {
    let former_features: Vec<_> = former.iter().map(|text| Features::of(&text.changed.text)).collect();
    let index = WordIndex::of(former);

    let mut candidates = Vec::new();
    for (new_index, changed) in new.iter().enumerate() {
        let expected = former.partition_point(|other| other.changed.position < changed.position);
        let mut others: Vec<_> = (expected.saturating_sub(NEAR)..former.len().min(expected + NEAR + 1)).collect();
        others.extend(index.sharing_rare_words(&changed.text, expected));
        others.sort_unstable();
        others.dedup();

        let features = Features::of(&changed.text);
        for other in others {
            let shares = features.shared_with(&former_features[other]);
            if let Some(merit) = shares.and_then(|shares| merit(changed, &former[other], shares)) {
                let edit = Edit { new: new_index, former: other };
                candidates.push(Candidate { edit, merit, distance: other.abs_diff(expected) });
            }
        }
    }
    candidates
}

fn merit(new: &ChangedText, former: &FormerText, Shares { likeness, overlap }: Shares) -> Option<f64> {
    let is_in_context = former.changed.context.is_none_or(|context| Some(context) == new.context);
    let least = if is_in_context { LEAST_LIKENESS_IN_CONTEXT } else { LEAST_LIKENESS_ELSEWHERE };
    let is_in_gap = new.gap.zip(former.changed.gap).is_some_and(|(one, other)| one.meets(other));
    let overlaps =
        (is_in_gap && overlap >= LEAST_OVERLAP_IN_GAP) || (former.is_repeated && overlap >= LEAST_OVERLAP_IF_REPEATED);
    (likeness >= least || (is_in_context && overlaps)).then_some(likeness - least)
}

/// For each word, the indices of the texts that have it, in order.
struct WordIndex<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> WordIndex<'a> {
    fn of(texts: &'a [FormerText]) -> Self {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for (index, text) in texts.iter().enumerate() {
            for word in words(&text.changed.text) {
                by_word.entry(word).or_default().push(index);
            }
        }
        Self(by_word)
    }

    /// Of many texts with one word, those nearest to the `expected` one.
    fn sharing_rare_words(&self, text: &str, expected: usize) -> impl Iterator<Item = usize> {
        let mut lists: Vec<_> = words(text).filter_map(|word| self.0.get(word)).collect();
        lists.order_by_key(|list| list.len());
        lists.into_iter().take(RAREST_WORDS).flat_map(move |list| {
            let before = list.partition_point(|index| *index < expected).saturating_sub(TEXTS_A_WORD / 2);
            let first = before.min(list.len().saturating_sub(TEXTS_A_WORD));
            list[first..].iter().copied().take(TEXTS_A_WORD)
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What two texts have in common, from 0 to 1.
struct Shares {
    /// As a share of the features of both.
    likeness: f64,
    /// As a share of the features of the shorter.
    overlap: f64,
}

/// A number for each word of a text, and for each two neighbouring letters whatever their case, sorted.
struct Features(Vec<u64>);

impl Features {
    fn of(text: &str) -> Self {
        // No pair of letters has the highest bit.
        let mut features: Vec<_> =
            words(text).map(|word| 1 << 63 | u64::from(crc32fast::hash(word.as_bytes()))).collect();
        let mut last = ' ';
        for letter in text.chars().flat_map(char::to_lowercase).chain([' ']) {
            features.push(u64::from(last) << 32 | u64::from(letter));
            last = letter;
        }
        features.sort_unstable();
        Self(features)
    }

    /// There is nothing if one text is many times the longer.
    fn shared_with(&self, other: &Self) -> Option<Shares> {
        const MOST_TIMES_LONGER: usize = 12;

        let mut ours = self.0.as_slice();
        let mut theirs = other.0.as_slice();
        let shorter = ours.len().min(theirs.len());
        let longer = ours.len().max(theirs.len());
        if longer > MOST_TIMES_LONGER * shorter {
            return None;
        }

        let mut shared = 0;
        while let (Some(our), Some(their)) = (ours.first(), theirs.first()) {
            shared += usize::from(our == their);
            ours = &ours[usize::from(our <= their)..];
            theirs = &theirs[usize::from(their <= our)..];
        }
        let shared = shared as f64;
        Some(Shares { likeness: 2.0 * shared / (shorter + longer) as f64, overlap: shared / shorter as f64 })
    }
}
