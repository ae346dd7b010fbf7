//! What a confirm does to a line that is being typed.

use crate::drivers::{Served, frame};
use crate::support::Project;
use serde_json::json;

/// A player that has just begun to type this text, at ten letters a second, with another line to follow.
fn typing(text: &str) -> (Project, Served) {
    let lines = [text, "Вторая."].map(|text| json!({ "text": text, "waitForConfirm": true }));
    let project = Project::with(json!({ "id": "a", "theme": { "typeSpeed": 10 }, "lines": lines }));
    let mut player = Served::new(&mut project.command("serve --offscreen --size 640x360"));
    player.ask("load", json!({ "path": "scene.json" }));
    player.start("a");
    (project, player)
}

fn ink(project: &Project, player: &mut Served) -> usize {
    frame(project, player).as_chunks::<4>().0.iter().filter(|pixel| pixel[2] > 150).count()
}

#[test]
fn a_confirm_shows_the_rest_and_the_next_goes_on() {
    let (project, mut player) = typing("НННН");
    let one_letter = ink(&project, player.step(100));
    assert_eq!(ink(&project, player.tell("confirm")), 4 * one_letter);
    assert_eq!(player.events().times("line"), [0]);

    assert_eq!(ink(&project, player.tell("confirm")), 0, "the next line is typed from its start");
    assert_eq!(player.step(700).tell("confirm").events().times("finished"), [800]);
}

#[test]
fn a_turned_page_is_typed_from_its_start() {
    let (project, mut player) = typing(&["Н"; 6].join("\n"));
    let one_letter = ink(&project, player.step(100));
    assert_eq!(ink(&project, player.tell("confirm").step(5000)), 4 * one_letter);
    assert_eq!(ink(&project, player.tell("confirm").step(100)), one_letter);
    assert_eq!(player.tell("confirm").events().times("line"), [0]);
    assert_eq!(player.tell("confirm").events().times("line"), [0, 5200]);
}
