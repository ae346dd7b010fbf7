//! Pairing each message that the content calls for with the former one that it takes its translation from.

use super::edited::{self, ChangedText, Edit, FormerText, Gap};
use super::message::{Message, MessageKey, Source};
use super::scenes::Scenes;
use super::template;
use std::collections::{HashMap, HashSet, VecDeque};

/// The `wanted` messages with their translations, and then those that are gone. One of these may repeat a wanted key.
pub(super) fn merge(wanted: Vec<Message>, former: &[Message]) -> Vec<Message> {
    let keys_of = |messages: &[Message]| messages.iter().map(|message| message.source.key()).collect::<Vec<_>>();
    let [wanted_keys, former_keys] = [&wanted, former].map(keys_of);
    let live_count = former.partition_point(|message| !message.is_obsolete);
    let scenes = Scenes::new(&former_keys[..live_count], &wanted_keys);

    let mut merge = Merge {
        taken: vec![None; wanted.len()],
        places_taken: vec![0; former.len()],
        present_keys: former_keys.iter().map(|key| scenes.present_key(key)).collect(),
        wanted,
        wanted_keys: &wanted_keys,
        former,
        former_keys: &former_keys,
    };
    merge.take_unchanged();
    merge.take_moved(|key| (key.speaker(), &key.text));
    merge.take_moved(|key| (None, &key.text));
    merge.take_edited();

    let gone = merge.left_over().into_iter().map(|index| former[index].clone());
    let obsolete = gone.map(|message| Message { references: String::new(), is_obsolete: true, ..message });
    merge.wanted.into_iter().chain(obsolete).collect()
}

struct Merge<'a> {
    wanted: Vec<Message>,
    wanted_keys: &'a [MessageKey],
    /// The obsolete ones come last.
    former: &'a [Message],
    former_keys: &'a [MessageKey],
    /// For each former message, its key with its scene's new name.
    present_keys: Vec<Option<MessageKey>>,
    /// For each wanted message, the index of the former one that it has taken.
    taken: Vec<Option<usize>>,
    /// For each former message, how many places in the content have taken it.
    places_taken: Vec<usize>,
}

/// Whether a former translation is known to be meant for the place that takes it.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Certain,
    Doubtful,
}

impl<'a> Merge<'a> {
    fn take_unchanged(&mut self) {
        let indices: HashMap<_, _> = self.wanted_keys.iter().zip(0..).collect();
        for former in 0..self.former.len() {
            if let Some(wanted) = self.present_keys[former].as_ref().and_then(|key| indices.get(key)) {
                self.take(*wanted, former, Claim::Certain);
            }
        }
    }

    /// Pairs, in order, the messages of one `group`: a text, and perhaps its speaker.
    fn take_moved(&mut self, group: fn(&'a MessageKey) -> (Option<&'a str>, &'a str)) {
        let mut groups = HashMap::<_, VecDeque<_>>::new();
        let mut first_translations = HashMap::new();
        let mut contested = HashSet::new();
        for index in self.left_over() {
            let group = group(&self.former_keys[index]);
            groups.entry(group).or_default().push_back(index);

            let message = &self.former[index];
            if !message.is_obsolete
                && message.is_translated()
                && *first_translations.entry(group).or_insert(&message.translations) != &message.translations
            {
                contested.insert(group);
            }
        }

        for wanted in self.unmatched() {
            let group = group(&self.wanted_keys[wanted]);
            if let Some(former) = groups.get_mut(&group).and_then(VecDeque::pop_front) {
                let is_doubtful = self.former[former].is_obsolete || contested.contains(&group);
                self.take(wanted, former, if is_doubtful { Claim::Doubtful } else { Claim::Certain });
            }
        }
    }

    fn take_edited(&mut self) {
        let gaps = Gap::around_each(&self.taken);
        let mut new = Vec::new();
        let mut position = 0;
        for ((key, taken), gap) in self.wanted_keys.iter().zip(&self.taken).zip(gaps) {
            if taken.is_none() {
                new.push(ChangedText::new(key, position, Some(gap)));
            }
            position = taken.unwrap_or(position) + 1;
        }
        if new.is_empty() {
            return;
        }

        let former = self.former_texts();
        let edits = edited::find_edits(&new, &former);
        let former_indices: Vec<_> = former.iter().map(|former| former.changed.position).collect();
        let wanted_indices = self.unmatched();
        for Edit { new, former } in edits {
            let [wanted, former] = [wanted_indices[new], former_indices[former]];
            let is_copy = self.wanted_keys[wanted].text == self.former_keys[former].text;
            self.take(wanted, former, if is_copy { Claim::Doubtful } else { Claim::Certain });
        }
    }

    /// Those that stood in more places than have taken them.
    fn former_texts(&self) -> Vec<FormerText<'_>> {
        let is_kept = |index: usize| self.places_taken[index] > 0;
        let live_count = self.former.partition_point(|message| !message.is_obsolete);
        let kept: Vec<_> = (0..live_count).map(|index| is_kept(index).then_some(index)).collect();
        let gaps = Gap::around_each(&kept);

        let text = |(index, message): (usize, &Message)| {
            let places = template::most_places(message);
            let lost_places = places.saturating_sub(self.places_taken[index]);
            let key = self.present_keys[index].as_ref().unwrap_or(&self.former_keys[index]);
            let gap = gaps.get(index).copied().filter(|_| !is_kept(index));
            (lost_places > 0 && message.is_worth_keeping()).then(|| FormerText {
                changed: ChangedText::new(key, index, gap),
                lost_places,
                is_repeated: places > 1,
            })
        };
        self.former.iter().enumerate().filter_map(text).collect()
    }

    fn unmatched(&self) -> Vec<usize> {
        (0..self.wanted.len()).filter(|index| self.taken[*index].is_none()).collect()
    }

    fn left_over(&self) -> Vec<usize> {
        let is_left = |index: &usize| self.places_taken[*index] == 0 && self.former[*index].is_worth_keeping();
        (0..self.former.len()).filter(is_left).collect()
    }

    fn take(&mut self, wanted: usize, former: usize, claim: Claim) {
        let message = std::mem::take(&mut self.wanted[wanted]);
        self.places_taken[former] += template::listed_places(&message);
        self.wanted[wanted] = carried_over(self.former[former].clone(), message, claim);
        self.taken[wanted] = Some(former);
    }
}

/// What the translator wrote in `message`, for the source and the place of `wanted`.
fn carried_over(mut message: Message, wanted: Message, claim: Claim) -> Message {
    let source = Source { plural: message.source.plural.clone(), ..wanted.source };
    let is_changed = !says_the_same(&message.source, &source);
    if message.is_translated() && (is_changed || claim == Claim::Doubtful) {
        // A translation that was stale already was made for a yet earlier source, and an edit may have been undone.
        let earlier_source = message.previous.take().filter(|_| message.is_fuzzy());
        if claim == Claim::Certain && earlier_source.as_ref().is_some_and(|earlier| says_the_same(earlier, &source)) {
            message.clear_fuzzy();
        } else {
            message.mark_fuzzy();
            message.previous = Some(earlier_source.unwrap_or(message.source));
        }
    }

    message.notes.retain(|note| !template::is_own_note(note));
    message.notes.extend(wanted.notes);
    Message { source, references: wanted.references, is_obsolete: false, ..message }
}

/// A scene's new name changes no translation, but another speaker may need other words.
fn says_the_same(one: &Source, other: &Source) -> bool {
    let [one, other] = [one, other].map(Source::key);
    one.text == other.text && one.speaker() == other.speaker()
}
