//! The step that each cue makes, of those that open no region.

use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_words::CueWord;
use crate::format::expression::{ASSIGNMENT_SIGNS, is_name_letter};
use crate::format::values::Seconds;
use crate::format::{markup, units};
use crate::model::{Effect, Millis, NodeRole, Op, Staging, Title};
use crate::source::{AssetKind, BadValue, Problem, names};

const USUAL_WAIT: Millis = Millis(1000.0);
/// What a writer may put in place of a file's name, to take a background, music or ambience away.
const NAMES_FOR_NOTHING: [&str; 3] = ["none", "stop", "off"];
const BACKGROUND_FOLDERS: [&str; 1] = ["BG"];

impl CueScriptBuilder<'_, '_> {
    pub fn add_cue(&mut self, cue: &ScriptCue) {
        if matches!(cue.word, CueWord::Narrator | CueWord::Stop | CueWord::Break) && !cue.arguments.is_empty() {
            self.advise_of_unspoken_text(cue, "is ignored");
        }

        self.begin_node(NodeRole::Event, &cue.place);
        if let Err(problem) = self.add_steps_of(cue) {
            self.lowering.report.add(problem);
        }
    }

    fn add_steps_of(&mut self, cue: &ScriptCue) -> Result<(), Problem> {
        let op = match cue.word {
            CueWord::Title | CueWord::Subtitle => title_step(cue),
            CueWord::Narrator => Op::Stage(Staging::Speaker(None)),
            CueWord::Background => self.background_step(cue),
            CueWord::Music => self.music_step(cue),
            CueWord::Sound => match cue.given_arguments() {
                Some(name) => self.effect_sound_step(name, cue),
                None => return Ok(()),
            },
            CueWord::Wait => self.wait_step(cue)?,
            CueWord::Effect => self.effect_step(cue)?,
            CueWord::Call => self.call_step(cue)?,
            CueWord::Play => self.play_step(cue)?,
            CueWord::Goto => return self.add_goto(cue),
            CueWord::Stop => self.stop_step(),
            CueWord::Set => self.assignment_step(cue)?,
            CueWord::Break => self.break_step(cue)?,
            CueWord::Unknown if self.is_signal(cue) => {
                self.add_signal_cue(cue);
                return Ok(());
            }
            CueWord::Unknown => {
                self.advise_of_sound_without_colon(cue);
                return self.add_actor_cue(cue);
            }

            // Where these belong, their regions have taken them.
            CueWord::When => return Err(cue.misplaced("first in a *CHOICE")),
            CueWord::ElseIf => return Err(cue.misplaced("between *IF and its *ELSE or *END_IF")),
            CueWord::Else => return Err(cue.misplaced("between *IF and *END_IF, once")),

            // These have done their work before any step is written.
            CueWord::Var | CueWord::Include | CueWord::Cutscene | CueWord::Menu | CueWord::Choice | CueWord::If => {
                return Ok(());
            }
        };
        self.out.add(op);
        Ok(())
    }

    fn background_step(&mut self, cue: &ScriptCue) -> Op {
        let Some(name) = unless_nothing(&cue.arguments) else {
            return Op::Stage(Staging::Background(None));
        };
        let picture = self.lowering.art(AssetKind::Picture, name, &BACKGROUND_FOLDERS, cue.place.clone());
        Op::Stage(Staging::Background(Some(picture)))
    }

    fn wait_step(&self, cue: &ScriptCue) -> Result<Op, Problem> {
        let length = match cue.given_arguments() {
            Some(seconds) => self.read_seconds(seconds, units::LONGEST_WAIT, cue)?,
            None => USUAL_WAIT,
        };
        Ok(Op::Wait(length))
    }

    /// The arguments are the effect's name, and perhaps a comma and its length.
    fn effect_step(&self, cue: &ScriptCue) -> Result<Op, Problem> {
        let mut parts = cue.required_arguments("*EFFECT: flash")?.splitn(2, ',');

        let name = parts.next().unwrap_or_default();
        let effect = BadValue::named(name, &Effect::NAMES).map_err(|bad_value| bad_argument(bad_value, cue))?;

        let length = match parts.next() {
            Some(seconds) => self.read_seconds(seconds, units::LONGEST_EFFECT, cue)?,
            None => Effect::USUAL_LENGTH,
        };
        Ok(Op::Effect(effect, length))
    }

    /// From `longest` on, the time is warned of as probably in milliseconds.
    fn read_seconds(&self, text: &str, longest: Millis, cue: &ScriptCue) -> Result<Millis, Problem> {
        let time = Seconds::read(text).map_err(|bad_value| bad_argument(bad_value, cue))?;
        self.lowering.report.extend(units::too_many_seconds(&format!("`*{}`", cue.name), time, longest, &cue.place));
        Ok(time)
    }

    fn call_step(&mut self, cue: &ScriptCue) -> Result<Op, Problem> {
        let function = cue.required_arguments("*CALL: ring_the_bell")?;
        Ok(Op::Call(self.lowering.callback(function, cue.place.clone())))
    }

    fn play_step(&mut self, cue: &ScriptCue) -> Result<Op, Problem> {
        let id = cue.required_arguments("*PLAY: intro")?;
        Ok(self.lowering.start_step(id.into(), cue.place.clone()))
    }

    fn add_goto(&mut self, cue: &ScriptCue) -> Result<(), Problem> {
        let id = cue.required_arguments("*GOTO: ending")?;
        if let Some(part) = self.cutscene_ids.find(id, cue.place.clone(), self.lowering.report) {
            let start = self.out.flow.parts[part].start;
            if let Some(words) = self.exits.take_words_of(cue) {
                self.out.note_exit([if words.is_empty() { "GOTO".into() } else { words }], start);
            }
            self.out.add(Op::Leave { script: self.cutscene_starters[part], alone: start });
        }
        Ok(())
    }

    fn stop_step(&mut self) -> Op {
        // A label that is never placed stands for the end of the run.
        let end = self.out.new_label();
        Op::Leave { script: end, alone: end }
    }

    fn break_step(&self, cue: &ScriptCue) -> Result<Op, Problem> {
        let menu_end = self.menu_ends.last().ok_or_else(|| cue.misplaced("inside a *CHOICE"))?;
        Ok(Op::Jump(*menu_end))
    }

    fn assignment_step(&self, cue: &ScriptCue) -> Result<Op, Problem> {
        let name_length = cue.arguments.find(|letter| !is_name_letter(letter)).unwrap_or(0);
        let (name, rest) = cue.arguments.split_at(name_length);
        // A word processor turns the hyphen of `-=` into a dash.
        let rest = rest.trim_start().replacen("–=", "-=", 1);

        for (sign, operator) in ASSIGNMENT_SIGNS {
            if let Some(value) = rest.strip_prefix(sign) {
                let assignment = self.scope.assignment(name, operator, Some(value), &cue.place)?;
                return Ok(Op::Assign(vec![assignment]));
            }
        }
        Err(cue.malformed("needs a variable, one of = += -= *=, and a value", "*SET: trust += 1"))
    }
}

/// The file that a cue names, unless it asks for none.
pub(super) fn unless_nothing(name: &str) -> Option<&str> {
    let means_nothing = name.is_empty() || NAMES_FOR_NOTHING.iter().any(|nothing| names::same(nothing, name));
    if means_nothing { None } else { Some(name) }
}

fn title_step(cue: &ScriptCue) -> Op {
    let text = markup::parse(&cue.arguments);
    Op::Title(Title { text, is_subtitle: cue.word == CueWord::Subtitle, place: cue.place.clone() })
}

fn bad_argument(bad_value: BadValue, cue: &ScriptCue) -> Problem {
    bad_value.of(&format!("*{}", cue.name), cue.place.clone())
}
