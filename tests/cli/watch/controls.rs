//! Moving about in time, and choosing what is shown.

use super::*;
use crate::support::BLACK;

fn three_shots() -> Value {
    let layers = [layer("red.png", 0, AGES), layer("green.png", AGES, 2 * AGES), layer("blue.png", 2 * AGES, 3 * AGES)];
    json!({ "id": "scene", "imageSegments": layers })
}

fn short(layers: &[Value]) -> Value {
    json!({ "id": "scene", "endFadeOutMs": 100, "endFadeInMs": 100, "imageSegments": layers })
}

#[test]
fn the_window_rests_on_the_last_picture_and_p_plays_it_again() {
    let (screen, project) = desk(short(&[layer("red.png", 0, 100), layer("green.png", 100, 200)]));
    let window = watch(&screen, &project);
    window.wait_for_events("finished", 1);
    shows(&screen, GREEN);
    paint(&project, "green.png", BLUE);
    shows(&screen, BLUE);
    screen.xdotool("key p");
    assert_eq!(window.wait_for_events("finished", 2).all("started").len(), 2);
}

#[test]
fn a_shot_that_is_added_at_the_end_plays_on_from_there() {
    let (screen, project) = desk(short(&[layer("red.png", 0, 200)]));
    let window = watch(&screen, &project);
    window.wait_for_events("finished", 1);
    project.json("scene.json", short(&[layer("green.png", 0, 200), layer("blue.png", 200, AGES)]));
    shows(&screen, GREEN);
    screen.xdotool("key p");
    shows(&screen, BLUE);
    assert_eq!(window.events().all("started").len(), 1);
}

#[test]
fn dragging_the_timeline_scrubs_both_ways() {
    let (screen, project) = desk(three_shots());
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("mousemove 380 {RULER_Y} mousedown 1"));
    shows(&screen, GREEN);
    screen.xdotool("mousemove 560 200");
    shows(&screen, BLUE);
    screen.xdotool("mousemove 150 8 mouseup 1");
    shows(&screen, RED);
}

#[test]
fn space_pauses_and_plays_except_where_a_line_waits() {
    let mut content = glimpse("green.png");
    content["lines"] = json!([{ "text": "Да", "waitForConfirm": true }, { "text": "Нет", "durationMs": AGES }]);
    let (screen, project) = desk(content);
    let window = watch(&screen, &project);
    screen.xdotool("key space");
    window.wait_for_events("line", 2);

    screen.xdotool("key space Home shift+Right shift+Right");
    shows(&screen, GREEN);
    screen.xdotool("key Return space");
    shows(&screen, BLUE);
}

#[test]
fn the_arrows_step_a_frame_and_home_restarts() {
    let (screen, project) = desk(glimpse("green.png"));
    let _window = watch(&screen, &project);
    let steps = [(REST_AT_2000, GREEN), ("key Right", BLUE), ("key Left", GREEN), ("key Home", RED)];
    for (keys, colour) in steps {
        screen.xdotool(keys);
        shows(&screen, colour);
    }
}

#[test]
fn i_and_o_loop_the_stretch_between_them() {
    let mut content = still("red.png");
    content["lines"] = json!([{ "text": "before", "durationMs": 2100 }, { "text": "within", "durationMs": AGES }]);
    let (screen, project) = desk(content);
    let window = watch(&screen, &project);
    screen.xdotool(&format!("{REST_AT_2000} i Right Right Right Right Right Right o p"));
    let texts = window.wait_for_events("line", 7).fields("line", "text");
    assert_eq!(texts[3..7], ["within"; 4]);
}

fn pages(paths: &[&str]) -> Value {
    paths.iter().map(|path| json!({ "id": path, "imageSegments": [layer(path, 0, AGES)] })).collect()
}

#[test]
fn page_down_and_page_up_go_round_the_cutscenes() {
    let (screen, project) = desk(pages(&["red.png", "green.png", "blue.png"]));
    let _window = watch(&screen, &project);
    for (key, colour) in [("Next", GREEN), ("Next", BLUE), ("Next", RED), ("Prior", BLUE)] {
        screen.xdotool(&format!("key {key}"));
        shows(&screen, colour);
    }
    paint(&project, "white.png", [255, 0, 255]);
    project.json(
        "scene.json",
        json!([still("red.png"), { "id": "blue.png", "imageSegments": [layer("white.png", 0, AGES)] }]),
    );
    shows(&screen, [255, 0, 255]);
}

#[test]
fn page_down_passes_over_a_broken_cutscene_and_says_why() {
    let (screen, project) = desk(pages(&["red.png", "lost.png", "blue.png"]));
    let window = watch(&screen, &project);
    screen.xdotool("key Next");
    window.wait_to_say("cannot find `lost.png`");
    shows(&screen, BLUE);
}

#[test]
fn an_error_stays_on_screen_through_a_restart() {
    let (screen, project) = desk(three_shots());
    let _window = watch(&screen, &project);
    screen.xdotool(&click([380, RULER_Y]));
    project.write("scene.json", "{");
    screen.wait_to_show("the error", |frame| frame.center() == GREEN && has_error(frame));
    screen.xdotool("key Home");
    screen.wait_to_show("the error over the first shot", |frame| frame.center() == RED && has_error(frame));
}

#[test]
fn s_shows_the_selected_layer_alone() {
    let (screen, project) =
        desk(json!({ "id": "scene", "imageSegments": [layer("red.png", 0, AGES), layer("green.png", 0, AGES)] }));
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("{} key s", click([320, row_y(1)])));
    shows(&screen, RED);
    screen.xdotool("key s");
    shows(&screen, GREEN);
}

#[test]
fn the_selection_stays_with_its_layer_when_another_is_put_before_it() {
    let scene = |paths: &[&str]| {
        let layers: Value = paths.iter().map(|path| layer(path, 0, AGES)).collect();
        json!({ "id": "scene", "imageSegments": layers })
    };
    let (screen, project) = desk(scene(&["red.png", "green.png"]));
    let window = watch(&screen, &project);
    screen.xdotool(&format!("{} key s", click([320, row_y(1)])));
    shows(&screen, RED);
    let mut edited = scene(&["blue.png", "red.png", "green.png"]);
    edited["marker"] = true.into();
    project.json("scene.json", edited);
    window.wait_to_say("marker");
    paint(&project, "red.png", WHITE);
    shows(&screen, WHITE);
}

#[test]
fn h_hides_the_controls_f1_lists_the_keys_and_a_tries_other_shapes() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    screen.xdotool("key h");
    screen.wait_to_show("the bare picture", |frame| frame.count(|pixel| pixel != RED && pixel != BLACK) == 0);
    screen.xdotool("key a a a");
    screen.wait_to_show("4:3", |frame| (frame.at(320, 9), frame.at(320, 10)) == (BLACK, RED));
    screen.xdotool("key a a F1");
    screen.wait_to_show("the keys", |frame| frame.at(0, 350) == RED && frame.at(620, 180) != RED);
}
