//! Telling which of a catalogue's former texts each new text is an edit of.
//!
//! A new text is compared only with a few: those that stood near its place, and those that share its rarest words.
//! So the work grows in step with the number of texts, even when all of them have been edited.

use std::collections::HashMap;

/// How many former texts on either side of the expected one count as near.
const NEAR: usize = 4;
const RAREST_WORDS: usize = 3;
/// How many of the former texts with one word are looked at.
const TEXTS_A_WORD: usize = 8;
/// How alike two texts must be, from 0 to 1, if their contexts are the same, and if they are not.
const LEAST_LIKENESS_IN_CONTEXT: f64 = 0.45;
const LEAST_LIKENESS_ELSEWHERE: f64 = 0.6;

/// A text that the content has gained or lost.
pub(super) struct ChangedText<'a> {
    pub context: Option<&'a str>,
    pub text: &'a str,
    /// Where among the former messages it stood, or would have stood.
    pub position: usize,
}

/// A new text and the former one that it is an edit of, as indices.
pub(super) struct Edit {
    pub new: usize,
    pub former: usize,
}

/// Two texts that are alike enough.
struct Candidate {
    edit: Edit,
    /// How far they are above the least likeness.
    merit: f64,
    distance: usize,
}

/// Each text is in at most one edit. `former` is in order of position.
pub(super) fn find_edits(new: &[ChangedText], former: &[ChangedText]) -> Vec<Edit> {
    if former.is_empty() {
        return Vec::new();
    }
    let mut candidates = candidates(new, former);
    candidates.sort_by(|one, other| other.merit.total_cmp(&one.merit).then(one.distance.cmp(&other.distance)));

    let mut is_new_taken = vec![false; new.len()];
    let mut is_former_taken = vec![false; former.len()];
    let mut edits = Vec::new();
    for Candidate { edit, .. } in candidates {
        if !is_new_taken[edit.new] && !is_former_taken[edit.former] {
            is_new_taken[edit.new] = true;
            is_former_taken[edit.former] = true;
            edits.push(edit);
        }
    }
    edits
}

fn candidates(new: &[ChangedText], former: &[ChangedText]) -> Vec<Candidate> {
    let former_features: Vec<_> = former.iter().map(|changed| Features::of(changed.text)).collect();
    let index = WordIndex::of(former);

    let mut candidates = Vec::new();
    for (new_index, changed) in new.iter().enumerate() {
        let expected = former.partition_point(|other| other.position < changed.position);
        let mut others: Vec<_> = (expected.saturating_sub(NEAR)..former.len().min(expected + NEAR + 1)).collect();
        others.extend(index.sharing_rare_words(changed.text, expected));
        others.sort_unstable();
        others.dedup();

        let features = Features::of(changed.text);
        for other in others {
            let is_in_context = former[other].context.is_none_or(|context| Some(context) == changed.context);
            let least = if is_in_context { LEAST_LIKENESS_IN_CONTEXT } else { LEAST_LIKENESS_ELSEWHERE };
            let merit = features.likeness(&former_features[other]) - least;
            if merit >= 0.0 {
                let edit = Edit { new: new_index, former: other };
                candidates.push(Candidate { edit, merit, distance: other.abs_diff(expected) });
            }
        }
    }
    candidates
}

/// For each word, the indices of the texts that have it, in order.
struct WordIndex<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> WordIndex<'a> {
    fn of(texts: &[ChangedText<'a>]) -> Self {
        let mut by_word = HashMap::<_, Vec<_>>::new();
        for (index, changed) in texts.iter().enumerate() {
            for word in words(changed.text) {
                by_word.entry(word).or_default().push(index);
            }
        }
        Self(by_word)
    }

    /// Of many texts with one word, those nearest to the `expected` one.
    fn sharing_rare_words(&self, text: &str, expected: usize) -> impl Iterator<Item = usize> {
        let mut lists: Vec<_> = words(text).filter_map(|word| self.0.get(word)).collect();
        lists.sort_by_key(|list| list.len());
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

    /// The share of their features that two texts have in common, which is 0 if one is many times the longer.
    fn likeness(&self, other: &Self) -> f64 {
        const MOST_TIMES_LONGER: usize = 4;

        let mut ours = self.0.as_slice();
        let mut theirs = other.0.as_slice();
        if ours.len().max(theirs.len()) > MOST_TIMES_LONGER * ours.len().min(theirs.len()) {
            return 0.0;
        }

        let mut shared = 0;
        while let (Some(our), Some(their)) = (ours.first(), theirs.first()) {
            shared += usize::from(our == their);
            ours = &ours[usize::from(our <= their)..];
            theirs = &theirs[usize::from(their <= our)..];
        }
        2.0 * shared as f64 / (self.0.len() + other.0.len()) as f64
    }
}
