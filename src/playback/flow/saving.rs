//! Saving the run of one flow, and restoring it.

use super::FlowRun;
use super::saved_place::names_at;
use crate::model::{FilledText, Line, Millis, Op, Speaker, Staging, Value, Variables};
use crate::playback::{SavedLine, SavedMenu, SavedPlace, SavedPortrait, SavedRun, SpokenLine};
use crate::source::limits;
use std::sync::Arc;

/// Where a restored run goes on from.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::playback) enum RestoredTo {
    SavedPlace,
    /// The saved place is gone. The run is at the start of the place's part, or at its own start if that is gone too.
    Start,
}

impl FlowRun {
    /// Call this while the run asks, waits for a nested run, or has just entered an episode.
    pub(in crate::playback) fn save(&self, id: &str) -> Option<SavedRun> {
        self.op()?;

        let scenery = &self.scenery;
        let actor_id = |actor: usize| self.flow.cast.actors()[actor].id.clone();
        let portraits = scenery.portraits.iter().map(|portrait| SavedPortrait {
            actor_id: actor_id(portrait.actor),
            position: portrait.position.value,
            expression: portrait.expression.value.clone(),
        });

        Some(SavedRun {
            id: id.into(),
            place: SavedPlace::of_branch_or_part(&self.flow, self.at),
            used: self.used.iter().map(|(step, options)| self.save_used_options(*step, options)).collect(),
            background: scenery.background.picture.value.clone(),
            transition: scenery.background.transition.clone(),
            image: scenery.image.value.clone(),
            portraits: portraits.collect(),
            speaker: scenery.speaker.map(actor_id),
            prompt: self
                .prompt
                .as_ref()
                .map(|line| SavedLine { speaker: line.who.name.to_string(), text: line.text.clone() }),
            next_voice: self.next_voice.clone(),
            hidden_values: Default::default(),
        })
    }

    /// The place of the menu at `step`, and the labels of these options of it.
    fn save_used_options(&self, step: usize, options: &[usize]) -> SavedMenu {
        let place = SavedPlace::of_step(&self.flow, step);
        let labels = options.iter().map(|option| place.names[*option].clone()).collect();
        SavedMenu { place, labels }
    }

    /// Brings a run that has just started to where a saved one was.
    pub(in crate::playback) fn restore(&mut self, saved: &SavedRun, variables: &Variables) -> RestoredTo {
        self.restore_scenery(saved);

        let Some(step) = saved.place.find_step(&self.flow) else {
            self.at = saved.place.start_of_part(&self.flow).unwrap_or(self.at);
            self.prompt = None;
            return RestoredTo::Start;
        };

        self.at = step;
        self.next_voice.clone_from(&saved.next_voice);
        self.prompt = saved.prompt.as_ref().map(|line| self.restored_line(line, variables));
        for SavedMenu { place: menu, labels } in &saved.used {
            self.restore_used_options(menu, labels);
        }
        RestoredTo::SavedPlace
    }

    /// A save has its line in the source's words. The nearest line with those words has them in the language.
    fn restored_line(&self, saved: &SavedLine, variables: &Variables) -> SpokenLine {
        let written = saved.text.source().markup.written();
        let (before, after) = self.flow.steps.split_at(self.at.min(self.flow.steps.len()));
        let line = before.iter().rev().chain(after).find_map(|step| match &step.op {
            Op::Say(line) if line.text.source().written() == written => Some(line),
            _ => None,
        });

        let translated = line.and_then(|line| translation_of(saved.text.source(), line, variables));
        SpokenLine::past(self.restored_speaker(&saved.speaker, line), translated.map_or(saved.text.clone(), Arc::new))
    }

    /// A save has only the speaker's name. It is most likely that of the actor whose turn it is.
    fn restored_speaker(&self, name: &str, line: Option<&Line>) -> Speaker {
        let actors = self.flow.cast.actors();
        let mut likely_first = self.scenery.speaker.map(|actor| &actors[actor]).into_iter().chain(actors);
        if let Some(actor) = likely_first.find(|actor| actor.name == name) {
            return Speaker::of_actor(actor);
        }
        Speaker::outside_cast(name, line.filter(|line| line.speaker == name).map_or(name, Line::shown_speaker))
    }

    /// Actors whom the cast no longer has are left out.
    fn restore_scenery(&mut self, saved: &SavedRun) {
        let cast = &self.flow.cast;
        let scenery = &mut self.scenery;
        scenery.stage(&Staging::Background(saved.background.clone()), Millis::ZERO);
        scenery.background.transition.clone_from(&saved.transition);
        scenery.stage(&Staging::Image(saved.image.clone()), Millis::ZERO);

        for SavedPortrait { actor_id, position, expression } in &saved.portraits {
            if let Some(actor) = cast.find(actor_id) {
                scenery.stage(&Staging::Position(actor, *position), Millis::ZERO);
                scenery.stage(&Staging::Expression(actor, expression.clone()), Millis::ZERO);
            }
        }

        let speaker = saved.speaker.as_ref().and_then(|actor_id| cast.find(actor_id));
        scenery.stage(&Staging::Speaker(speaker), Millis::ZERO);
        scenery.bring_speaker_forward(Millis::ZERO);
    }

    fn restore_used_options(&mut self, menu: &SavedPlace, used_labels: &[String]) {
        let Some(step) = menu.find_step(&self.flow) else { return };
        self.mark_used(step, used_labels);
    }

    pub(super) fn mark_used(&mut self, step: usize, used_labels: &[String]) {
        let labels = names_at(&self.flow, step);
        let used = self.used.entry(step).or_default();

        // Several options may have the same label, and each use of the label stands for another of them.
        for used_label in used_labels {
            let unused = (0..labels.len()).find(|option| labels[*option] == *used_label && !used.contains(option));
            if let Some(option) = unused {
                used.push(option);
            }
        }
    }
}

/// The translation that a line has, with the values that its source was shown with. It may name further `variables`.
fn translation_of(source: &FilledText, line: &Line, variables: &Variables) -> Option<FilledText> {
    let translation = Some(&line.text).filter(|text| text.source() != *text)?;
    let mut values = variables.clone();
    for (name, value) in source.values() {
        values.set(name, Value::Text(value.into()));
    }
    translation.fill(&values, limits::BUILT_TEXT_BYTES).ok()
}
