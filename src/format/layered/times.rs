//! Which of a cutscene's times are so short that they were probably meant in seconds.

use crate::format::units::{self, A_BLINK, EARLIEST_START, ONE_FRAME, TWO_FRAMES};
use crate::model::Millis;
use crate::source::{Fields, FromJson, Json};

/// The times below which a start and an end are warned of, in one cutscene.
#[derive(Clone, Copy)]
pub(super) struct LikelyTimes {
    start: Millis,
    end: Millis,
}

impl LikelyTimes {
    /// A time of 40 ms is honest among longer ones, and not if the whole cutscene is over by then.
    pub fn of(cutscene: &Fields) -> Self {
        let layers = cutscene.raw("imageSegments").map(Json::as_items).unwrap_or_default();
        let ends = layers.iter().filter_map(|layer| layer.member("endMs")).chain(cutscene.raw("durationMs"));
        let length = ends.filter_map(time_in).fold(Millis::ZERO, Millis::max);

        let has_any = |key| cutscene.items(key).next().is_some();
        let enters = |layer: &Json| layer.member("startMs").and_then(time_in) > Some(Millis::ZERO);
        let moves = layers.iter().any(|layer| layer.has("to") || layer.has("keys") || enters(layer));
        let needs_time = moves || has_any("lines") || has_any("audio");

        // The shortest way to write a backdrop, which stays for as long as the lines do.
        let is_backdrop = length == Millis(1.0) && has_any("lines") && !moves;
        let is_too_short = length > Millis::ZERO && length < if needs_time { A_BLINK } else { TWO_FRAMES };
        if is_backdrop {
            Self { start: EARLIEST_START, end: length }
        } else if is_too_short {
            Self { start: A_BLINK, end: A_BLINK }
        } else {
            Self { start: EARLIEST_START, end: ONE_FRAME }
        }
    }

    pub fn check_start(self, fields: &Fields, key: &'static str) {
        units::check_millis(fields, &[key], self.start);
    }

    pub fn check_cutscene(self, cutscene: &Fields) {
        units::check_millis(cutscene, &["durationMs"], self.end);
        units::check_millis(cutscene, &["fadeOutMs", "fadeInMs", "endFadeOutMs", "endFadeInMs"], ONE_FRAME);
    }

    pub fn check_layer(self, layer: &Fields, start: Millis, end: Millis) {
        self.check_start(layer, "startMs");
        units::check_millis(layer, &["fadeInMs", "fadeOutMs"], ONE_FRAME);
        // An end before the start is an error, which has the hint.
        if start < end {
            units::check_millis(layer, &["endMs"], self.end);
        }
    }
}

fn time_in(json: &Json) -> Option<Millis> {
    Millis::from_json(json).ok()
}
