//! A text that a player reads, as a translator meets it.

use super::Markup;
use crate::source::{Asset, Place};

/// What parts the scene from the speaker in a context.
const SEPARATOR: &str = " | ";
const NARRATOR: &str = "(narrator)";

/// A text in its context, and what the language has for it.
pub(crate) struct Passage {
    pub kind: PassageKind,
    /// The scene and the speaker, as `msgctxt` has them.
    pub context: String,
    pub source: Markup,
    pub place: Place,
    pub translation: Translation,
    /// The recording of a line.
    pub voice: Option<Asset>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PassageKind {
    Line,
    Option,
    Title,
    /// The words of a text layer.
    Layer,
    /// The name of a speaker or an actor, which is the same in every scene and has no markup.
    Name,
}

/// What a language's catalogues have for a text. Places are in a catalogue.
#[derive(Clone)]
pub(crate) enum Translation {
    Missing,
    /// There is only one that is marked as fuzzy.
    Stale(Place),
    Given(Markup, Place),
}

impl Passage {
    /// The context of a text that `speaker` says in a scene. A narrator has no name.
    pub fn context(kind: PassageKind, scene: &str, speaker: &str) -> String {
        let speaker = match kind {
            PassageKind::Name => return "name".into(),
            PassageKind::Line if speaker.is_empty() => NARRATOR,
            PassageKind::Line => speaker,
            PassageKind::Option => "(option)",
            PassageKind::Title => "(title)",
            PassageKind::Layer => "(text layer)",
        };
        [scene, SEPARATOR, speaker].concat()
    }

    /// The translation of a name, and its place.
    pub fn translated_name(&self) -> Option<(&str, &Place)> {
        match (self.kind, &self.translation) {
            (PassageKind::Name, Translation::Given(name, place)) => Some((name.written(), place)),
            _ => None,
        }
    }

    /// How a context names all who may say a line, depending on the way to it.
    pub fn any_of<'a>(speakers: impl Iterator<Item = &'a str>) -> String {
        speakers.map(|name| if name.is_empty() { NARRATOR } else { name }).collect::<Vec<_>>().join(" / ")
    }

    pub fn scene_in(context: &str) -> Option<&str> {
        context.split_once(SEPARATOR).map(|(scene, _)| scene)
    }

    /// What a context says besides the scene.
    pub fn speaker_in(context: &str) -> &str {
        context.split_once(SEPARATOR).map_or(context, |(_, speaker)| speaker)
    }
}
