//! A variable that several stories declare.

use crate::content::*;
use crate::support::Project;

/// In `game/`, the script `a` counts `met`, plays `b` and counts on. `b` gives `met` this default.
fn two_stories(default: &str) -> Project {
    let project = Project::new();
    let outer = "*VAR: met = 1 | *CUTSCENE | *SET: met += 1 | *PLAY: b | *SET: met += 1 | {met} | *END_CUTSCENE";
    project.write("game/a.cues", outer.replace(" | ", "\n"));
    project.write("game/b.cues", format!("\n*VAR: met = {default}\n*CUTSCENE\n{{met}}\n*END_CUTSCENE"));
    project
}

#[test]
fn stories_that_agree_on_its_type_share_it() {
    let project = two_stories("0");
    project.run("check --strict game").succeeds();
    assert_eq!(said(&project, "game"), ["2", "3"]);
}

#[test]
fn check_names_both_places_where_they_disagree() {
    let told = two_stories("false").run("check --strict game").exits_with(1).text();
    assert!(told.contains("`met`") && told.contains("a.cues:1") && told.contains("b.cues:2"), "{told}");
    assert!(told.ends_with("0 errors and 1 warning\n"), "{told}");
}

#[test]
fn where_they_disagree_each_has_its_own_value_and_there_is_a_warning() {
    for (default, shown) in [("false", "false"), ("'никто'", "никто")] {
        let trace = two_stories(default).trace("game");
        assert_eq!(texts(&trace), [shown, "3"]);
        assert!(trace.only("warning")["message"].as_str().unwrap().contains("`met`"));
    }
}

#[test]
fn a_saved_value_whose_variable_has_become_a_text_starts_afresh() {
    let with = |default| format!("*VAR: met = {default} | *CUTSCENE | {} | {{met}} | *END_CUTSCENE", menu(&["x"]));
    let project = script(&with("5"));
    project.trace("scene.cues --save slot.save");

    rewrite(&project, &with("'никто'"));
    let trace = project.trace("scene.cues --save slot.save");
    assert_eq!(texts(&trace), ["x!", "никто"]);
    assert!(trace.only("warning")["message"].as_str().unwrap().contains("`met`"));
}

#[test]
fn so_does_one_of_a_story_that_is_played_again_later() {
    let project = two_stories("0");
    let outer = format!("*CUTSCENE | *PLAY: b | {} | *PLAY: b | *END_CUTSCENE", menu(&["x"]));
    project.write("game/a.cues", outer.replace(" | ", "\n"));
    project.trace("game --save slot.save");

    project.write("game/b.cues", "*VAR: met = 'никто'\n*CUTSCENE\n{met}\n*END_CUTSCENE");
    assert_eq!(said(&project, "game --save slot.save"), ["x!", "никто"]);
}

#[test]
fn a_save_keeps_the_value_that_the_outer_story_is_to_get_back() {
    let project = two_stories("false");
    let inner = format!("*VAR: met = false | *CUTSCENE | {} | {{met}} | *END_CUTSCENE", menu(&["x"]));
    project.write("game/b.cues", inner.replace(" | ", "\n"));
    for _ in 0..2 {
        assert_eq!(said(&project, "game --save slot.save"), ["x!", "false", "3"]);
    }
}

#[test]
fn a_value_that_the_game_kept_from_one_story_does_not_stop_the_other() {
    assert_eq!(said(&two_stories("false"), "game --id b --set met=1"), ["false"]);
}
