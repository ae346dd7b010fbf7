//! The names of the cues that the player knows.

use crate::source::names;

/// What a cue's name means to the player.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CueWord {
    Cutscene,
    Menu,
    Choice,
    If,
    ElseIf,
    Else,
    When,
    Break,
    Title,
    Subtitle,
    Background,
    Music,
    Sound,
    Narrator,
    Wait,
    Effect,
    Call,
    Play,
    Goto,
    Stop,
    Set,
    Var,
    Include,
    /// The name is that of an actor, or of a cue of the game's own.
    Unknown,
}

impl CueWord {
    pub const NAMES: [(&str, Self); 25] = [
        ("CUTSCENE", Self::Cutscene),
        ("PREOP", Self::Cutscene),
        ("ACTION_CHOICE", Self::Menu),
        ("CHOICE", Self::Choice),
        ("IF", Self::If),
        ("ELSE_IF", Self::ElseIf),
        ("ELIF", Self::ElseIf),
        ("ELSE", Self::Else),
        ("WHEN", Self::When),
        ("BREAK", Self::Break),
        ("TITLE", Self::Title),
        ("SUBTITLE", Self::Subtitle),
        ("BG", Self::Background),
        ("BGM", Self::Music),
        ("SOUND", Self::Sound),
        ("NARRATOR", Self::Narrator),
        ("WAIT", Self::Wait),
        ("EFFECT", Self::Effect),
        ("CALL", Self::Call),
        ("PLAY", Self::Play),
        ("GOTO", Self::Goto),
        ("STOP", Self::Stop),
        ("SET", Self::Set),
        ("VAR", Self::Var),
        ("INCLUDE", Self::Include),
    ];

    /// The word that a cue begins with. `text` starts just after the cue's star.
    pub fn at_start_of(text: &str) -> Self {
        let written = text.split([':', ',', '[', '/']).next().unwrap_or_default();
        let name = folded(written);
        let known = Self::NAMES.iter().find(|(known, _)| names::same(known, &name));
        known.map_or(Self::Unknown, |(_, word)| *word)
    }

    pub fn takes_expression(self) -> bool {
        matches!(self, Self::If | Self::ElseIf | Self::When | Self::Set | Self::Var)
    }

    pub fn opens_region(self) -> bool {
        matches!(self, Self::Cutscene | Self::Menu | Self::Choice | Self::If)
    }
}

/// The player's name for a cue that other tools call by this one.
pub(super) fn own_name_for(name: &str) -> Option<&'static str> {
    const OTHER_NAMES: [(&str, &str); 2] = [("MUSIC", "BGM"), ("SFX", "SOUND")];

    OTHER_NAMES.iter().find(|(other, _)| names::same(other, name)).map(|(_, own)| *own)
}

/// A cue's name in the one spelling that all of its spellings share.
pub(super) fn folded(name: &str) -> String {
    name.chars()
        .filter(|letter| !letter.is_whitespace() && !matches!(letter, '_' | '-'))
        .flat_map(char::to_uppercase)
        .collect()
}
