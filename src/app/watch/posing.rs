//! Framing a layer by hand, and writing the pose to its file.

use super::timeline_layer::TimelineLayer;
use crate::compose::SelectedLayer;
use crate::format::{self, PoseEnd};
use crate::model::{Layer, Point, Pose};
use crate::present::Presenter;
use crate::source::{Asset, Code, Edit, Problem};
use std::path::PathBuf;

const LARGEST_SCALE: f64 = 50.0;

/// The selected layer, and the pose that the artist is giving it.
#[derive(Default)]
pub(super) struct Posing {
    /// An index among the timeline's layers.
    selected: Option<usize>,
    is_solo: bool,
    /// A pose that is not in the file yet.
    unsaved_pose: Option<Pose>,
    edits: Vec<Edit>,
}

/// The selected layer, and the pose that it is shown in.
struct PosedLayer<'a> {
    layer: &'a Layer,
    picture: &'a Asset,
    pose: Pose,
}

pub(super) fn no_layer() -> Problem {
    Problem::error(Code::NoLayer, "no layer on screen is selected").cure("click one's bar")
}

impl Posing {
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    pub fn select(&mut self, layer: usize) {
        self.selected = Some(layer);
    }

    pub fn deselect(&mut self) {
        self.selected = None;
        self.is_solo = false;
    }

    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    pub fn toggle_solo(&mut self) {
        self.is_solo = !self.is_solo;
    }

    pub fn unsaved_pose(&self) -> Option<Pose> {
        self.unsaved_pose
    }

    pub fn restore_pose(&mut self, pose: Option<Pose>) {
        self.unsaved_pose = pose;
    }

    pub fn drop_pose(&mut self) {
        self.unsaved_pose = None;
    }

    fn posed_layer<'a>(&self, layers: &'a [TimelineLayer], presenter: &Presenter) -> Option<PosedLayer<'a>> {
        self.posed(layers.get(self.selected?)?, presenter)
    }

    /// There is none unless the layer is on screen, and is framed by its `from` and `to` alone.
    fn posed<'a>(&self, timed: &'a TimelineLayer, presenter: &Presenter) -> Option<PosedLayer<'a>> {
        let time = timed.time_on_screen(presenter)?;
        let layer = timed.layer();
        let (picture, cover) = layer.as_cover().filter(|(_, cover)| !cover.has_keys)?;
        let pose = self.unsaved_pose.unwrap_or_else(|| cover.pose(time - layer.start));
        Some(PosedLayer { layer, picture: &picture.asset, pose })
    }

    pub fn selected_layer(&self, layers: &[TimelineLayer]) -> Option<SelectedLayer> {
        let TimelineLayer { shot, index, .. } = layers.get(self.selected?)?;
        Some(SelectedLayer { shot: shot.clone(), index: *index, is_solo: self.is_solo, pose: self.unsaved_pose })
    }

    /// The pose as it would be written, while the session is paused.
    pub fn describe(&self, layers: &[TimelineLayer], presenter: &Presenter) -> Option<String> {
        let PosedLayer { layer, pose, .. } = self.posed_layer(layers, presenter).filter(|_| presenter.is_paused())?;
        let hint = match self.unsaved_pose {
            Some(_) => "[ writes it as from, ] as to",
            None => "drag pans, the wheel zooms",
        };
        Some(format!("{}   {}   {hint}", layer.name(), format::pose_as_json(pose)))
    }

    /// Moves the picture by so many pixels and enlarges it so many times, and tells whether there was one.
    /// With no such layer selected, the top one is.
    pub fn adjust(&mut self, layers: &[TimelineLayer], presenter: &Presenter, by: Point, times: f64) -> bool {
        if self.posed_layer(layers, presenter).is_none() {
            self.selected = layers.iter().rposition(|timed| self.posed(timed, presenter).is_some());
            self.drop_pose();
        }

        let adjusted = self.posed_layer(layers, presenter).and_then(|posed| posed.adjusted(presenter, by, times));
        self.unsaved_pose = adjusted.or(self.unsaved_pose);
        adjusted.is_some()
    }

    /// Finds the selected layer again in a timeline that was laid out anew.
    pub fn reselect(&mut self, before: &[TimelineLayer], after: &[TimelineLayer]) {
        let Some(old_index) = self.selected.filter(|index| *index < before.len()) else { return };
        let Some(new_index) = counterpart(old_index, before, after) else {
            self.deselect();
            self.drop_pose();
            return;
        };
        self.select(new_index);

        // The pose in hand would hide one that was typed into the file.
        let poses = |timed: &TimelineLayer| timed.layer().as_cover().map(|(_, cover)| [cover.from, cover.to]);
        if poses(&before[old_index]) != poses(&after[new_index]) {
            self.drop_pose();
        }
    }

    /// Gives the file that it has changed.
    pub fn write(&mut self, end: PoseEnd, layers: &[TimelineLayer], presenter: &Presenter) -> Result<PathBuf, Problem> {
        let PosedLayer { layer, pose, .. } =
            self.posed_layer(layers, presenter).ok_or_else(|| self.why_no_pose(layers, presenter))?;
        self.edits.push(format::write_pose(layer, end, pose)?);
        Ok(layer.place.file.path.clone())
    }

    fn why_no_pose(&self, layers: &[TimelineLayer], presenter: &Presenter) -> Problem {
        let selected = self.selected.and_then(|index| layers.get(index));
        if selected.and_then(|timed| timed.time_on_screen(presenter)).is_none() {
            return no_layer();
        }
        Problem::error(Code::NoLayer, "this layer has no `from` and `to` to write").cure("edit its `place` or `keys`")
    }

    /// Gives what to tell the artist.
    pub fn undo(&mut self) -> Result<String, Problem> {
        self.drop_pose();
        let Some(edit) = self.edits.last() else { return Ok("nothing to take back".into()) };
        edit.undo()?;

        let notice = format!("took back the last change to {}", edit.path.display());
        self.edits.pop();
        Ok(notice)
    }
}

impl PosedLayer<'_> {
    fn adjusted(&self, presenter: &Presenter, by: Point, times: f64) -> Option<Pose> {
        let image = self.layer.size(presenter.pictures().frame_size(self.picture)?);
        let screen = presenter.look().area(presenter.size()).size();

        // It starts from what is seen, so that a centre which was clamped follows the hand at once.
        let seen_center = |pose: Pose| pose.visible_part(image, screen).0.center();
        let moved = Pose {
            center: seen_center(self.pose) - by / self.pose.shown_size(image, screen),
            scale: (self.pose.scale.max(1.0) * times).clamp(1.0, LARGEST_SCALE),
        };
        Some(Pose { center: seen_center(moved), ..moved })
    }
}

/// The index that a layer has after an edit.
fn counterpart(index: usize, before: &[TimelineLayer], after: &[TimelineLayer]) -> Option<usize> {
    let alike = |layers: &[TimelineLayer]| -> Vec<_> {
        (0..layers.len()).filter(|other| layers[*other].is_like(&before[index])).collect()
    };
    let alike_before = alike(before);
    let alike_after = alike(after);
    if alike_before.len() == alike_after.len() {
        return Some(alike_after[alike_before.partition_point(|other| *other < index)]);
    }

    // With as many layers as before, at most its picture was changed.
    (before.len() == after.len()).then_some(index)
}
