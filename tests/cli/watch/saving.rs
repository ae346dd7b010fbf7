//! Every way of saving reaches the screen, and loses nothing.

use super::*;
use crate::support::Pulse;
use std::fs;

#[test]
fn a_picture_saved_in_place_or_by_rename_is_shown() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    paint(&project, "red.png", GREEN);
    shows(&screen, GREEN);
    fs::rename(project.path("blue.png"), project.path("red.png")).unwrap();
    shows(&screen, BLUE);
    paint(&project, "red.png", WHITE);
    shows(&screen, WHITE);
}

#[test]
fn a_half_written_file_leaves_the_last_good_picture_under_its_message() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    let saves = [
        ("red.png", project.read("green.png"), RED, GREEN),
        ("scene.json", still("blue.png").to_string().into(), GREEN, BLUE),
    ];
    for (name, whole, before, after) in saves {
        project.write(name, &whole[..whole.len() / 2]);
        assert_eq!(screen.wait_to_show("the error", has_error).center(), before);
        project.write(name, whole);
        screen.wait_to_show("the whole file", |frame| frame.center() == after && !has_error(frame));
    }
}

#[test]
fn the_window_opens_on_content_that_does_not_load_and_follows_it_until_it_does() {
    let (screen, project) = desk(still("red.png"));
    project.write("scene.json", "{ \"cutscenes\": [");
    let window = screen.play(&project, WATCH);
    screen.wait_to_show("the error", has_error);

    project.json("scene.json", still("later/new.png"));
    window.wait_to_say("cannot find `later/new.png`");
    paint(&project, "later/new.png", GREEN);
    screen.wait_to_show("the picture", |frame| frame.center() == GREEN && !has_error(frame));
    paint(&project, "later/new.png", BLUE);
    shows(&screen, BLUE);
}

#[test]
fn without_a_display_content_that_does_not_load_is_still_the_error() {
    Project::new().write("scene.json", "{").run("play scene.json --watch").exits_with(1).says(&["scene.json"]);
}

#[test]
fn a_file_that_is_deleted_and_made_again_comes_back() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    let saves = [
        ("red.png", project.read("green.png"), RED, GREEN),
        ("scene.json", still("blue.png").to_string().into(), GREEN, BLUE),
    ];
    for (name, bytes, before, after) in saves {
        fs::remove_file(project.path(name)).unwrap();
        assert_eq!(screen.wait_to_show("the error", has_error).center(), before);
        project.write(name, bytes);
        screen.wait_to_show("the new file", |frame| frame.center() == after && !has_error(frame));
    }
}

#[test]
fn a_renamed_picture_is_no_error_once_the_file_names_it() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    fs::rename(project.path("red.png"), project.path("sky.png")).unwrap();
    screen.wait_to_show("the error", has_error);
    paint(&project, "sky.png", BLUE);
    project.json("scene.json", still("sky.png"));
    screen.wait_to_show("the picture alone", |frame| frame.center() == BLUE && !has_error(frame));
}

#[test]
fn a_whole_folder_can_be_exported_again_and_again() {
    let (screen, project) = desk(still("art/shots/a.png"));
    paint(&project, "art/shots/a.png", RED);
    let _window = watch(&screen, &project);
    fs::remove_dir_all(project.path("art")).unwrap();
    screen.wait_to_show("the error", has_error);
    paint(&project, "art/shots/a.png", GREEN);
    shows(&screen, GREEN);
    paint(&project, "fresh/shots/a.png", BLUE);
    fs::rename(project.path("art"), project.path("old")).unwrap();
    fs::rename(project.path("fresh"), project.path("art")).unwrap();
    shows(&screen, BLUE);
    paint(&project, "art/shots/a.png", WHITE);
    screen.wait_to_show("a later save", |frame| frame.center() == WHITE && !has_error(frame));
}

#[test]
fn in_a_folder_a_file_that_breaks_shows_its_error_and_one_that_is_mended_joins() {
    let (screen, project) = desk(still("red.png"));
    let other = json!({ "id": "other", "imageSegments": [layer("blue.png", 0, AGES)] }).to_string();
    project.write("z.json", &other[..other.len() - 1]);
    let window = screen.play(&project, &WATCH.replace("scene.json", "."));
    shows(&screen, RED);

    project.write("z.json", &other);
    // Each press is awaited, since one too many would lead back to the first file.
    wait_until("the mended file's cutscene", || {
        let starts = window.events().all("started").len();
        screen.xdotool("key Next");
        window.wait_for_events("started", starts + 1).fields("started", "id").contains(&json!("other"))
    });
    shows(&screen, BLUE);

    project.write("draft", &other[..other.len() - 1]);
    fs::rename(project.path("draft"), project.path("z.json")).unwrap();
    screen.wait_to_show("the error", has_error);
}

#[test]
fn of_many_saves_a_second_the_last_one_stays() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    for shade in 0..100 {
        paint(&project, "red.png", [shade, 0, 0]);
        project.json("scene.json", still(["blue.png", "red.png"][usize::from(shade % 2)]));
    }
    paint(&project, "red.png", GREEN);
    screen.wait_to_show("the last save", |frame| frame.center() == GREEN && !has_error(frame));
}

#[test]
fn a_picture_that_was_saved_while_it_was_out_of_use_comes_back_as_it_now_is() {
    let (screen, project) = desk(still("red.png"));
    let _window = watch(&screen, &project);
    project.json("scene.json", still("blue.png"));
    shows(&screen, BLUE);
    // Twice as tall, so that only its green middle fits the screen.
    project.picture("red.png", [320, 360], |_, y| if (80..280).contains(&y) { [0, 255, 0, 255] } else { [255; 4] });
    project.json("scene.json", still("red.png"));
    let shown = screen.wait_to_show("the new picture", |frame| frame.center() == [0, 255, 0]);
    assert_eq!(shown.at(320, 290), [0, 255, 0]);
}

#[test]
fn an_edit_may_name_a_picture_that_is_only_painted_later() {
    let (screen, project) = desk(still("red.png"));
    let window = watch(&screen, &project);
    project.json("scene.json", still("later/new.png"));
    window.wait_to_say("cannot find `later/new.png`");
    assert_eq!(screen.wait_to_show("the error", has_error).center(), RED);
    paint(&project, "later/new.png", GREEN);
    shows(&screen, GREEN);
    paint(&project, "later/new.png", BLUE);
    shows(&screen, BLUE);
}

#[test]
fn a_reload_keeps_the_moment_and_the_pause() {
    let (screen, project) = desk(glimpse("green.png"));
    let _window = watch(&screen, &project);
    screen.xdotool(REST_AT_2000);
    shows(&screen, GREEN);
    project.json("scene.json", glimpse("white.png"));
    shows(&screen, WHITE);
    paint(&project, "white.png", [255, 0, 255]);
    shows(&screen, [255, 0, 255]);
    screen.xdotool("key p");
    shows(&screen, BLUE);
}

fn crossroads(options: &[&str], right: &str) -> Value {
    let options: Vec<_> = options.iter().map(|way| json!({ "text": way, "next": way })).collect();
    let way = |id: &str| json!({ "id": id, "type": "CutsceneStart", "cutsceneId": id });
    let shot = |id: &str, path| json!({ "id": id, "imageSegments": [layer(path, 0, AGES)] });
    let nodes = [json!({ "id": "ask", "type": "Choice", "choices": options }), way("left"), way("right")];
    let cutscenes = [shot("left", "red.png"), shot("right", right)];
    json!({ "dialogues": [{ "id": "talk", "nodes": nodes }], "cutscenes": cutscenes })
}

#[test]
fn a_reload_keeps_a_choice_even_if_its_option_has_moved() {
    let (screen, project) = desk(crossroads(&["left", "right"], "green.png"));
    let window = screen.play(&project, WATCH);
    window.wait_for_events("choices", 1);
    screen.wait_to_show("the menu", |frame| frame.count(|pixel| pixel[0] > 200) > 20);
    // A menu takes nothing from a person at first.
    screen.xdotool("sleep 0.3 key 2");
    shows(&screen, GREEN);
    project.json("scene.json", crossroads(&["right", "left"], "blue.png"));
    shows(&screen, BLUE);
    assert_eq!(window.events().only("chosen")["label"], "right");
}

/// Each line waits, and calls `speak`.
fn talk(path: &str) -> Value {
    let line = json!({ "text": "a", "waitForConfirm": true, "luaCallback": "speak" });
    json!({ "id": "scene", "imageSegments": [layer(path, 0, AGES)], "lines": vec![line; 2000] })
}

/// Goes on from line to line, until one sends this signal.
#[track_caller]
fn confirm_until(screen: &Screen, window: &Window, signal: &str) {
    wait_until(&format!("the signal `{signal}`"), || {
        screen.xdotool("key Return sleep 0.1");
        window.events().fields("signal", "name").contains(&signal.into())
    });
}

#[test]
fn a_reload_repeats_no_signal() {
    let (screen, project) = desk(talk("red.png"));
    project.write("scene.lua", "count = 0 function speak() count = count + 1 cutscene.signal('line' .. count) end");
    let window = watch(&screen, &project);
    project.json("scene.json", talk("green.png"));
    shows(&screen, GREEN);
    screen.xdotool("key Return");
    let events = window.wait_for_events("signal", 2);
    assert_eq!(events.fields("signal", "name"), ["line1", "line2"]);
    assert_eq!(events.all("started").len(), 1);
}

#[test]
fn a_script_and_what_it_requires_are_loaded_again() {
    let (screen, project) = desk(talk("red.png"));
    project.write("scene.lua", "function speak() cutscene.signal('first') end").write("words.lua", "return 'second'");
    let window = watch(&screen, &project);
    project.write("scene.lua", "function speak( end");
    screen.wait_to_show("the error", has_error);
    project.write("scene.lua", "local word = require 'words' function speak() cutscene.signal(word) end");
    confirm_until(&screen, &window, "second");
    project.write("words.lua", "return 'third'");
    confirm_until(&screen, &window, "third");
}

#[test]
fn a_script_may_require_a_file_that_is_only_written_later() {
    let (screen, project) = desk(talk("red.png"));
    project.write("scene.lua", "function speak() end");
    let window = watch(&screen, &project);
    project.write("scene.lua", "local word = require 'words' function speak() cutscene.signal(word) end");
    window.wait_to_say("there is no `words.lua`");
    project.write("words.lua", "return 'found'");
    confirm_until(&screen, &window, "found");
}

#[test]
fn a_file_that_a_callback_requires_in_mid_run_is_watched_too() {
    let (screen, project) = desk(talk("red.png"));
    project.write("words.lua", "return 'first'");
    project.write("scene.lua", "function speak(line) if line.time > 0 then cutscene.signal(require 'words') end end");
    let window = watch(&screen, &project);
    confirm_until(&screen, &window, "first");
    project.write("words.lua", "return 'second'");
    confirm_until(&screen, &window, "second");
}

#[test]
fn a_saved_font_sets_the_line_anew() {
    let mut font = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/NotoSans-Regular.ttf")).unwrap();
    let mut content = still("blue.png");
    content["lines"] = json!([{ "text": "HHHHHHHH", "waitForConfirm": true }]);
    content["theme"] = json!({ "fonts": ["own.ttf"], "textColor": "#ff0000", "textSize": 60 });
    let (screen, project) = desk(content);
    let _window = watch(&screen, project.write("own.ttf", &font));
    let width = |frame: &Frame| frame.bounds(|[red, green, _]| red > 150 && green < 40).map_or(0, |[x, _]| x.len());
    let before = width(&screen.wait_to_show("the line", |frame| width(frame) > 100));
    // With twice the units to the em, it draws at half the size.
    let entry = font.windows(4).position(|tag| tag == b"head").unwrap();
    let units = u32::from_be_bytes(*font[entry + 8..].first_chunk().unwrap()) as usize + 18;
    font[units..units + 2].copy_from_slice(&2000_u16.to_be_bytes());
    project.write("own.ttf", font);
    screen.wait_to_show("smaller letters", |frame| width(frame).abs_diff(before / 2) < 10);
}

/// Waits for a pitch among what is played from now on.
#[track_caller]
fn hears(pulse: &Pulse, hertz: u32) {
    let since = pulse.heard().ms() + 500;
    wait_until(&format!("{hertz} Hz"), || {
        let heard = pulse.heard();
        heard.ms() > since + 50 && heard.level(hertz, heard.ms() - 50..heard.ms()) > 0.5
    });
}

/// `a.wav` sounds while it plays, and is saved over.
fn music_follows_its_file(screen: &Screen, project: &Project) {
    let pulse = Pulse::new();
    project.tone("a.wav", 440, 150_000).tone("b.wav", 1000, 150_000);
    let _window = screen.open(pulse.connect(&mut project.command(&format!("play {WATCH}"))));
    hears(&pulse, 440);
    fs::rename(project.write("c.wav", "RIFF").path("c.wav"), project.path("a.wav")).unwrap();
    screen.wait_to_show("the error", has_error);
    hears(&pulse, 440);
    fs::rename(project.path("b.wav"), project.path("a.wav")).unwrap();
    hears(&pulse, 1000);
    screen.wait_to_show("the error to go", |frame| !has_error(frame));
}

#[test]
fn a_saved_sound_is_heard_and_a_damaged_one_leaves_the_last_playing() {
    let mut content = still("red.png");
    content["audio"] = json!([{ "path": "a.wav" }]);
    let (screen, project) = desk(content);
    music_follows_its_file(&screen, &project);
}

#[test]
fn a_sound_that_only_the_script_names_is_watched_too() {
    let (screen, project) = desk(talk("red.png"));
    music_follows_its_file(&screen, project.write("scene.lua", "function speak() cutscene.play_sound('a.wav') end"));
}
