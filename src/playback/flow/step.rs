//! Taking a flow's steps.

use super::run::{AfterOp, FlowRun, FlowWait};
use super::variables::evaluate_assignments;
use crate::model::{Assignment, FilledText, Line, Markup, Millis, Op, Speaker, Staging};
use crate::playback::playable::{Playable, StepOutcome};
use crate::playback::shared_state::SharedState;
use crate::playback::{EventKind, FlowView, RunView, SkipSource, SpokenLine};
use crate::source::{Problem, limits};

impl Playable for FlowRun {
    fn due(&self) -> Millis {
        match &self.waits_for {
            FlowWait::Time(time) if self.op().is_none_or(Op::waits_for_transition) => time.max(self.transition_end),
            FlowWait::Time(time) => *time,
            FlowWait::EndOfLine(line) => line.until,
            FlowWait::Choice(_) => Millis::NEVER,
        }
    }

    fn step(&mut self, now: Millis, shared: &mut SharedState) -> Result<StepOutcome, Problem> {
        if shared.is_skipping() {
            self.scenery.background.finish_transition();
        }

        let flow = self.flow.clone();
        let Some(step) = flow.steps.get(self.at) else { return Ok(StepOutcome::Finish) };
        if flow.nodes[step.node].first_step == self.at {
            shared.count_flow_node(&flow, step.node)?;
        }

        self.waits_for = FlowWait::Time(now);
        match self.perform(&step.op, now, shared)? {
            AfterOp::NextStep => self.at += 1,
            AfterOp::Jump(label) => self.at = flow.step_at(label),
            AfterOp::Stay(outcome) => return Ok(outcome),
        }
        Ok(StepOutcome::Continue)
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        match &self.waits_for {
            FlowWait::EndOfLine(line) => vec![line],
            _ => Vec::new(),
        }
    }

    fn lines_mut(&mut self) -> Vec<&mut SpokenLine> {
        match &mut self.waits_for {
            FlowWait::EndOfLine(line) => vec![line],
            _ => Vec::new(),
        }
    }

    fn confirm(&mut self, now: Millis) {
        self.waits_for = FlowWait::Time(now);
    }

    fn can_skip(&self, _source: SkipSource) -> bool {
        self.open_menu().is_none()
    }

    fn view(&self, _now: Millis) -> RunView<'_> {
        RunView::Flow(FlowView { flow: &self.flow, at: self.at, scenery: &self.scenery })
    }
}

impl FlowRun {
    fn perform(&mut self, op: &Op, now: Millis, shared: &mut SharedState) -> Result<AfterOp, Problem> {
        match op {
            Op::Say(line) => self.say(line, now, shared)?,
            Op::Menu(menu) => return self.ask(menu, now, shared),
            Op::ResetMenu(menu) => {
                self.used.remove(&self.flow.step_at(*menu));
            }
            Op::Jump(label) => return Ok(AfterOp::Jump(*label)),
            Op::If { condition, then } => {
                if self.holds(condition, &shared.variables)? {
                    return Ok(AfterOp::Jump(*then));
                }
            }
            Op::Roll(outputs) => {
                let weights = outputs.iter().map(|(weight, _)| *weight);
                if let Some(picked) = shared.dice.pick(weights) {
                    let (_, label) = outputs[picked];
                    return Ok(AfterOp::Jump(label));
                }
            }
            Op::Assign(assignments) => self.assign(assignments, shared)?,
            Op::Stage(staging) => self.stage(staging, now, shared),
            Op::Title(title) => {
                let text = self.fill(&title.text, shared)?;
                self.scenery.show_title(title, text, shared.now);
            }
            Op::Play(sound) => shared.play(sound.clone()),
            Op::StopSound(stop) => shared.stop_sound(stop),
            Op::Voice(voice) => self.next_voice = Some(voice.clone()),
            Op::Effect(effect, length) => shared.start_effect(effect.lasting(*length)),
            Op::Signal { name, params } => {
                shared.emit(EventKind::Signal { name: name.clone(), params: params.clone() });
            }
            Op::Call(function) => shared.emit(EventKind::Call(function.clone())),
            Op::Wait(length) => self.waits_for = FlowWait::Time(now + *length),
            Op::Start(id) => {
                self.prompt = None;
                let place = &self.flow.node_of(self.at).place;
                let entry = shared.library.find(id).map_err(|problem| problem.at(place.clone()))?;
                return Ok(AfterOp::Stay(StepOutcome::Start(entry.clone())));
            }
            Op::Chapter(part) => {
                let entry = shared.library.find(&self.flow.parts[*part].id)?;
                return Ok(AfterOp::Stay(StepOutcome::StartChapter(entry.clone())));
            }
            Op::Leave { script, .. } if self.is_chapter => {
                return Ok(AfterOp::Stay(StepOutcome::LeaveChapter(*script)));
            }
            Op::Leave { alone, .. } => return Ok(AfterOp::Jump(*alone)),
            Op::Episode(part) => self.enter_episode(*part, shared),
            Op::End => return Ok(AfterOp::Stay(StepOutcome::Finish)),
        }
        Ok(AfterOp::NextStep)
    }

    fn stage(&mut self, staging: &Staging, now: Millis, shared: &SharedState) {
        self.scenery.stage(staging, shared.now);
        if let Staging::Background(_) = staging
            && let Some(time_left) = self.scenery.background.transition_time_left(shared.now)
        {
            self.transition_end = now + time_left;
        }
    }

    fn say(&mut self, line: &Line, now: Millis, shared: &mut SharedState) -> Result<(), Problem> {
        let speaker = Speaker::new(self.scenery.speaker.map(|actor| &*self.flow.cast.actors()[actor]), line);
        let text = self.fill(&line.text, shared)?;
        let spoken = shared.say(line, speaker, text, now);
        if let Some(voice) = self.next_voice.take() {
            shared.play_voice(voice);
        }

        self.scenery.bring_speaker_forward(shared.now);
        self.prompt = Some(spoken.clone());
        self.waits_for = FlowWait::EndOfLine(spoken);
        Ok(())
    }

    fn fill(&self, text: &Markup, shared: &SharedState) -> Result<FilledText, Problem> {
        text.fill(&shared.variables, limits::BUILT_TEXT_BYTES).map_err(|failure| self.failure_here(failure))
    }

    fn assign(&self, assignments: &[Assignment], shared: &mut SharedState) -> Result<(), Problem> {
        let values =
            evaluate_assignments(assignments, &shared.variables).map_err(|failure| self.failure_here(failure))?;
        for (name, value) in values {
            shared.set_variable(name, value);
        }
        Ok(())
    }

    fn enter_episode(&self, part: usize, shared: &mut SharedState) {
        // The first episode begins with the starting values, which `--set` may have given.
        if shared.has_entered_episode {
            for variable in self.flow.variables.iter().filter(|variable| variable.per_episode) {
                shared.variables.set(&variable.name, variable.default.clone());
            }
        }
        shared.has_entered_episode = true;
        shared.emit(EventKind::Episode(self.flow.parts[part].id.clone()));
    }
}
