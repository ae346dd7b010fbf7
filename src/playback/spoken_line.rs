//! A line as it is shown.

use crate::model::{FilledText, Millis, Speaker, StyledText, Typing};
use std::sync::Arc;

/// A line on screen, with its variables filled in and its times settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpokenLine {
    /// The speaker's name, which is empty for a narrator.
    pub speaker: Arc<str>,
    /// What a theme knows the speaker by.
    pub who: Speaker,
    /// In a scene, the speaker's index in the cast.
    pub actor: Option<usize>,
    pub text: Arc<FilledText>,
    /// When the line began.
    pub since: Millis,
    /// When the line ends. It is `NEVER` while the line waits for a confirm.
    pub until: Millis,
    /// There is none for a line that shows whole.
    pub(super) typing: Option<Arc<Typing>>,
    /// How long after `since` the typing counts as having begun. A confirm and a turned page move that.
    pub(super) typing_delay: Millis,
}

/// What the backlog remembers.
pub(crate) enum PastLine {
    Said { who: Speaker, text: Arc<FilledText> },
    Chosen(Arc<FilledText>),
}

impl PastLine {
    pub fn text(&self) -> &FilledText {
        let (Self::Said { text, .. } | Self::Chosen(text)) = self;
        text
    }
}

impl SpokenLine {
    /// A line that is over at any time, for showing under a menu.
    pub fn past(who: Speaker, text: Arc<FilledText>) -> Self {
        Self {
            speaker: who.shown_name.clone(),
            who,
            actor: None,
            text,
            since: Millis(-2.0),
            until: Millis(-1.0),
            typing: None,
            typing_delay: Millis::ZERO,
        }
    }

    /// The text, after the speaker's name if there is one.
    pub fn styled_caption(&self) -> StyledText {
        let prefix = if self.speaker.is_empty() { String::new() } else { format!("{}: ", self.speaker) };
        self.text.styled.after(&prefix)
    }

    pub fn caption(&self) -> String {
        self.styled_caption().plain().into()
    }

    /// Whether the line waits for a confirm.
    pub fn waits(&self) -> bool {
        self.until == Millis::NEVER
    }
}

/// Typing. Bytes are those of the plain text.
impl SpokenLine {
    fn typing_start(&self) -> Millis {
        self.since + self.typing_delay
    }

    /// When the typing is over. For a line that shows whole, that is when it began.
    pub fn typed_at(&self) -> Millis {
        self.typing.as_ref().map_or(self.since, |typing| self.typing_start() + typing.length)
    }

    /// When all that comes before this byte is on screen.
    pub fn reaches_at(&self, byte: usize) -> Millis {
        let Some(typing) = &self.typing else { return self.since };
        (self.typing_start() + typing.time_to_reach(byte)).max(self.since)
    }

    /// Where the text that is still to be typed begins, if there is any.
    pub fn first_hidden_byte(&self, now: Millis) -> Option<usize> {
        self.typing.as_ref()?.first_hidden_byte(now - self.typing_start())
    }

    pub(super) fn is_typing(&self, now: Millis) -> bool {
        self.first_hidden_byte(now).is_some()
    }

    /// Has the typing end now.
    pub(super) fn show_whole(&mut self, now: Millis) {
        if self.is_typing(now) {
            self.typing_delay = self.typing_delay - (self.typed_at() - now);
        }
    }

    /// Has the rest typed in another way, from now on.
    pub(super) fn retype(&mut self, typing: Option<Typing>, now: Millis) {
        let hidden_from = self.first_hidden_byte(now);
        self.typing = typing.map(Arc::new);
        match hidden_from {
            Some(byte) => self.type_from(byte, now),
            None => self.show_whole(now),
        }
    }

    /// Has the typing go on from this byte now.
    pub(super) fn type_from(&mut self, byte: usize, now: Millis) {
        if let Some(typing) = &self.typing {
            self.typing_delay = now - self.since - typing.time_to_reach(byte);
        }
    }
}
