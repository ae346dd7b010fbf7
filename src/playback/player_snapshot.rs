//! Taking a snapshot of a player, and bringing a player to one.

use super::active_run::{ActiveRun, RunState};
use super::flow::{FlowSnapshot, RestoredTo};
use super::scene::SceneSnapshot;
use super::shot::ShotSnapshot;
use super::snapshot::{ContentIndex, OngoingSnapshot, Restoring};
use super::{ActiveEffect, Dice, EventKind, Player, SoundId};
use crate::model::{Entry, EntryKind, Millis, Op, Variables};
use crate::source::{as_text, limits};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerSnapshot {
    pub now: Millis,
    #[serde(with = "as_text")]
    pub seed: u64,
    pub skippable: Option<bool>,
    dice: Dice,
    variables: Variables,
    has_entered_episode: bool,
    turned_pages: usize,
    effects: Vec<ActiveEffect>,
    sounds: Vec<OngoingSnapshot>,
    last_sound: SoundId,
    /// The outermost first.
    runs: Vec<RunSnapshot>,
}

#[derive(Serialize, Deserialize)]
struct RunSnapshot {
    id: String,
    origin: Millis,
    was_skipped_to_closing: bool,
    hidden_values: Variables,
    state: RunStateSnapshot,
}

#[derive(Serialize, Deserialize)]
enum RunStateSnapshot {
    Shot(Box<ShotSnapshot>),
    Flow(Box<FlowSnapshot>),
    Scene(Box<SceneSnapshot>),
}

impl PlayerSnapshot {
    /// The id of the outermost run. There is none if the snapshot is not one that a player could have given.
    pub fn id(&self) -> Option<&str> {
        let is_possible = self.now >= Millis::ZERO && self.runs.len() <= limits::NESTING;
        self.runs.first().filter(|_| is_possible).map(|run| run.id.as_str())
    }
}

impl RunSnapshot {
    fn of(run: &ActiveRun, player_time: Millis, index: &ContentIndex) -> Self {
        let now = run.own_time(player_time);
        let state = match &run.state {
            RunState::Shot(shot) => RunStateSnapshot::Shot(Box::new(shot.snapshot(now, index))),
            RunState::Flow(flow) => RunStateSnapshot::Flow(Box::new(flow.snapshot(now, index))),
            RunState::Scene(scene) => RunStateSnapshot::Scene(Box::new(scene.snapshot(now, index))),
        };
        Self {
            id: run.entry.id.clone(),
            origin: run.origin,
            was_skipped_to_closing: run.was_skipped_to_closing,
            hidden_values: run.hidden_values.clone(),
            state,
        }
    }
}

impl Player {
    /// Call this when every event that is due has been taken.
    pub fn snapshot(&self, index: &ContentIndex) -> PlayerSnapshot {
        let shared = &self.shared;
        let sounding = shared.sounds.sounds.iter().filter(|ongoing| !ongoing.is_over(shared.now));
        PlayerSnapshot {
            now: shared.now,
            seed: shared.seed,
            skippable: shared.skippable,
            dice: shared.dice,
            variables: shared.variables.clone(),
            has_entered_episode: shared.has_entered_episode,
            turned_pages: shared.turned_pages,
            effects: shared.effects.clone(),
            sounds: sounding.map(|ongoing| OngoingSnapshot::of(ongoing, index)).collect(),
            last_sound: shared.sounds.last_id,
            runs: self.stack.iter().map(|run| RunSnapshot::of(run, shared.now, index)).collect(),
        }
    }

    /// Brings a player that has started nothing to a snapshot of a run of `entry`. What no longer fits the content is
    /// told in warnings.
    pub fn restore(&mut self, entry: &Arc<Entry>, saved: &PlayerSnapshot, index: &ContentIndex) {
        let shared = &mut self.shared;
        shared.now = saved.now;
        shared.dice = saved.dice;
        shared.variables = saved.variables.clone();
        shared.has_entered_episode = saved.has_entered_episode;
        shared.turned_pages = saved.turned_pages;
        shared.effects.clone_from(&saved.effects);

        let restored_to = self.restore_runs(entry, &saved.runs, index);
        for left_out in saved.runs[self.stack.len()..].iter().rev() {
            for (name, value) in left_out.hidden_values.iter() {
                self.shared.variables.declare(name, value.clone());
            }
        }
        if restored_to == RestoredTo::Start {
            self.begin_scene_again();
        }
        self.fit_variables_to_declarations();

        let sounds = saved.sounds.iter().take(limits::ONGOING_SOUNDS);
        self.shared.sounds.sounds = sounds.map(|sound| sound.restore(self.stack.len(), index)).collect();
        self.shared.sounds.last_id = saved.last_sound;
        self.warn_of_lost_pictures(index);
    }

    fn warn_of_lost_pictures(&mut self, index: &ContentIndex) {
        let sceneries = self.stack.iter().filter_map(ActiveRun::flow).map(|run| &run.scenery);
        let shown = sceneries.flat_map(|scenery| [&scenery.background.picture.value, &scenery.image.value]).flatten();
        for picture in shown.filter(|picture| index.has_lost(picture)) {
            self.shared.warn(format!("the saved picture `{}` is gone, so a stand-in shows", picture.written));
        }
    }

    /// Goes inwards for as long as each run's place remains, and tells where the innermost has come to.
    fn restore_runs(&mut self, outermost: &Arc<Entry>, saved_runs: &[RunSnapshot], index: &ContentIndex) -> RestoredTo {
        let mut entry = outermost.clone();
        for (depth, saved) in saved_runs.iter().enumerate() {
            if self.restore_run(&entry, saved, index) == RestoredTo::Start {
                return RestoredTo::Start;
            }
            // A step that now starts something else is simply taken.
            match (saved_runs.get(depth + 1), self.entry_about_to_start()) {
                (Some(inner), Some(started)) if started.id == inner.id => entry = started,
                _ => break,
            }
        }
        RestoredTo::SavedPlace
    }

    fn entry_about_to_start(&self) -> Option<Arc<Entry>> {
        let run = self.innermost_flow().filter(|run| run.open_menu().is_none())?;
        let id = match run.op()? {
            Op::Start(id) => id,
            Op::Chapter(part) => &run.flow.parts[*part].id,
            _ => return None,
        };
        self.shared.library.find(id).ok().cloned()
    }

    fn restore_run(&mut self, entry: &Arc<Entry>, saved: &RunSnapshot, index: &ContentIndex) -> RestoredTo {
        let now = self.shared.now;
        let mut run = ActiveRun::new(entry.clone(), now, saved.hidden_values.clone());
        if let Some(flow) = run.flow_mut() {
            flow.is_chapter = self.innermost_flow().is_some_and(|outer| matches!(outer.op(), Some(Op::Chapter(_))));
        }
        self.shared.innermost_entry = Some(entry.clone());
        self.shared.depth = self.stack.len() + 1;
        self.shared.emit(EventKind::Restored);

        let restoring = &Restoring { index, shared: &self.shared, own_time: now - saved.origin };
        let origin_if = |restored_to| (restored_to == RestoredTo::SavedPlace).then_some(saved.origin);
        let origin = match (&mut run.state, &saved.state) {
            (RunState::Shot(shot), RunStateSnapshot::Shot(saved)) => origin_if(shot.restore_snapshot(saved, restoring)),
            (RunState::Flow(flow), RunStateSnapshot::Flow(saved)) => origin_if(flow.restore_snapshot(saved, restoring)),
            (RunState::Scene(scene), RunStateSnapshot::Scene(state)) => {
                scene.restore_snapshot(state, restoring).map(|own_time| saved.origin + (restoring.own_time - own_time))
            }
            _ => None,
        };

        if let Some(origin) = origin {
            run.origin = origin;
            run.was_skipped_to_closing = saved.was_skipped_to_closing;
        }
        self.stack.push(run);
        if origin.is_some() { RestoredTo::SavedPlace } else { RestoredTo::Start }
    }

    /// For an innermost run that has been put at the start of its scene.
    fn begin_scene_again(&mut self) {
        let Some(run) = self.stack.last() else { return };
        if run.entry.kind == EntryKind::Story {
            // Entering the episode would otherwise reset its variables.
            self.shared.has_entered_episode = false;
        }
        self.shared.turned_pages = 0;
        self.warn_of_lost_place();
    }

    /// An edit may have declared new variables, or given one another type. The innermost declaration counts.
    fn fit_variables_to_declarations(&mut self) {
        let mut seen = HashSet::new();
        let flows = self.stack.iter().rev().filter_map(ActiveRun::flow);
        for declaration in
            flows.flat_map(|run| &run.flow.variables).filter(|declaration| seen.insert(&declaration.name))
        {
            let name = &declaration.name;
            match self.shared.variables.get(name) {
                Some(value) if declaration.suits(value) => continue,
                Some(_) => self.shared.warn_of_changed_type(name),
                None => {}
            }
            self.shared.variables.declare(name, declaration.default.clone());
        }
    }
}
