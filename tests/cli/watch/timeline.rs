//! The timeline: what it shows, and retiming by dragging.

use super::*;

const LENGTH: u32 = 10_000;
const WAVEFORM: Rgb = [0x3d, 0x9f, 0x80];
const LAYER_BAR: Rgb = [0x35, 0x50, 0x8c];

fn at(ms: u32, row: u32) -> [u32; 2] {
    [time_x(ms, LENGTH), row_y(row)]
}

/// A window that is paused at the start of ten seconds of red, with these members and more layers.
fn paused<'a>(screen: &'a Screen, project: &Project, mut content: Value, layers: &[Value]) -> Window<'a> {
    content["id"] = "scene".into();
    content["imageSegments"] = [&[layer("red.png", 0, LENGTH)], layers].concat().into();
    project.json("scene.json", content);
    let window = watch(screen, project);
    screen.xdotool("key Home p Home");
    window
}

#[test]
fn the_timeline_hides_none_of_the_picture_at_any_height() {
    let (screen, project) = desk(still("framed.png"));
    project.picture(
        "framed.png",
        [640, 360],
        |_, y| if (20..340).contains(&y) { [255, 0, 0, 255] } else { [0, 255, 0, 255] },
    );
    let _window = watch(&screen, &project);
    screen.wait_to_show("all of it", |frame| frame.bounds(|pixel| pixel == GREEN) == Some([0..640, 0..360]));
    screen.xdotool(&drag([400, 370], [400, 190]));
    screen.wait_to_show("all of it, smaller", |frame| frame.bounds(|pixel| pixel == GREEN) == Some([160..480, 0..180]));
}

#[test]
fn selecting_a_bar_leaves_the_playhead_where_it_is() {
    let (screen, project) = desk(glimpse("green.png"));
    let window = watch(&screen, &project);
    screen.xdotool(&format!("{REST_AT_2000} {} {} key k", click([500, row_y(0)]), click([500, row_y(0)])));
    window.wait_to_say("no layer on screen is selected");
    shows(&screen, GREEN);
}

#[test]
fn a_bar_its_ends_and_its_fades_are_dragged_and_snap_to_other_edges_and_the_playhead() {
    let (screen, project) = desk(json!({}));
    let _window =
        paused(&screen, &project, json!({}), &[layer("blue.png", 7777, 9000), layer("green.png", 1000, 3000)]);
    let green_after = |input: String| json_after(&input, &screen, &project)["imageSegments"][2].take();

    assert_eq!(green_after(drag(at(2000, 0), at(6720, 0))), layer("green.png", 5777, 7777));
    assert_eq!(green_after(drag(at(7777, 0), at(9950, 0))), layer("green.png", 5777, LENGTH));
    let to_playhead = format!("key shift+Right shift+Right Right {}", drag(at(5777, 0), at(2100, 0)));
    assert_eq!(green_after(to_playhead), layer("green.png", 2033, LENGTH));

    let unsnapped = green_after(format!("keydown ctrl {} keyup ctrl", drag(at(LENGTH, 0), at(9080, 0))));
    assert!((9050..9110).contains(&unsnapped["endMs"].as_u64().unwrap()), "{unsnapped}");
    let faded = green_after(format!("keydown shift {} keyup shift", drag(at(2033, 0), at(7777, 0))));
    assert_eq!([&faded["startMs"], &faded["fadeInMs"]], [2033, 5744]);
}

#[test]
fn a_group_unfolds_and_its_keys_count_from_their_layers_start() {
    let inner = json!({ "color": "#00ff00", "startMs": 1000, "keys": [{ "atMs": 2000, "opacity": 1 }] });
    let group = json!({ "startMs": 2000, "endMs": 8000, "layers": [inner] });
    let (screen, project) = desk(json!({}));
    let _window = paused(&screen, &project, json!({}), &[group]);
    let is_unfolded = |frame: &Frame| frame.at(time_x(9000, LENGTH), row_y(3)) == LAYER_BAR;

    screen.xdotool(&click([8, row_y(1)]));
    screen.wait_to_show("the group's layer", is_unfolded);
    let written = json_after(&drag(at(5000, 2), at(7950, 2)), &screen, &project);
    assert_eq!(written["imageSegments"][1]["layers"][0]["keys"], json!([{ "atMs": 5000, "opacity": 1 }]));

    screen.xdotool(&click([8, row_y(1)]));
    screen.wait_to_show("the folded group", |frame| !is_unfolded(frame));
}

#[test]
fn a_key_stops_short_of_its_neighbour() {
    let mut keyed = layer("green.png", 0, LENGTH);
    keyed["keys"] = json!([{ "atMs": 2000, "opacity": 0 }, { "atMs": 5000, "opacity": 1 }]);
    let (screen, project) = desk(json!({}));
    let _window = paused(&screen, &project, json!({}), &[keyed]);
    let written = json_after(&drag(at(2000, 0), at(7000, 0)), &screen, &project);
    assert_eq!(written["imageSegments"][1]["keys"][0]["atMs"], 4999);
}

#[test]
fn a_drag_that_would_break_the_file_is_refused() {
    let group = json!({ "endMs": 8000, "layers": [{ "color": "#00ff00", "startMs": 5000 }] });
    let (screen, project) = desk(json!({}));
    let window = paused(&screen, &project, json!({}), &[group]);
    let before = project.read("scene.json");
    screen.xdotool(&drag(at(8000, 1), at(3000, 1)));
    window.wait_to_say("that would break the file");
    assert_eq!(project.read("scene.json"), before);
}

#[test]
fn lines_effects_events_and_sounds_are_retimed() {
    let content = json!({
        "lines": [{ "text": "Да", "durationMs": 2000 }, { "text": "Да", "durationMs": 2000 }],
        "events": [{ "atMs": 5000, "effect": "shake", "durationMs": 1000 }, { "atMs": 7000, "signal": "door" }],
        "audio": [{ "path": "tone.wav", "startMs": 500, "endMs": 2500 }],
    });
    let (screen, project) = desk(json!({}));
    project.tone("tone.wav", 440, 1000);
    let _window = paused(&screen, &project, content, &[]);
    let dragged = |from, to, row| json_after(&drag(at(from, row), at(to, row)), &screen, &project);

    assert_eq!(dragged(3000, 6000, 1)["lines"][1], json!({ "text": "Да", "durationMs": 2000, "startMs": 5000 }));
    assert_eq!(dragged(6000, 7000, 2)["events"][0]["durationMs"], 2000);
    assert_eq!(dragged(7000, 2000, 3)["events"][1]["atMs"], 2000);
    assert_eq!(dragged(1000, 5500, 4)["audio"][0], json!({ "path": "tone.wav", "startMs": 5000, "endMs": 7000 }));
}

#[test]
fn lines_lie_where_they_came_after_a_scrub_past_one_that_had_waited() {
    let lines = json!([{ "text": "Да", "waitForConfirm": true }, { "text": "Нет", "durationMs": 2000 }]);
    let (screen, project) = desk(json!({}));
    let _window = paused(&screen, &project, json!({ "lines": lines }), &[]);
    screen.xdotool("key --repeat 90 --delay 1 Right");
    screen.xdotool("key shift+Right");
    screen.wait_to_show("the later line", |frame| {
        let [inside, outside] = [4800, 8000].map(|ms| frame.at(time_x(ms, LENGTH), row_y(1)));
        inside != outside
    });

    let written = json_after(&drag(at(4500, 1), at(9480, 1)), &screen, &project);
    assert_eq!(written["lines"][1]["startMs"], 8000);
}

#[test]
fn keys_wait_while_a_bar_is_in_hand() {
    let (screen, project) = desk(json!({}));
    let _window = paused(&screen, &project, json!({}), &[layer("green.png", 1000, 3000)]);
    after(&drag(at(3000, 0), at(9950, 0)), &screen, &project);

    let [from, to] = [1000, 0].map(|ms| format!("mousemove {} {}", time_x(ms, LENGTH), row_y(0)));
    let written = json_after(&format!("{from} mousedown 1 {to} key ctrl+z mouseup 1"), &screen, &project);
    assert_eq!(written["imageSegments"][1], layer("green.png", 0, LENGTH));
}

#[test]
fn a_drag_is_not_blamed_for_a_picture_that_is_damaged() {
    let (screen, project) = desk(json!({}));
    let window = paused(&screen, &project, json!({}), &[layer("green.png", 1000, 3000)]);
    let before = project.read("scene.json");
    project.write("red.png", "half");
    screen.wait_to_show("the error", has_error);

    screen.xdotool(&drag(at(3000, 0), at(9950, 0)));
    window.wait_to_say("nothing was written, as the content has an error");
    assert_eq!(project.read("scene.json"), before);
}

#[test]
fn a_sound_shows_its_waveform_which_follows_a_save_and_the_wheel() {
    let (screen, project) = desk(json!({}));
    let burst_at = |second: u32| {
        project.synthesise("a.wav", &format!("sin(900*t)*between(t,{second},{second}+1)"), 8000, LENGTH, "")
    };
    let shows_burst = |[from, to]: [u32; 2]| {
        screen.wait_to_show("the burst", |frame| {
            let loud: Vec<_> = (0..SIZE[0]).filter(|x| frame.at(*x, row_y(1) + 6) == WAVEFORM).collect();
            loud.first().zip(loud.last()).is_some_and(|(first, last)| first.abs_diff(from).max(last.abs_diff(to)) <= 4)
        })
    };
    burst_at(4);
    let _window = paused(&screen, &project, json!({ "audio": [{ "path": "a.wav" }] }), &[]);
    shows_burst([4000, 5000].map(|ms| time_x(ms, LENGTH)));

    burst_at(6);
    shows_burst([6000, 7000].map(|ms| time_x(ms, LENGTH)));

    screen.xdotool(&format!("mousemove {} {RULER_Y} click --repeat 20 --delay 1 4", time_x(6500, LENGTH)));
    shows_burst([136, 631]);
}
