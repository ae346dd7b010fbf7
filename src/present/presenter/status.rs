//! What is on screen, told to a game that draws its own interface.

use super::Presenter;
use crate::model::Millis;
use crate::playback::{Player, SkipSource, SpokenLine, Waiting};
use crate::source;
use serde_json::{Value as Json, json};

impl Presenter {
    /// The fields of the reply to `status`.
    pub fn status(&self) -> Json {
        let player = self.playing_session().map(|session| session.player());
        let view = player.map(Player::view);
        let ui = self.controls.ui();
        let now = player.map_or(Millis::ZERO, Player::now);

        let ids: Vec<_> =
            player.map(Player::entries).unwrap_or_default().iter().map(|entry| entry.id.clone()).collect();
        let options: Vec<_> = view.iter().flat_map(|view| view.options).map(|label| label.with_tags()).collect();
        let prompt = view
            .as_ref()
            .and_then(|view| view.prompt)
            .map(|line| SpokenLine::past(line.who.clone(), line.text.clone()));
        let lines: Vec<_> = view.iter().flat_map(|view| &view.lines).chain(&prompt).collect();
        // A confirm is meant for the line that has waited longest.
        let foremost = lines.iter().find(|line| line.waits()).or(lines.last());

        json!({
            "playing": player.is_some(),
            "paused": player.is_some() && self.is_paused(),
            "id": ids.last(),
            "ids": ids,
            "t": now.whole(),
            "skippable": player.is_some_and(|player| player.can_skip(SkipSource::Gesture)),
            "hold": source::Json::number(player.and(ui.skip_progress).unwrap_or(0.0)),
            "waiting": player.and_then(Player::waiting).map(name_of_waiting),
            "line": foremost.map(|line| describe_line(line, now)),
            "lines": Json::from_iter(lines.iter().map(|line| describe_line(line, now))),
            "focus": (!options.is_empty()).then_some(ui.menu.focus),
            "options": options,
            "sounds": Json::from_iter(player.into_iter().flat_map(describe_sounds)),
        })
    }
}

fn name_of_waiting(waiting: Waiting) -> &'static str {
    match waiting {
        Waiting::Confirm { .. } => "confirm",
        Waiting::Choice { .. } => "choice",
    }
}

fn describe_line(line: &SpokenLine, now: Millis) -> Json {
    let plain = line.text.plain();
    let typed = &plain[..line.first_hidden_byte(now).unwrap_or(plain.len())];
    json!({ "speaker": *line.speaker, "text": line.text.with_tags(), "plain": plain, "typed": typed.chars().count() })
}

fn describe_sounds(player: &Player) -> impl Iterator<Item = Json> {
    player.lasting_sounds().map(|(sound, played)| {
        json!({
            "channel": sound.channel.name(),
            "path": *sound.clip.written,
            "loop": sound.looping.is_some(),
            "playedMs": played.whole(),
        })
    })
}
