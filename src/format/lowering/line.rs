//! A spoken line, which every JSON format writes alike.

use super::state::Lowering;
use crate::format::units;
use crate::model::{Line, Millis, Pace};
use crate::source::{AssetKind, Fields};

impl Lowering<'_> {
    /// Reads a line. It has `default_pace` unless its own keys say how long it lasts.
    pub fn line(&mut self, fields: &Fields, default_pace: Pace) -> Line {
        let speaker: String = fields.or_default("speaker");
        self.name_uses.note(&speaker, fields.place_of("speaker"));

        let text = fields.or_default("text");
        let pace = written_pace(fields).unwrap_or(default_pace);
        if pace != Pace::Confirm {
            // A line with no words is a pause, or carries a callback.
            let shortest = if fields.name("text").is_some() { units::A_BLINK } else { units::ONE_FRAME };
            units::check_millis(fields, &["durationMs"], shortest);
        }

        // A conversation is written before its voices are recorded, so they may be missing.
        let is_in_conversation = default_pace == Pace::Confirm;
        let voice = if is_in_conversation {
            self.nearest_art_at(AssetKind::Sound, fields, "voice")
        } else {
            self.asset_at(AssetKind::Sound, fields, "voice")
        };

        let callback = self.callback_at(fields, "luaCallback");
        Line { speaker, translated_speaker: None, text, pace, voice, callback, place: fields.place_of("text") }
    }
}

fn written_pace(fields: &Fields) -> Option<Pace> {
    let duration = fields.get::<Millis>("durationMs").filter(|duration| *duration > Millis::ZERO);
    let waits_for_confirm: bool = fields.or_default("waitForConfirm");
    if waits_for_confirm { Some(Pace::Confirm) } else { duration.map(Pace::Timed) }
}
