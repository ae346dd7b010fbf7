//! Telling what each of a catalogue's scenes is now called, from the lines that only one scene has.

use super::message::MessageKey;
use crate::model::Passage;
use crate::source::Sorting;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// How the scenes of a catalogue answer to those of the content.
pub(super) struct Scenes<'a> {
    /// By former name, for each scene that has been recognised.
    new_names: HashMap<&'a str, &'a str>,
    /// The values of `new_names`.
    claimed: HashSet<&'a str>,
    /// The texts that have gained or lost a context, if scenes have come or gone.
    unsettled_texts: HashSet<&'a str>,
}

impl<'a> Scenes<'a> {
    /// `former` are the keys of the messages that are not obsolete.
    pub fn new(former: &'a [MessageKey], wanted: &'a [MessageKey]) -> Self {
        let [former_names, wanted_names] =
            [former, wanted].map(|keys| keys.iter().filter_map(scene_of).collect::<HashSet<_>>());

        let mut new_names = HashMap::new();
        let mut claimed = HashSet::new();
        for (old, new) in likely_renamings(former, wanted) {
            if !new_names.contains_key(old) && claimed.insert(new) {
                new_names.insert(old, new);
            }
        }

        // Between two scenes that both seem to be still there, it is a line that has moved.
        let recognised: HashSet<_> = new_names.keys().copied().collect();
        let is_left = |name: &str| !wanted_names.contains(name) || claimed.contains(name);
        let is_free = |name: &str| !former_names.contains(name) || recognised.contains(name);
        new_names.retain(|old, new| is_left(old) || is_free(new));

        let mut unsettled_texts = HashSet::new();
        if former_names != wanted_names {
            let [former, wanted] = [former, wanted].map(HashSet::<_>::from_iter);
            unsettled_texts.extend(former.symmetric_difference(&wanted).map(|key: &&MessageKey| key.text.as_str()));
        }
        Self { claimed: new_names.values().copied().collect(), new_names, unsettled_texts }
    }

    /// The key that a former message has now. There is none if its scene's name may have gone to another scene.
    pub fn present_key(&self, former: &MessageKey) -> Option<MessageKey> {
        let (Some(context), Some(scene)) = (&former.context, scene_of(former)) else { return Some(former.clone()) };
        if let Some(name) = self.new_names.get(scene) {
            let context = Some([name, &context[scene.len()..]].concat());
            return Some(MessageKey { context, text: former.text.clone() });
        }

        let may_have_shifted = is_numbered(scene) && self.unsettled_texts.contains(former.text.as_str());
        (!may_have_shifted && !self.claimed.contains(scene)).then(|| former.clone())
    }
}

/// Former names with new ones: first those that are the same, and then those that the most lines speak for.
fn likely_renamings<'a>(former: &'a [MessageKey], wanted: &'a [MessageKey]) -> Vec<(&'a str, &'a str)> {
    let new_scenes = only_scenes(wanted);
    let mut votes = HashMap::<_, usize>::new();
    for (line, old) in only_scenes(former) {
        if let (Some(old), Some(&Some(new))) = (old, new_scenes.get(&line)) {
            *votes.entry((old, new)).or_default() += 1;
        }
    }

    let mut votes = Vec::from_iter(votes);
    votes.order_by_key(|&((old, new), count)| (old != new, Reverse(count), old, new));
    votes.into_iter().map(|(renaming, _)| renaming).collect()
}

/// For each speaker and text, the scene that has it, or none if several do.
fn only_scenes(keys: &[MessageKey]) -> HashMap<(Option<&str>, &str), Option<&str>> {
    let mut scenes = HashMap::with_capacity(keys.len());
    for key in keys {
        scenes.entry((key.speaker(), key.text.as_str())).and_modify(|scene| *scene = None).or_insert(scene_of(key));
    }
    scenes
}

fn scene_of(key: &MessageKey) -> Option<&str> {
    Passage::scene_in(key.context.as_deref()?)
}

/// Whether this is how a script's cutscene with no name is called: by its number, which an insertion changes.
fn is_numbered(scene: &str) -> bool {
    let is_node = scene.contains('/');
    !is_node && scene.rsplit_once('-').is_some_and(|(_, number)| number.parse::<usize>().is_ok())
}
