//! Framing a layer by hand, and writing the pose to its file.

use super::transport::LayerAt;
use crate::compose::SelectedLayer;
use crate::format;
use crate::model::{Body, Layer, Millis, Point, Pose, Size};
use crate::show::Theatre;
use crate::source::{Code, Edit, Problem};
use std::path::PathBuf;

#[derive(Default)]
pub(super) struct Posing {
    /// An index among the timeline's layers.
    pub selected: Option<usize>,
    pub solo: bool,
    /// The pose in hand, which is not in the file yet.
    pub pose: Option<Pose>,
    edits: Vec<Edit>,
}

impl LayerAt {
    pub fn layer(&self) -> Option<&Layer> {
        if let Body::Shot(shot) = &self.entry.body { shot.layers.get(self.index) } else { None }
    }

    /// The time that the layer sees, if it is on screen.
    pub fn time(&self, theatre: &Theatre) -> Option<Millis> {
        let (show, Body::Shot(shot)) = (theatre.show.as_ref()?, &self.entry.body) else { return None };
        let time = (show.now() - self.began).min(shot.content);
        (show.player.entries().last()?.id == self.entry.id && self.layer()?.is_active(time, shot.content))
            .then_some(time)
    }
}

pub(super) fn no_layer() -> Problem {
    Problem::error(Code::NoLayer, "no layer on screen is selected").cure("click one's bar")
}

impl Posing {
    fn in_hand<'a>(&self, layers: &'a [LayerAt], theatre: &Theatre) -> Option<(&'a Layer, Pose)> {
        let at = layers.get(self.selected?)?;
        let (layer, time) = (at.layer()?, at.time(theatre)?);
        Some((layer, self.pose.unwrap_or_else(|| layer.pose(time))))
    }

    pub fn spotlight(&self, layers: &[LayerAt]) -> Option<SelectedLayer> {
        let at = layers.get(self.selected?)?;
        Some(SelectedLayer { shot: at.entry.body.clone(), layer: at.index, solo: self.solo, pose: self.pose })
    }

    pub fn described(&self, layers: &[LayerAt], theatre: &Theatre) -> Option<String> {
        let (layer, pose) = self.in_hand(layers, theatre).filter(|_| theatre.paused)?;
        let hint = if self.pose.is_some() { "[ writes it as from, ] as to" } else { "drag pans, the wheel zooms" };
        Some(format!("{}   {}   {hint}", layer.picture.written, format::pose_as_json(pose)))
    }

    /// Moves the picture by so many pixels, and enlarges it so many times. With no layer selected, the top one is.
    pub fn adjust(&mut self, layers: &[LayerAt], theatre: &mut Theatre, by: Point, times: f64) -> Option<()> {
        if self.in_hand(layers, theatre).is_none() {
            (self.selected, self.pose) = (layers.iter().rposition(|at| at.time(theatre).is_some()), None);
        }
        let ((layer, pose), composer) = (self.in_hand(layers, theatre)?, &mut theatre.projector.composer);
        let (image, screen): (Size, Size) = (
            layer.logical_size(composer.pictures.size(layer.picture.file.as_ref()?)?),
            composer.look.frame(theatre.size).size(),
        );
        // From what is seen, so that a centre which was clamped follows the hand at once.
        let seen = |pose: Pose| pose.visible_part(image, screen).0.center();
        let moved = Pose {
            center: seen(pose) - by / pose.shown_size(image, screen),
            scale: (pose.scale.max(1.0) * times).clamp(1.0, 50.0),
        };
        self.pose = Some(Pose { center: seen(moved), ..moved });
        Some(())
    }

    /// Finds the selected layer again in a timeline that was laid out anew.
    pub fn reselect(&mut self, before: &[LayerAt], after: &[LayerAt]) {
        let Some((index, old)) = self.selected.and_then(|index| Some((index, before.get(index)?))) else { return };
        let likeness = |at: &LayerAt| at.layer().map(|layer| (at.entry.id.clone(), layer.picture.written.clone()));
        let alike = |layers: &[LayerAt]| -> Vec<_> {
            (0..layers.len()).filter(|other| likeness(&layers[*other]) == likeness(old)).collect()
        };
        let (were, are) = (alike(before), alike(after));
        // With as many layers as before, at most its picture was changed.
        let in_place = (before.len() == after.len()).then_some(index);
        let same_rank = were.iter().zip(&are).find(|(was, _)| **was == index).map(|(_, is)| *is);
        self.selected = same_rank.filter(|_| were.len() == are.len()).or(in_place);
        self.solo &= self.selected.is_some();
        // The pose in hand would hide one that was typed into the file.
        let poses = |at: &LayerAt| at.layer().map(|layer| (layer.from, layer.to));
        self.pose.take_if(|_| self.selected.and_then(|index| poses(after.get(index)?)) != poses(old));
    }

    /// Gives the file that it has changed.
    pub fn write(&mut self, key: &str, layers: &[LayerAt], theatre: &Theatre) -> Result<PathBuf, Problem> {
        let (layer, pose) = self.in_hand(layers, theatre).ok_or_else(no_layer)?;
        self.edits.push(format::write_pose(layer, key, pose)?);
        Ok(layer.place.file.path.clone())
    }

    pub fn undo(&mut self) -> Result<String, Problem> {
        self.pose = None;
        let Some(edit) = self.edits.last() else { return Ok("nothing to take back".into()) };
        let told = edit.undo().map(|()| format!("took back the last change to {}", edit.path.display()))?;
        self.edits.pop();
        Ok(told)
    }
}
