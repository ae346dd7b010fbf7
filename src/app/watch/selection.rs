//! The layer or the camera that the artist has in hand, and how it is shown meanwhile.

use super::posing::Values;
use super::shown_shot::ShownShot;
use crate::compose::EditedShot;
use crate::model::{AnimatedNumber, Arrangement, Fade, Layer, Millis, Shot, Subject};
use std::sync::Arc;

pub(super) struct Selection {
    pub subject: Subject,
    /// Whether it stays in hand when a drag begins on a layer above it, as one does that was taken by its row.
    pub is_pinned: bool,
    /// Whether the other layers are hidden.
    pub is_solo: bool,
    /// The time of the key that was clicked, since the subject's start.
    pub key: Option<Millis>,
    pub held: Option<HeldPose>,
}

/// Values that are shown in place of the file's.
pub(super) struct HeldPose {
    /// The moment of the session that they are for.
    pub at: Millis,
    pub changes: Values,
    /// A pose that has been written as `from` stays in hand, to be written as `to` as well.
    pub is_written: bool,
}

impl Selection {
    pub fn new(subject: Subject, is_pinned: bool) -> Self {
        Self { subject, is_pinned, is_solo: false, key: None, held: None }
    }

    pub fn has_unwritten_changes(&self) -> bool {
        self.held.as_ref().is_some_and(|held| !held.is_written)
    }

    pub fn changes(&self) -> Values {
        self.held.as_ref().map(|held| held.changes.clone()).unwrap_or_default()
    }

    /// The values that the file gives it at a moment. There are none unless it is on screen.
    pub fn own_values(&self, shown: &ShownShot, now: Millis) -> Option<Values> {
        let age = shown.age_of(&self.subject, now)?;
        let properties = shown.shot.properties_of(&self.subject).into_iter();
        Some(properties.map(|(property, number)| (property, number.track().at(age))).collect())
    }

    /// The same, with what is in hand.
    pub fn values(&self, shown: &ShownShot, now: Millis) -> Option<Values> {
        Some(self.own_values(shown, now)?.with(&self.changes()))
    }

    pub fn hold(&mut self, values: &Values, shown: &ShownShot, now: Millis) {
        let changes = self.own_values(shown, now).map(|own| values.differing_from(&own));
        let changes = changes.filter(|changes| !changes.is_empty());
        self.held = changes.map(|changes| HeldPose { at: now, changes, is_written: false });
    }

    /// The selection of the same layer in a cutscene that has been edited, if it is still there.
    pub fn after_edit(mut self, before: &ShownShot, after: &ShownShot, now: Millis) -> Option<Self> {
        let values_before = self.own_values(before, now);
        self.subject.path = counterpart(&self.subject.path, &before.shot, &after.shot)?;

        // The pose in hand would hide one that was typed into the file.
        if self.own_values(after, now) != values_before {
            self.held = None;
        }
        self.key = self.key.filter(|key| after.shot.key_times_of(&self.subject).contains(key));
        Some(self)
    }

    pub fn edited_shot(&self, shot: &Arc<Shot>) -> EditedShot {
        let preview = (self.held.is_some() || self.is_solo).then(|| Arc::new(self.preview(shot)));
        EditedShot { shot: shot.clone(), preview, ignores_fades: self.held.is_some() }
    }

    fn preview(&self, shot: &Shot) -> Arrangement {
        let mut preview = Arrangement::of(shot);
        for (property, value) in self.changes().iter() {
            if let Some(number) = preview.number_mut(&self.subject, property) {
                number.hold_at(value);
            }
        }

        let mut siblings = &mut preview.layers[..];
        for &index in &self.subject.path {
            for (_, other) in siblings.iter_mut().enumerate().filter(|(other, _)| self.is_solo && *other != index) {
                other.opacity = AnimatedNumber::constant(0.0);
            }
            let Some(layer) = siblings.get_mut(index) else { break };
            if self.held.is_some() {
                show_in_full(layer);
            }
            siblings = layer.layers_mut();
        }
        preview
    }
}

/// A layer's first and last poses are set just where it has faded.
fn show_in_full(layer: &mut Layer) {
    layer.fade_in = Fade::NONE;
    layer.fade_out = Fade::NONE;
    layer.opacity = AnimatedNumber::constant(layer.opacity.extremes().most);
}

/// The path that a layer has after an edit.
fn counterpart(path: &[usize], before: &Shot, after: &Shot) -> Option<Vec<usize>> {
    let mut new_path = Vec::new();
    for (depth, index) in path.iter().enumerate() {
        new_path.push(new_index(*index, before.layers_in(&path[..depth]), after.layers_in(&new_path))?);
    }
    Some(new_path)
}

fn new_index(index: usize, before: &[Layer], after: &[Layer]) -> Option<usize> {
    let name = before.get(index)?.name();
    let alike =
        |layers: &[Layer]| -> Vec<_> { (0..layers.len()).filter(|other| layers[*other].name() == name).collect() };
    let alike_before = alike(before);
    let alike_after = alike(after);
    if alike_before.len() == alike_after.len() {
        return Some(alike_after[alike_before.partition_point(|other| *other < index)]);
    }

    // With as many layers as before, at most its picture was changed.
    (before.len() == after.len()).then_some(index)
}
