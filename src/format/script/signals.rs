//! The steps of a cue that goes to the game as a signal.
//!
//! The player acts on `*TRANSITION`, `*SHOW`, `*AMBIENCE` and `*VOICE` too, where their arguments fit. Where they do
//! not, the cue is taken for the game's own.

use super::actors::ActorArgument;
use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_words::{CueWord, own_name_for};
use super::emphasis;
use crate::format::lowering::WrittenTransition;
use crate::model::{Op, Staging};
use crate::source::{AssetKind, Code, Problem, names};

const TRANSITION: &str = "TRANSITION";
const SHOW: &str = "SHOW";
const AMBIENCE: &str = "AMBIENCE";
const VOICE: &str = "VOICE";

impl CueScriptBuilder<'_, '_> {
    pub fn add_signal_cue(&mut self, cue: &ScriptCue) {
        self.advise_of_unlikely_signal(cue);
        self.out.add(Op::Signal { name: cue.name.clone(), params: serde_json::json!({ "value": cue.arguments }) });

        if names::same(&cue.name, TRANSITION) {
            self.add_transition(cue);
        } else if names::same(&cue.name, SHOW) {
            self.add_show(cue);
        } else if let Some(step) = self.sound_step_of_signal(cue) {
            self.out.add(step);
        }
    }

    fn sound_step_of_signal(&mut self, cue: &ScriptCue) -> Option<Op> {
        if names::same(&cue.name, AMBIENCE) {
            self.ambience_step(cue)
        } else if names::same(&cue.name, VOICE) {
            self.voice_step(cue)
        } else {
            None
        }
    }

    /// An actor may well be called Voice, so only a colon makes these cues play a sound.
    pub fn advise_of_sound_without_colon(&mut self, cue: &ScriptCue) {
        let is_sound_cue = [AMBIENCE, VOICE].iter().any(|name| names::same(&cue.name, name));
        if is_sound_cue && !cue.has_colon && self.has_sound(&cue.arguments, cue) {
            let problem = Problem::warning(Code::NearMiss, format!("with a comma, `*{}` is an actor", cue.name));
            let cure = format!("to play the sound, write `*{}: {}`", cue.name, cue.arguments);
            self.lowering.advise(problem.at(cue.place.clone()).cure(cure));
        }
    }

    /// `SHOW` has too many neighbours, such as `SHOP` and `SNOW`, for one of them to be a likely slip.
    fn advise_of_unlikely_signal(&mut self, cue: &ScriptCue) {
        let known_names = CueWord::NAMES.map(|(name, _)| name);
        self.lowering.advise_of_slip(&cue.name, known_names, cue.place.clone());
        self.lowering.advise_of_slip(&cue.name, [TRANSITION, AMBIENCE], cue.place.clone());
        if let Some(near) = self.meant_in_place_of(&cue.name) {
            let cause = format!("`*{}` is not known to the player", cue.name);
            self.lowering.advise_of_mere_signal(&cause, format!("did you mean `*{near}`?"), &cue.place);
        }

        let may_be_speech = self.has_actor(&cue.name) || emphasis::has_closing_star(&cue.arguments);
        if may_be_speech && cue.reads_as_speech() {
            self.advise_of_unspoken_text(cue, "goes to the game as a signal");
        }
    }

    /// The cue or the actor that a signal's name was probably meant for.
    fn meant_in_place_of(&mut self, name: &str) -> Option<String> {
        if [TRANSITION, SHOW, AMBIENCE, VOICE].iter().any(|known| names::same(name, known)) {
            return None;
        }
        own_name_for(name).map(String::from).or_else(|| self.misspelt_actor(name))
    }

    /// The arguments are a style's name or a mask's path, and perhaps a comma and a length.
    fn add_transition(&mut self, cue: &ScriptCue) {
        let mut parts = cue.arguments.splitn(2, ',').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let seconds = parts.next().filter(|seconds| !seconds.is_empty());

        let written = WrittenTransition { name, seconds, place: cue.place.clone() };
        let transition = self
            .lowering
            .transition(&written, |lowering| Some(lowering.art(AssetKind::Picture, name, &[], cue.place.clone())));
        if let Some(transition) = transition {
            self.out.add(Op::Stage(Staging::Transition(transition)));
        }
    }

    /// The arguments are an actor's name, and what may follow that name in the actor's own cue.
    fn add_show(&mut self, cue: &ScriptCue) {
        let (name, rest) = cue.arguments.split_once(',').unwrap_or((&cue.arguments, ""));
        let name = name.trim();
        let arguments = ActorArgument::parse_all(rest);

        let Some(fault) = self.fault_of_show(name, &arguments) else {
            self.lowering.name_uses.note(name, cue.place.clone());
            let actor = self.out.flow.cast.find_or_add(name);
            self.add_portrait_steps(actor, &arguments, cue);
            return;
        };
        if self.has_actor(name) {
            let cure = format!("write it like `*{}: {name}, 2, happy`, inside a cutscene", cue.name);
            self.lowering.advise_of_mere_signal(&format!("`*{}` {fault}", cue.name), cure, &cue.place);
        } else if let Some(near) = self.misspelt_actor(name) {
            let cure = format!("did you mean `{near}`?");
            self.lowering.advise_of_mere_signal(&format!("`{name}` is no actor"), cure, &cue.place);
        }
    }

    /// Why a `*SHOW` stages nothing. It takes a position to tell a new actor from a thing of the game's.
    fn fault_of_show(&self, name: &str, arguments: &[ActorArgument]) -> Option<&'static str> {
        let count = |is_of_kind: fn(&&ActorArgument) -> bool| arguments.iter().filter(is_of_kind).count();
        let positions = count(|argument| matches!(argument, ActorArgument::Position(_)));
        let bad_positions = count(|argument| matches!(argument, ActorArgument::BadPosition));
        let expressions = count(|argument| matches!(argument, ActorArgument::Expression(_)));

        if self.out.part.is_none() {
            Some("is outside any cutscene")
        } else if name.is_empty() {
            Some("names nobody")
        } else if bad_positions > 0 {
            Some("has a position outside 1 to 5")
        } else if positions > 1 || expressions > 1 {
            Some("has more than one position or expression")
        } else if arguments.is_empty() || (positions == 0 && !self.has_actor(name)) {
            Some("has no position")
        } else {
            None
        }
    }
}
