//! The steps of a cue that names an actor, such as `*ANNA, 2, smiling`.

use super::builder::CueScriptBuilder;
use super::cue::{ScriptCue, ends_as_sentence};
use super::cue_words::{CueWord, own_name_for};
use super::emphasis;
use crate::model::{Op, Staging};
use crate::source::{Code, Problem, names};

/// One of the things that may follow an actor's name, in any order.
pub(super) enum ActorArgument<'a> {
    Position(u8),
    /// A number that is none of the five positions.
    BadPosition,
    Expression(&'a str),
    Leave,
}

impl<'a> ActorArgument<'a> {
    pub fn parse_all(text: &'a str) -> Vec<Self> {
        text.split([',', ':']).map(str::trim).filter(|argument| !argument.is_empty()).map(Self::parse).collect()
    }

    fn parse(text: &'a str) -> Self {
        match text.parse::<i64>() {
            Ok(position @ 1..=5) => Self::Position(position as u8),
            Ok(_) => Self::BadPosition,
            Err(_) if names::same(text, "leave") => Self::Leave,
            Err(_) => Self::Expression(text),
        }
    }
}

impl CueScriptBuilder<'_, '_> {
    pub fn add_actor_cue(&mut self, cue: &ScriptCue) -> Result<(), Problem> {
        if emphasis::is_only_stars(&cue.name) {
            return Err(Problem::warning(Code::BadCue, "this star begins no cue, and is ignored")
                .at(cue.place.clone())
                .cure("write \\* to show a star"));
        }

        self.advise_of_unlikely_name(cue);
        if ends_as_sentence(&cue.arguments) || (cue.has_colon && cue.reads_as_speech()) {
            self.advise_of_unspoken_text(cue, "is taken for an expression");
        }

        self.lowering.name_uses.note(&cue.name, cue.place.clone());
        let actor = self.out.flow.cast.find_or_add(&cue.name);
        self.add_actor_steps(actor, cue);
        Ok(())
    }

    /// An actor who does not leave speaks the lines that follow.
    fn add_actor_steps(&mut self, actor: usize, cue: &ScriptCue) {
        let arguments = ActorArgument::parse_all(&cue.arguments);
        self.add_portrait_steps(actor, &arguments, cue);

        let leaves = arguments.iter().any(|argument| matches!(argument, ActorArgument::Leave));
        if !leaves {
            self.out.add(Op::Stage(Staging::Speaker(Some(actor))));
        }
    }

    pub fn add_portrait_steps(&mut self, actor: usize, arguments: &[ActorArgument], cue: &ScriptCue) {
        for argument in arguments {
            match *argument {
                ActorArgument::Position(position) => {
                    self.portraits.note_position(actor, &cue.place);
                    self.out.add(Op::Stage(Staging::Position(actor, Some(position))));
                }
                ActorArgument::BadPosition => self.warn_of_bad_position(cue),
                ActorArgument::Expression(expression) => {
                    self.portraits.note_expression(actor, expression, &cue.place);
                    self.out.add(Op::Stage(Staging::Expression(actor, expression.into())));
                }
                ActorArgument::Leave => self.out.add(Op::Stage(Staging::Position(actor, None))),
            }
        }
    }

    fn warn_of_bad_position(&self, cue: &ScriptCue) {
        let example = format!("*{}, 2", cue.name);
        let problem = cue.malformed("has a position outside 1 to 5, which is ignored", &example);
        self.lowering.report.add(problem.into_warning());
    }

    /// `*WAIT 2`, `*NARATOR` and `*ANNA Hello there.` name an actor, which their writer hardly meant.
    fn advise_of_unlikely_name(&mut self, cue: &ScriptCue) {
        if self.has_actor(&cue.name) {
            return;
        }

        let (first, rest) = cue.name.split_once(char::is_whitespace).unwrap_or((&cue.name, ""));
        let cure = if CueWord::at_start_of(first) != CueWord::Unknown && !rest.is_empty() {
            format!("if it is a cue, write `*{first}: {}`; if not, add it to the cast", rest.trim())
        } else if let Some(own) = own_name_for(first) {
            format!("if it is to play a sound, begin it with `*{own}:`; if not, add it to the cast")
        } else if names::is_slip_for(&cue.name, "NARRATOR") {
            "did you mean `*NARRATOR`? If not, add it to the cast".into()
        } else if ends_as_sentence(rest) {
            "if it is to be spoken, leave out the star or write \\*; if not, add it to the cast".into()
        } else {
            return;
        };
        let advice = Problem::warning(Code::NearMiss, format!("`{}` is taken for an actor", cue.name));
        self.lowering.advise(advice.at(cue.place.clone()).cure(cure));
    }
}
