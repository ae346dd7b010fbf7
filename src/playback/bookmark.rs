//! What a save file holds, as plain data.

use super::Dice;
use crate::model::{FilledText, Sound, Transition, Variables};
use crate::source::Asset;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A moment of a story that can be come back to. It is told in ids and labels, never in indices, so that it outlives
/// edits to the story.
#[derive(Clone)]
pub(crate) struct Bookmark {
    pub dice: Dice,
    pub variables: Variables,
    /// The music and the loops that were playing.
    pub sounds: Vec<SavedSound>,
    /// The runs that were on the stack, the outermost first.
    pub runs: Vec<SavedRun>,
}

impl Bookmark {
    /// The same moment, with the pictures and the sounds that `find_again` gives for its own.
    pub fn with_assets(mut self, find_again: impl Fn(&Asset) -> Asset) -> Self {
        let of_runs = self.runs.iter_mut().flat_map(|run| [&mut run.background, &mut run.image, &mut run.next_voice]);
        for asset in of_runs.flatten().chain(self.sounds.iter_mut().map(|saved| &mut saved.sound.clip)) {
            *asset = find_again(asset);
        }
        self
    }
}

#[derive(Clone)]
pub(crate) struct SavedSound {
    pub sound: Sound,
    /// The run that it fades out with, if any, counted from 1 for the outermost.
    pub ends_with_run: Option<usize>,
}

/// Where the run of one flow had got to, and what it had on screen.
#[derive(Clone, Default)]
pub(crate) struct SavedRun {
    /// The id of the entry that was running.
    pub id: String,
    /// The step that the run had got to.
    pub place: SavedPlace,
    /// The menus that were in the middle of asking several times.
    pub used: Vec<SavedMenu>,
    pub background: Option<Asset>,
    /// How the following backgrounds come in.
    pub transition: Option<Transition>,
    /// The picture over the background and the portraits.
    pub image: Option<Asset>,
    /// The portraits, from the back to the front.
    pub portraits: Vec<SavedPortrait>,
    /// The id of the actor who was speaking.
    pub speaker: Option<String>,
    /// The line under the menu.
    pub prompt: Option<SavedLine>,
    /// The voice that a cue has given to the next line.
    pub next_voice: Option<Asset>,
    /// The outer runs' values of the variables that this run declares with another type.
    pub hidden_values: Variables,
}

#[derive(Clone)]
pub(crate) struct SavedMenu {
    pub place: SavedPlace,
    /// The labels of the options that have been used so far.
    pub labels: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct SavedPortrait {
    pub actor_id: String,
    /// There is none for an actor who is off the stage.
    pub position: Option<u8>,
    pub expression: String,
}

#[derive(Clone)]
pub(crate) struct SavedLine {
    pub speaker: String,
    pub text: Arc<FilledText>,
}

/// A step of a flow. A place with no `names` is the start of its part.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedPlace {
    /// The id of the episode, or of the script's cutscene, that the step is in.
    pub part: Option<String>,
    /// The id of the step's node, which is empty in a script.
    pub node: String,
    pub kind: StepKind,
    /// A menu's labels, the id that the step starts, a line's words, or what else the step does.
    pub names: Vec<String>,
    /// The step's rank, from 0, among the steps of its part and node that have all of its names.
    pub rank: usize,
    /// How many steps of its part and node have all of its names.
    pub alike_count: usize,
    /// The checksums of the lines before and after the step, which tell it from a like one that has been added.
    pub neighbours: Option<[u32; 2]>,
}

/// What a step is known by. A save file has only the first kind.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum StepKind {
    /// A menu, or a step that starts a nested run.
    #[default]
    Branch,
    Line,
    Other,
}
