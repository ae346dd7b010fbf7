//! Numbers that were probably typed in the wrong unit: seconds for milliseconds, the reverse, or a percentage for a
//! share. Such a number plays as it is written. The bounds here lie where an honest number would be very odd.

use crate::model::Millis;
use crate::source::{BadValue, Code, Fields, FromJson, Json, Place, Problem};

// A time in milliseconds is taken for seconds if it is below the bound for its kind, and is not 0.

/// For a sound's fade. One of 5 or 10 ms keeps it from clicking.
pub(super) const SHORTEST_SOUND_FADE: Millis = Millis(5.0);
/// For the moment at which something starts. Things are staggered by as little as this.
pub(super) const EARLIEST_START: Millis = Millis(10.0);
/// For what is to be seen: a frame at 60 a second.
pub(super) const ONE_FRAME: Millis = Millis(16.0);
/// For what is to be seen changing.
pub(super) const TWO_FRAMES: Millis = Millis(32.0);
/// For what is to be read, or listened to.
pub(crate) const A_BLINK: Millis = Millis(100.0);

// A time in seconds is taken for milliseconds from the bound for its kind on.

/// For an effect.
pub(super) const LONGEST_EFFECT: Millis = Millis(40_000.0);
/// For a wait, a line, a move of the camera, or a fade of music.
pub(super) const LONGEST_WAIT: Millis = Millis(100_000.0);
/// Whole minutes that nobody would choose as a number of milliseconds.
const ROUND_MINUTES: [Millis; 3] = [Millis(120_000.0), Millis(180_000.0), Millis(240_000.0)];

// A share is taken for a percentage from the bound for its kind on.

/// For a pose's centre, which does nothing more past 1.
pub(super) const PERCENT_OF_CENTRE: f64 = 3.0;
/// For an anchor, a parallax, a zoom or another factor.
pub(crate) const PERCENT_OF_FACTOR: f64 = 20.0;
/// For an actor's scale, since actors are often pixel art.
pub(super) const PERCENT_OF_ACTOR: f64 = 40.0;

/// The keys that hold a share or a factor, wherever they are.
const SHARE_KEYS: [&str; 18] = [
    "centerX",
    "centerY",
    "anchorX",
    "anchorY",
    "scale",
    "scaleX",
    "scaleY",
    "zoom",
    "parallax",
    "opacity",
    "saturation",
    "softness",
    "strength",
    "size",
    "volume",
    "duck",
    "dim",
    "boxWidth",
];

/// The number at a key. What is no number is left to the key's reader to report.
fn number_at(fields: &Fields, key: &'static str) -> Option<f64> {
    f64::from_json(fields.raw(key)?).ok()
}

/// Warns of each of these keys whose time is so short that it was probably meant in seconds.
pub(super) fn check_millis(fields: &Fields, keys: &[&'static str], shortest: Millis) {
    for key in keys {
        let Some(ms) = number_at(fields, key).filter(|ms| *ms > 0.0 && *ms < shortest.0) else { continue };
        let problem = Problem::warning(Code::Units, format!("`{key}` is only {ms} ms"));
        fields.add(problem.at(fields.place_of(key)).cure(cure_for_seconds(ms)));
    }
}

/// Warns of a time in seconds that is so long that it was probably meant in milliseconds.
pub(super) fn too_many_seconds(subject: &str, time: Millis, longest: Millis, place: &Place) -> Option<Problem> {
    if time < longest || ROUND_MINUTES.contains(&time) {
        return None;
    }

    let seconds = tidy(time.0 / 1000.0);
    let problem = Problem::warning(Code::Units, format!("{subject} is as long as {seconds} seconds"));
    Some(problem.at(place.clone()).cure(cure_for_millis(seconds)))
}

/// Warns of each of these keys whose number is so far from 0 that it was probably meant as a percentage.
pub(super) fn check_shares(fields: &Fields, keys: &[&'static str], least_percentage: f64) {
    for key in keys {
        if let Some(number) = number_at(fields, key).filter(|number| number.abs() >= least_percentage) {
            fields.add(percentage(key, number).at(fields.place_of(key)));
        }
    }
}

/// The warning for a key that seems to hold a percentage.
pub(crate) fn percentage(key: &str, number: f64) -> Problem {
    let is_point = key.starts_with("center") || key.starts_with("anchor");
    let cure = if is_point && number.abs() > 100.0 {
        "it is a share of the picture, from 0 to 1, and not in pixels; for the middle, write 0.5".into()
    } else {
        cure_for_percentage(number)
    };
    Problem::warning(Code::Units, format!("`{key}` is as much as {number}")).cure(cure)
}

pub(super) fn cure_for_seconds(seconds: f64) -> String {
    format!("it is in milliseconds: for {seconds} s, write {}", tidy(seconds * 1000.0))
}

pub(super) fn cure_for_millis(ms: f64) -> String {
    format!("it is in seconds: for {ms} ms, write {}", tidy(ms / 1000.0))
}

fn cure_for_percentage(percent: f64) -> String {
    format!("it is not a percentage: for {percent}%, write {}", tidy(percent / 100.0))
}

/// An opacity is also copied from where it runs to 255.
pub(super) fn cure_for_opacity(opacity: f64) -> String {
    if opacity <= 100.0 || opacity > 255.0 {
        return cure_for_percentage(opacity);
    }
    format!("it runs from 0 to 1: for {opacity} of 255, write {}", (opacity / 2.55).round() / 100.0)
}

/// The cure for a key's number that is out of bounds, if it `fits` them in the unit that was probably meant.
pub(crate) fn cure_for_refused(key: &str, number: f64, fits: impl Fn(f64) -> bool) -> Option<String> {
    // Just past a bound of 1, a share is more likely a little too large.
    let is_percentage = SHARE_KEYS.contains(&key) && number.abs() >= PERCENT_OF_CENTRE && fits(number / 100.0);
    if is_percentage {
        return Some(cure_for_percentage(number));
    }
    (key.ends_with("Ms") && fits(number * 1000.0)).then(|| cure_for_seconds(number))
}

/// The cure for an end that is not after its `start`: `otherwise`, unless it would be after it in seconds.
pub(super) fn cure_for_early_end(end: Millis, start: Millis, otherwise: &str) -> String {
    let is_in_seconds = end < A_BLINK && start >= A_BLINK && end * 1000.0 > start;
    if is_in_seconds { cure_for_seconds(end.0) } else { otherwise.into() }
}

/// A share that is written like `"50%"` is refused, with the number to write.
pub(super) fn written_percentage(key: &str, json: &Json) -> Option<BadValue> {
    let percent = number_before("%", json.text().filter(|_| SHARE_KEYS.contains(&key))?)?;
    Some(BadValue::new("should be a number, with no `%`", cure_for_percentage(percent)))
}

/// So is a time that is written like `"2s"` or `"500 ms"`. `unit` is the one that it should be in.
pub(super) fn written_time(text: &str, unit: Millis) -> Option<BadValue> {
    let ms = number_before("ms", text).or_else(|| Some(number_before("s", text)? * 1000.0))?;
    let cure = format!("write {}, with no unit", tidy(ms / unit.0));
    Some(BadValue::new(format!("should be a number, not \"{}\"", text.trim()), cure))
}

fn number_before(unit: &str, text: &str) -> Option<f64> {
    BadValue::number(text.trim().strip_suffix(unit)?).ok()
}

/// Drops what rounding leaves in the last digits, as it does in 1.1 times 1000.
fn tidy(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn the_number_that_was_meant_has_no_stray_digits() {
        assert!(cure_for_seconds(1.1).ends_with("write 1100"));
        assert!(cure_for_millis(700.0).ends_with("write 0.7"));
        assert!(cure_for_percentage(33.3).ends_with("write 0.333"));
        assert!(cure_for_opacity(128.0).ends_with("write 0.5"));
    }

    #[test]
    fn a_long_wait_is_meant_if_it_is_short_of_100_seconds_or_a_few_whole_minutes() {
        let place = Place::whole(Path::new("a"));
        let is_slip = |seconds: f64| too_many_seconds("it", Millis(seconds * 1000.0), LONGEST_WAIT, &place).is_some();
        assert_eq!([30.0, 90.0, 120.0].map(is_slip), [false; 3]);
        assert_eq!([100.0, 300.0, 2000.0].map(is_slip), [true; 3]);
    }

    #[test]
    fn a_refused_number_gets_a_hint_only_if_that_would_be_accepted() {
        let hint = |key, number| cure_for_refused(key, number, |number| (0.0..=1.0).contains(&number));
        assert!(hint("duck", 30.0).unwrap().ends_with("write 0.3"));
        assert_eq!([hint("duck", 300.0), hint("duck", 1.5), hint("frames", 30.0)], [None, None, None]);
    }
}
