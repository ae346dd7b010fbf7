//! What to write for the pose in hand: a key, a resting value, or a cover layer's `from` or `to`.

use super::posing::Values;
use super::selection::Selection;
use super::shown_shot::ShownShot;
use crate::format::{Numbers, ObjectChange};
use crate::model::{CoverFraming, Easing, Layer, Millis, Pose, Property, Subject};
use crate::source::{Code, Place, Problem, Sorting};

/// A playhead that is no further than half a frame from a key is on it.
const ON_A_KEY: Millis = Millis(1000.0 / 60.0);
/// The easings that can be stepped through. The file may name any other.
const EASINGS: [&str; 7] =
    ["Linear", "EaseInOutSine", "EaseOutCubic", "EaseInCubic", "EaseOutBack", "EaseOutBounce", "Hold"];

/// A change to a file, and the words for it.
pub(super) struct Write {
    /// A place in the object that is changed.
    pub place: Place,
    pub change: ObjectChange,
    /// As in "wrote ...".
    pub what: String,
}

/// One of a cover layer's two poses.
#[derive(Clone, Copy)]
pub(super) enum PoseEnd {
    From,
    To,
}

/// The selection at a moment when it is on screen.
pub(super) struct Keying<'a> {
    shown: &'a ShownShot,
    selection: &'a Selection,
    /// The playhead, as the subject's keys count time.
    time: Millis,
    own_values: Values,
}

pub(super) fn no_layer() -> Problem {
    Problem::error(Code::NoLayer, "no layer on screen is selected").cure("click one in the picture, or its row")
}

impl<'a> Keying<'a> {
    pub fn new(shown: &'a ShownShot, selection: &'a Selection, now: Millis) -> Option<Self> {
        let subject = &selection.subject;
        let age = shown.age_of(subject, now)?;
        let time = shown.shot.key_period_of(subject).map_or(age, |period| age.within(period));
        let near_keys = shown.shot.key_times_of(subject).into_iter().filter(|key| is_near(*key, time));
        let nearest_key = near_keys.min_by(|one, other| (one.0 - time.0).abs().total_cmp(&(other.0 - time.0).abs()));

        let time = nearest_key.unwrap_or(Millis(time.0.round()));
        Some(Self { shown, selection, time, own_values: selection.own_values(shown, now)? })
    }

    fn subject(&self) -> &Subject {
        &self.selection.subject
    }

    fn has_keys(&self) -> bool {
        !self.shown.shot.key_times_of(self.subject()).is_empty()
    }

    fn cover(&self) -> Option<(&Layer, &CoverFraming)> {
        let layer = self.shown.shot.layer_at(&self.subject().path)?;
        Some((layer, layer.as_cover()?.1))
    }

    /// The layer, if it goes from one pose to another.
    fn travelling_cover(&self) -> Option<&Layer> {
        self.cover().filter(|(layer, cover)| has_pose(layer, cover, PoseEnd::To)).map(|(layer, _)| layer)
    }

    /// Whether what has been changed would hold for all of the subject's time.
    pub fn would_rest(&self) -> bool {
        self.selection.has_unwritten_changes() && !self.has_keys() && self.travelling_cover().is_none()
    }

    /// Whether a key would be the only one of a changed value, which would then hold at the other keys too.
    pub fn changes_unkeyed_value(&self) -> bool {
        let changes = self.selection.changes();
        let properties = self.shown.shot.properties_of(self.subject());
        let mut changed = properties.iter().filter(|(property, _)| changes.get(*property).is_some());
        self.travelling_cover().is_none() && changed.any(|(_, number)| number.first_key().is_none())
    }

    /// What K writes. With `must_be_key` it is a key even where there are none yet.
    pub fn pose(&self, must_be_key: bool) -> Result<Write, Problem> {
        let changes = self.selection.changes();
        if self.would_rest() && !must_be_key {
            let change = ObjectChange::Set(changes.members());
            let change = match self.cover() {
                Some(_) => change.inside("from"),
                None if self.subject().is_camera => change,
                None => change.inside("place"),
            };
            return Ok(write_to(self.shown, self.subject(), change, "its resting place".into()));
        }

        match self.travelling_cover().filter(|_| !self.has_keys()) {
            Some(_) if is_near(self.time, Millis::ZERO) => return self.pose_end(PoseEnd::From),
            Some(layer) if is_near(self.time, layer.length()) => return self.pose_end(PoseEnd::To),
            _ => {}
        }

        // A first key has the whole pose, so that whatever is changed later has something to start from.
        let values = if changes.is_empty() || !self.has_keys() { self.own_values.pose_with(&changes) } else { changes };
        let mut keys = vec![(self.time, values.members())];
        self.keep_ends(&values, &mut keys);
        Ok(write_to(self.shown, self.subject(), ObjectChange::SetKeys(keys), format!("a key at {} ms", self.time.0)))
    }

    /// Keys overrule `from` and `to`, so the ends of a value that gets its first key become keys too.
    fn keep_ends(&self, values: &Values, keys: &mut Vec<(Millis, Numbers)>) {
        let Some(layer) = self.travelling_cover() else { return };
        let ends = [Millis::ZERO, layer.length()];
        let mut properties = self.shown.shot.properties_of(self.subject());
        properties.retain(|(property, number)| {
            values.get(*property).is_some() && number.track().times().all(|time| ends.contains(&time))
        });

        for end in ends.into_iter().filter(|end| *end != self.time && !properties.is_empty()) {
            let values: Values =
                properties.iter().map(|(property, number)| (*property, number.track().at(end))).collect();
            keys.push((end, values.members()));
        }
        keys.order_by_number(|key| key.0.0);
    }

    pub fn pose_end(&self, end: PoseEnd) -> Result<Write, Problem> {
        let Some((layer, cover)) = self.cover().filter(|(_, cover)| !cover.has_keys) else {
            let problem = Problem::error(Code::NoLayer, "this has no `from` and `to` to write");
            return Err(problem.cure("K writes its place, or a key"));
        };
        let (key, Pose { center, scale }) = match end {
            PoseEnd::From => ("from", cover.from),
            PoseEnd::To => ("to", cover.to),
        };

        let mut values = self.own_values.with(&self.selection.changes());
        if has_pose(layer, cover, end) {
            let written = [(Property::CenterX, center.x), (Property::CenterY, center.y), (Property::Scale, scale)];
            values = values.differing_from(&written.into_iter().collect());
        }
        Ok(write_to(self.shown, self.subject(), ObjectChange::Set(values.members()).inside(key), format!("`{key}`")))
    }

    /// The key that the playhead is on.
    pub fn key(&self) -> Option<Millis> {
        Some(self.time).filter(|time| self.shown.shot.key_times_of(self.subject()).contains(time))
    }
}

fn is_near(one: Millis, other: Millis) -> bool {
    (one - other).max(other - one) <= ON_A_KEY
}

/// Whether the file has that `from` or `to`.
fn has_pose(layer: &Layer, cover: &CoverFraming, end: PoseEnd) -> bool {
    cover.pose_places[end as usize].span() != layer.place.span()
}

fn write_to(shown: &ShownShot, subject: &Subject, change: ObjectChange, what: String) -> Write {
    let place = shown.shot.layer_at(&subject.path).map_or(&shown.entry.place, |layer| &layer.place).clone();
    Write { place, change: if subject.is_camera { change.inside("camera") } else { change }, what }
}

pub(super) fn without_key(shown: &ShownShot, subject: &Subject, key: Millis) -> Write {
    write_to(shown, subject, ObjectChange::RemoveKey(key), format!("no key at {} ms", key.0))
}

pub(super) fn next_easing(shown: &ShownShot, subject: &Subject, key: Millis) -> Write {
    let present = shown.shot.easing_of_key(subject, key);
    let name = Easing::NAMES.iter().find(|(_, easing)| Some(*easing) == present).map(|(name, _)| *name);
    let index = EASINGS.iter().position(|other| Some(*other) == name);
    let next = EASINGS[index.map_or(0, |index| (index + 1) % EASINGS.len())];
    write_to(shown, subject, ObjectChange::EaseKey(key, next), format!("{next} as the way to the key at {} ms", key.0))
}
