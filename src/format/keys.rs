//! The `keys` and `easing` of a layer, a camera or a sound, and the `loop` and `sway` of the first two.

use crate::format::ranges::{self, Range};
use crate::format::units;
use crate::format::values::within;
use crate::model::{AnimatedNumber, Colour, Easing, Key, Millis, Sway, Track};
use crate::source::{Code, Fields, Problem, Sorting, limits};

/// The keys of one owner, from which each of its values takes those that name it.
/// When this is dropped, the names that no value asked for are warned of.
pub(super) struct Keys<'a> {
    /// In order of time.
    keys: Vec<WrittenKey<'a>>,
    /// The owner's own easing.
    pub easing: Easing,
    period: Option<Millis>,
    sway: Option<WrittenSway<'a>>,
}

struct WrittenKey<'a> {
    at: Millis,
    easing: Easing,
    fields: Fields<'a>,
}

struct WrittenSway<'a> {
    period: Millis,
    fields: Fields<'a>,
}

impl<'a> Keys<'a> {
    pub fn read(owner: &Fields<'a>) -> Self {
        let keys = Self::read_plain(owner);
        let is_looped = owner.or_default("loop");
        let period = keys.keys.last().map(|key| key.at).filter(|last| is_looped && *last > Millis::ZERO);
        Self { period, sway: owner.object("sway").map(read_sway), ..keys }
    }

    /// Keys that neither loop nor sway.
    pub fn read_plain(owner: &Fields<'a>) -> Self {
        let easing = owner.or_default("easing");
        let mut keys = read_keys(owner, easing);
        keys.order_by_number(|key| key.at.0);
        check_times(&keys);
        Self { keys, easing, period: None, sway: None }
    }

    /// Whether any key names a value.
    pub fn has(&self, value: &str) -> bool {
        self.keys.iter().any(|key| key.fields.has(value))
    }

    /// A number that rests at what `written` has for it, or else at `default`, unless keys name it.
    pub fn number(&self, written: &Fields, name: &'static str, bounds: Range, default: f64) -> AnimatedNumber {
        let resting = within(written, name, bounds.clone()).unwrap_or(default);
        self.number_over(name, bounds, Track::constant(resting))
    }

    /// A number that follows `unkeyed` unless keys name it.
    pub fn number_over(&self, name: &'static str, bounds: Range, unkeyed: Track<f64>) -> AnimatedNumber {
        let track = self.track(unkeyed, |key| within(key, name, bounds.clone()));
        let sway = self.sway.as_ref().and_then(|WrittenSway { period, fields }| {
            let amount = within(fields, name, ranges::SWAY).filter(|amount| *amount != 0.0)?;
            Some(Sway { amount, period: *period })
        });
        AnimatedNumber::new(track, sway)
    }

    pub fn colour(&self, name: &'static str, resting: Colour) -> Track<Colour> {
        self.track(Track::constant(resting), |key| key.get(name))
    }

    pub fn track<T>(&self, unkeyed: Track<T>, value_in: impl Fn(&Fields) -> Option<T>) -> Track<T> {
        let key = |key: &WrittenKey| Some(Key { at: key.at, value: value_in(&key.fields)?, easing: key.easing });
        let keys: Vec<_> = self.keys.iter().filter_map(key).collect();
        if keys.is_empty() { unkeyed } else { Track { keys, period: self.period, ..unkeyed } }
    }

    /// Warns of values that this owner does not have, though others do.
    pub fn ignore_with_cure(&self, names: &[&'static str], cure: &str) {
        for fields in self.all_fields() {
            fields.ignore_with_cure(names, cure);
        }
    }

    /// Warns of values that seem to be percentages.
    pub fn check_shares(&self, names: &[&'static str], least_percentage: f64) {
        for fields in self.all_fields() {
            units::check_shares(fields, names, least_percentage);
        }
    }

    fn all_fields(&self) -> impl Iterator<Item = &Fields<'a>> {
        self.keys.iter().map(|key| &key.fields).chain(self.sway.iter().map(|sway| &sway.fields))
    }
}

/// Keys seem to be timed in seconds if all are over before their change could be seen. One early key among later ones
/// makes a cut, unless it has a fraction, and so does a `Hold` key a millisecond or a frame from the start.
fn check_times(keys: &[WrittenKey]) {
    let Some(last) = keys.last() else { return };
    let has_hold = keys.iter().any(|key| matches!(key.easing, Easing::Hold));
    let is_cut = has_hold && (last.at == Millis(1.0) || last.at >= units::ONE_FRAME);
    let are_all_early = last.at < units::TWO_FRAMES && !is_cut;

    for key in keys {
        if are_all_early {
            units::check_millis(&key.fields, &["atMs"], units::TWO_FRAMES);
        } else if key.at.0.fract() != 0.0 {
            units::check_millis(&key.fields, &["atMs"], units::ONE_FRAME);
        }
    }
}

fn read_keys<'a>(owner: &Fields<'a>, usual_easing: Easing) -> Vec<WrittenKey<'a>> {
    let count = owner.items("keys").count();
    if count > limits::KEYS {
        let message = format!("there are {count} keys here; the limit is {}", limits::KEYS);
        let cure = "keep only those where something changes, or split their owner in time";
        owner.add(Problem::error(Code::Limit, message).at(owner.place_of("keys")).cure(cure));
        return Vec::new();
    }

    let read_key = |fields: Fields<'a>| WrittenKey {
        at: fields.require("atMs").or_default("atMs"),
        easing: fields.get("easing").unwrap_or(usual_easing),
        fields,
    };
    owner.objects("keys").map(read_key).collect()
}

fn read_sway(fields: Fields) -> WrittenSway {
    let period = within(fields.require("periodMs"), "periodMs", ranges::PERIOD);
    if period.is_some() {
        units::check_millis(&fields, &["periodMs"], units::TWO_FRAMES);
    }
    WrittenSway { period: period.map_or(Millis::NEVER, Millis), fields }
}
