//! The run of a flow in a snapshot.

use super::run::{FlowWait, OpenMenu};
use super::saved_place::names_at;
use super::{FlowRun, RestoredTo};
use crate::model::{Menu, Millis, Op};
use crate::playback::SavedPlace;
use crate::playback::snapshot::{AssetSnapshot, ContentIndex, LineSnapshot, Restoring, ScenerySnapshot, TextSnapshot};
use crate::source::AssetKind;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct FlowSnapshot {
    place: SavedPlace,
    /// Whether the step at `place` has been taken, as that of a line on screen has.
    is_past_place: bool,
    waits_for: WaitSnapshot,
    scenery: ScenerySnapshot,
    used: Vec<UsedOptions>,
    prompt: Option<LineSnapshot>,
    next_voice: Option<AssetSnapshot>,
    transition_end: Millis,
}

#[derive(Serialize, Deserialize)]
enum WaitSnapshot {
    Time(Millis),
    EndOfLine(LineSnapshot),
    Choice { since: Millis, shown: Vec<ShownOption> },
}

#[derive(Serialize, Deserialize)]
struct ShownOption {
    /// Its index in the `Menu`.
    option: usize,
    label: TextSnapshot,
}

/// The options that have been taken of a menu that asks several times.
#[derive(Serialize, Deserialize)]
struct UsedOptions {
    menu: SavedPlace,
    options: Vec<usize>,
}

impl FlowRun {
    /// `now` is on the run's own clock.
    pub(in crate::playback) fn snapshot(&self, now: Millis, index: &ContentIndex) -> FlowSnapshot {
        let is_past_place = match self.waits_for {
            FlowWait::EndOfLine(_) => true,
            FlowWait::Time(until) => self.op().is_none() || !until.is_due(now),
            FlowWait::Choice(_) => false,
        };
        let waits_for = match &self.waits_for {
            FlowWait::Time(until) => WaitSnapshot::Time(*until),
            FlowWait::EndOfLine(line) => WaitSnapshot::EndOfLine(LineSnapshot::of(line, now, index)),
            FlowWait::Choice(OpenMenu { since, labels, options }) => {
                let shown = options.iter().zip(labels);
                let shown = shown.map(|(&option, label)| ShownOption { option, label: index.text_snapshot(label) });
                WaitSnapshot::Choice { since: *since, shown: shown.collect() }
            }
        };
        let used_of = |(step, options): (&usize, &Vec<usize>)| UsedOptions {
            menu: SavedPlace::of_step(&self.flow, *step),
            options: options.clone(),
        };

        FlowSnapshot {
            place: SavedPlace::of_step(&self.flow, self.at - usize::from(is_past_place)),
            is_past_place,
            waits_for,
            scenery: ScenerySnapshot::of(&self.scenery, &self.flow.cast, index),
            used: self.used.iter().map(used_of).collect(),
            prompt: self.prompt.as_ref().map(|line| LineSnapshot::of(line, now, index)),
            next_voice: self.next_voice.as_ref().map(|voice| index.asset_snapshot(voice)),
            transition_end: self.transition_end,
        }
    }

    /// Brings a run that has just started to where a snapshot has it.
    pub(in crate::playback) fn restore_snapshot(&mut self, saved: &FlowSnapshot, restoring: &Restoring) -> RestoredTo {
        self.scenery = saved.scenery.restore(&self.flow.cast, restoring);

        let Some((step, waits_for)) = self.find_again(saved, restoring) else {
            self.at = saved.place.start_of_part(&self.flow).unwrap_or(self.at);
            self.used.clear();
            return RestoredTo::Start;
        };

        self.at = step + usize::from(saved.is_past_place);
        self.waits_for = waits_for;
        self.prompt = saved.prompt.as_ref().map(|line| line.restore(restoring));
        self.next_voice = saved.next_voice.as_ref().map(|voice| restoring.index.asset(AssetKind::Sound, voice));
        self.transition_end = saved.transition_end;

        // A line that has been reworded in its node shows as it is now.
        if let (FlowWait::EndOfLine(shown), Op::Say(line)) = (&mut self.waits_for, &self.flow.steps[step].op)
            && line.text.source().written() != shown.text.source().markup.written()
        {
            restoring.reword(shown, line);
            self.prompt = Some(shown.clone());
        }
        RestoredTo::SavedPlace
    }

    /// The step of the saved place, and what the run waits for there.
    fn find_again(&mut self, saved: &FlowSnapshot, restoring: &Restoring) -> Option<(usize, FlowWait)> {
        let flow = self.flow.clone();
        let step = saved.place.find_step(&flow)?;
        for used in &saved.used {
            self.restore_used(used);
        }

        let waits_for = match (&saved.waits_for, &flow.steps[step].op) {
            (WaitSnapshot::Time(until), _) => FlowWait::Time(*until),
            (WaitSnapshot::EndOfLine(line), _) => FlowWait::EndOfLine(line.restore(restoring)),
            (WaitSnapshot::Choice { since, shown }, Op::Menu(menu)) if !saved.is_past_place => {
                let is_unchanged = names_at(&flow, step) == saved.place.names;
                let as_it_was = is_unchanged.then(|| menu_as_it_was(menu, *since, shown, restoring)).flatten();
                FlowWait::Choice(as_it_was.or_else(|| self.menu_as_it_is(step, *since, restoring))?)
            }
            (WaitSnapshot::Choice { .. }, _) => return None,
        };
        Some((step, waits_for))
    }

    fn restore_used(&mut self, UsedOptions { menu, options }: &UsedOptions) {
        let Some(step) = menu.find_step(&self.flow) else { return };
        if names_at(&self.flow, step) == menu.names {
            self.used.insert(step, options.clone());
        } else {
            let labels: Vec<_> = options.iter().filter_map(|option| menu.names.get(*option).cloned()).collect();
            self.mark_used(step, &labels);
        }
    }

    /// A menu that has been edited asks afresh. There is none if it has nothing to show.
    fn menu_as_it_is(&self, step: usize, since: Millis, restoring: &Restoring) -> Option<OpenMenu> {
        let asking = Self { at: step, ..self.clone() };
        let Some(Op::Menu(menu)) = asking.op() else { return None };
        let variables = &restoring.shared.variables;

        let options = asking.options_to_show(menu, variables).ok().filter(|options| !options.is_empty())?;
        Some(OpenMenu { since, labels: asking.fill_in_labels(menu, &options, variables).ok()?, options })
    }
}

fn menu_as_it_was(menu: &Menu, since: Millis, shown: &[ShownOption], restoring: &Restoring) -> Option<OpenMenu> {
    let fits = !shown.is_empty() && shown.iter().all(|shown| shown.option < menu.options.len());
    fits.then(|| OpenMenu {
        since,
        labels: shown.iter().map(|shown| restoring.text(&shown.label)).collect(),
        options: shown.iter().map(|shown| shown.option).collect(),
    })
}
