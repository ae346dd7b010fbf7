//! What each cue that is no region does.

use super::Script;
use super::cutscenes::misplaced;
use super::lines::{Cue, WORDS, Word, word_of};
use crate::format::expression::{ASSIGNMENT_SIGNS, is_name_letter};
use crate::format::values::Seconds;
use crate::model::{Channel, Effect, Millis, Op, Sound, Staging, named};
use crate::source::{AssetKind, BadValue, Code, Problem, names};
use std::collections::HashSet;

/// What the picture of an actor who wears no expression may be called.
const PLAIN_FACES: [&str; 4] = ["default", "neutral", "normal", "idle"];

impl Script<'_, '_> {
    pub(super) fn is_signal(&self, cue: &Cue) -> bool {
        cue.word == Word::Unknown
            && cue.has_colon
            && self.out.flow.cast.find(&cue.name).is_none_or(|actor| actor >= self.cast_size)
    }

    pub(super) fn cue(&mut self, cue: &Cue) -> Result<(), Problem> {
        let (arguments, place) = (cue.arguments.as_str(), cue.place.clone());
        let given = Some(arguments).filter(|arguments| !arguments.is_empty());
        let needed = |example| given.ok_or_else(|| cue.wrong("needs something after it", example));
        let named = given.filter(|name| !["none", "stop", "off"].iter().any(|nothing| names::same(nothing, name)));
        let bad_value = |bad_value: BadValue| bad_value.of(&format!("*{}", cue.name), cue.place.clone());
        let op = match cue.word {
            Word::Title => Op::Stage(Staging::Title(arguments.into())),
            Word::Subtitle => Op::Stage(Staging::Subtitle(arguments.into())),
            Word::Narrator => {
                if given.is_some() {
                    self.advise_of_lost_line(cue, "is ignored");
                }
                Op::Stage(Staging::Speaker(None))
            }
            Word::Background => Op::Stage(Staging::Background(
                named.map(|name| self.lowering.art(AssetKind::Picture, name, &["BG"], place)),
            )),
            Word::Music => named.map_or(Op::StopMusic, |name| self.sound(name, Channel::Music, cue)),
            Word::Sound => match given {
                Some(name) => self.sound(name, Channel::Sound, cue),
                None => return Ok(()),
            },
            Word::Wait => Op::Wait(given.map_or(Ok(Millis(1000.0)), Seconds::read).map_err(bad_value)?),
            Word::Effect => {
                let (name, length) = needed("*EFFECT: flash")?
                    .split_once(',')
                    .map_or((arguments, None), |(name, length)| (name, Some(length)));
                Op::Effect(
                    BadValue::named(name, &Effect::NAMES).map_err(bad_value)?,
                    length.map_or(Ok(Effect::USUAL_LENGTH), Seconds::read).map_err(bad_value)?,
                )
            }
            Word::Call => Op::Call(self.lowering.callback(needed("*CALL: ring_the_bell")?, place)),
            Word::Play => self.lowering.start(needed("*PLAY: intro")?.into(), place),
            Word::Goto => {
                let Some(part) = self.cutscenes.find(needed("*GOTO: ending")?, place, self.lowering.report) else {
                    return Ok(());
                };
                self.out.exit(["GOTO".into()], self.out.flow.parts[part].start);
                Op::Leave { script: self.starters[part], alone: self.out.flow.parts[part].start }
            }
            Word::Stop => {
                let end = self.out.label();
                Op::Leave { script: end, alone: end }
            }
            Word::Set => self.assignment(cue)?,
            Word::Break => Op::Jump(*self.menus.last().ok_or_else(|| misplaced(cue, "inside a *CHOICE"))?),
            Word::When => return Err(misplaced(cue, "first in a *CHOICE")),
            Word::ElseIf => return Err(misplaced(cue, "between *IF and its *ELSE or *END_IF")),
            Word::Else => return Err(misplaced(cue, "between *IF and *END_IF, once")),
            Word::Unknown if self.is_signal(cue) => {
                self.lowering.advise_of_slip(&cue.name, WORDS.map(|word| word.0), place);
                if self.out.flow.cast.find(&cue.name).is_some() && reads_as_speech(arguments) {
                    self.advise_of_lost_line(cue, "goes to the game as a signal");
                }
                Op::Signal { name: cue.name.clone(), params: serde_json::json!({ "value": arguments }) }
            }
            Word::Unknown => return self.actor(cue),
            Word::Var | Word::Include | Word::Cutscene | Word::Menu | Word::Choice | Word::If => return Ok(()),
        };
        self.out.add(op);
        Ok(())
    }

    fn sound(&mut self, name: &str, channel: Channel, cue: &Cue) -> Op {
        Op::Play(Sound::new(
            self.lowering.art(AssetKind::Sound, name, &["BGM", "SOUND", "SFX"], cue.place.clone()),
            channel,
        ))
    }

    fn assignment(&self, cue: &Cue) -> Result<Op, Problem> {
        let (name, rest) = cue.arguments.split_at(cue.arguments.find(|letter| !is_name_letter(letter)).unwrap_or(0));
        let rest = rest.trim_start().replacen("–=", "-=", 1);
        let signed = ASSIGNMENT_SIGNS.iter().find_map(|(sign, operator)| Some((*operator, rest.strip_prefix(sign)?)));
        let (operator, text) =
            signed.ok_or_else(|| cue.wrong("needs a variable, one of = += -= *=, and a value", "*SET: trust += 1"))?;
        Ok(Op::Assign(vec![self.scope.assignment(name, operator, Some(text), &cue.place)?]))
    }

    /// After the name come, in any order, a position, an expression, or `leave`.
    fn actor(&mut self, cue: &Cue) -> Result<(), Problem> {
        if cue.name.chars().all(|letter| letter == '*' || letter.is_whitespace()) {
            return Err(Problem::warning(Code::BadCue, "this star begins no cue, and is ignored")
                .at(cue.place.clone())
                .cure("write \\* to show a star"));
        }
        self.advise_of_missing_colon(cue);
        if cue.has_colon && reads_as_speech(&cue.arguments) {
            self.advise_of_lost_line(cue, "is taken for an expression");
        }
        let (actor, mut speaks) = (self.out.flow.cast.find_or_add(&cue.name), true);
        for argument in cue.arguments.split([',', ':']).map(str::trim).filter(|argument| !argument.is_empty()) {
            let staging = match argument.parse::<i64>() {
                Ok(position @ 1..=5) => Staging::Position(actor, Some(position as u8)),
                Ok(_) => {
                    self.lowering.report.add(
                        cue.wrong("has a position outside 1 to 5, which is ignored", &format!("*{}, 2", cue.name))
                            .into_warning(),
                    );
                    continue;
                }
                Err(_) if names::same(argument, "leave") => Staging::Position(actor, None),
                Err(_) => Staging::Expression(actor, argument.into()),
            };
            match &staging {
                Staging::Position(_, None) => speaks = false,
                Staging::Expression(_, expression) => {
                    self.portraits.push((actor, Some(expression.clone()), cue.place.clone()))
                }
                _ => self.portraits.push((actor, None, cue.place.clone())),
            }
            self.out.add(Op::Stage(staging));
        }
        if speaks {
            self.out.add(Op::Stage(Staging::Speaker(Some(actor))));
        }
        Ok(())
    }

    /// `*ANNA: Hello.` is how a play is written, but here it says nothing.
    fn advise_of_lost_line(&mut self, cue: &Cue, fate: &str) {
        let problem =
            Problem::warning(Code::NearMiss, format!("the text after `*{}` is not spoken, and {fate}", cue.name));
        self.lowering.advise(problem.at(cue.place.clone()).cure("put it on a line of its own, under the cue"));
    }

    /// `*WAIT 2` names an actor, which its writer hardly meant.
    fn advise_of_missing_colon(&mut self, cue: &Cue) {
        let Some((first, rest)) = cue.name.split_once(char::is_whitespace) else { return };
        if word_of(first) != Word::Unknown && self.out.flow.cast.find(&cue.name).is_none() {
            let problem = Problem::warning(Code::NearMiss, format!("`{}` is taken for an actor", cue.name));
            let cure = format!("if it is a cue, write `*{first}: {}`; if not, add it to the cast", rest.trim());
            self.lowering.advise(problem.at(cue.place.clone()).cure(cure));
        }
    }

    /// Looks under `Characters/ACTOR/` for the art that the cast does not name, of those who are ever on the stage.
    pub(super) fn find_portraits(&mut self) {
        let mut wanted = std::mem::take(&mut self.portraits);
        let (on_stage, mut seen): (HashSet<_>, _) =
            (wanted.iter().filter(|wanted| wanted.1.is_none()).map(|wanted| wanted.0).collect(), HashSet::new());
        wanted.retain(|(actor, expression, _)| on_stage.contains(actor) && seen.insert((*actor, expression.clone())));
        wanted.sort_by_key(|(_, expression, _)| expression.is_none());
        for (actor, expression, place) in wanted {
            let actor = self.out.flow.cast.actor_mut(actor);
            let path = |face: &str| format!("Characters/{}/{face}", actor.id);
            match expression {
                Some(expression) if named(&actor.expressions, &expression).is_none() => {
                    let art = self.lowering.art(AssetKind::Picture, &path(&expression), &[], place);
                    actor.expressions.push((expression, art));
                }
                None if actor.image.is_none() => {
                    let plain = PLAIN_FACES
                        .into_iter()
                        .chain([&*actor.id])
                        .map(path)
                        .find(|path| self.lowering.has_picture(path, &place));
                    let any = actor
                        .expressions
                        .iter()
                        .map(|(_, art)| art.clone())
                        .find(|art| art.file.is_some())
                        .filter(|_| plain.is_none());
                    actor.image = any.or_else(|| {
                        Some(self.lowering.art(AssetKind::Picture, &plain.unwrap_or(path(PLAIN_FACES[0])), &[], place))
                    });
                }
                _ => {}
            }
        }
    }
}

/// Unlike a position and an expression, which are a word each.
fn reads_as_speech(arguments: &str) -> bool {
    arguments.ends_with(['.', '!', '?', '…']) || arguments.split(',').any(|part| part.split_whitespace().count() > 1)
}
