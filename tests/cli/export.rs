//! Video, numbered pictures, subtitle files and the storyboard.

use crate::support::{Audio, BLUE, Frame, GREEN, Project, RED, Rgb, Running, on_terminal};
use serde_json::{Value, json};
use std::process::Command;

/// Far from grey, so that a wrong matrix or range shows.
const COLOURS: [Rgb; 3] = [[200, 40, 30], [30, 180, 60], [20, 30, 220]];

/// Each colour for 400 ms, and a tone during the second.
fn three_shots(colours: [Rgb; 3]) -> Project {
    let layer =
        |index: u32| json!({ "path": format!("{index}.png"), "startMs": index * 400, "endMs": index * 400 + 400 });
    let audio = json!([{ "path": "a.wav", "startMs": 400 }]);
    let project = Project::with(json!({ "id": "a", "imageSegments": ([0, 1, 2].map(layer)), "audio": audio }));
    for (index, colour) in colours.into_iter().enumerate() {
        project.plain(&format!("{index}.png"), colour);
    }
    project.tone("a.wav", 440, 400);
    project
}

fn decoded(project: &Project, name: &str, options: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(project.path(name)).args(options.split(' ')).arg("-");
    Running::start(&mut ffmpeg).finish().succeeds().stdout
}

#[track_caller]
fn assert_shots(project: &Project, name: &str, [width, height]: [u32; 2]) {
    let bytes = decoded(project, name, "-sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24");
    assert_eq!(bytes.len() as u32, 12 * width * height * 3, "twelve frames in {name}");
    for (index, rgb) in bytes.chunks(bytes.len() / 12).enumerate() {
        let frame = Frame(image::RgbImage::from_raw(width, height, rgb.into()).unwrap());
        frame.assert_like(&Frame::painted([width, height], |_, _| COLOURS[index / 4]), 4);
    }
}

#[test]
fn mp4_and_webm_keep_their_colours_and_have_the_sound_on_time() {
    let project = three_shots(COLOURS);
    for name in ["a.mp4", "a.webm"] {
        assert_eq!(project.run(&format!("render scene.json --size 64x36 --fps 10 -o {name}")).succeeds().stderr, "");
        assert_shots(&project, name, [64, 36]);
        let audio = Audio::from_pcm(&decoded(&project, name, "-f s16le -ac 2 -ar 48000"), 48_000);
        for (ms, level) in [(50..350, 0.0), (450..750, 1.0), (850..1150, 0.0)] {
            audio.assert_level(440, ms, level);
        }
    }
    assert_eq!(project.names_in(""), ["0.png", "1.png", "2.png", "a.mp4", "a.wav", "a.webm", "scene.json"]);
}

#[test]
fn a_gif_keeps_its_colours_and_any_size() {
    let project = three_shots(COLOURS);
    project.run("render scene.json --size 65x37 --fps 10 -o a.gif").succeeds();
    assert_shots(&project, "a.gif", [65, 37]);
}

#[test]
fn an_odd_side_grows_by_a_pixel_with_no_dark_edge() {
    let project = three_shots(COLOURS);
    for name in ["a.mp4", "a.webm"] {
        project.run(&format!("render scene.json --size 65x37 --fps 10 -o {name}")).succeeds();
        assert_shots(&project, name, [66, 38]);
    }
}

#[test]
fn a_name_that_ffmpeg_could_misread_stays_a_name() {
    let project = three_shots(COLOURS);
    for name in ["-i.mp4", "take:1%d.MP4", "новая/сцена.mp4"] {
        project.run(&format!("render scene.json --size 64x36 --fps 10 -o {name}")).succeeds();
        assert_shots(&project, name, [64, 36]);
    }
}

#[test]
fn numbered_pictures_count_from_nought() {
    let project = three_shots([RED, GREEN, BLUE]);
    project.run("render scene.json --size 64x36 --fps 2.5 -o out/f%03d.png").succeeds();
    assert_eq!(project.names_in("out"), ["f000.png", "f001.png", "f002.png"]);
    for (name, colour) in project.names_in("out").iter().zip([RED, GREEN, BLUE]) {
        Frame(image::open(project.path("out").join(name)).unwrap().into_rgb8()).assert_plain(colour);
    }
}

#[test]
fn a_name_that_tells_no_kind_is_bad_usage() {
    let project = three_shots(COLOURS);
    for output in ["a.avi", "a.png", "mp4", "a.-", "a.mp4 --at 0"] {
        project.run(&format!("render scene.json --size 64x36 -o {output}")).exits_with(2).says(&["cannot tell"]);
    }
}

#[test]
fn ranges_rendered_apart_join_into_exactly_the_whole() {
    let layer = json!({ "path": "a.png", "endMs": 1500, "easing": "EaseInOutSine", "from": {}, "to": { "scale": 2 } });
    let audio = json!([{ "path": "a.ogg", "channel": "music", "fadeInMs": 700 }, { "path": "b.wav", "startMs": 333 }]);
    let lines = json!([{ "text": "one", "durationMs": 300 }, { "text": "two", "luaCallback": "shake" }]);
    let project =
        Project::with(json!({ "id": "a", "fadeInMs": 100, "imageSegments": [layer], "audio": audio, "lines": lines }));
    project.picture("a.png", [64, 36], |x, y| [4 * x as u8, 7 * y as u8, (x * y) as u8, 255]);
    project.tone("a.ogg", 440, 600).tone("b.wav", 1000, 900);
    project.write("scene.lua", "function shake() cutscene.effect('shake', 900) cutscene.play_sound('b.wav') end");
    let ranges = ["--to 400", "--from 400 --to 1100", "--from 1100"].map(|range| format!("scene.json {range}"));
    let (frames, samples) = (project.film("scene.json", [96, 54]), project.mix("scene.json").samples);
    assert_eq!((frames.len(), samples.len()), (57, 1900 * 48));
    assert!(ranges.iter().flat_map(|range| project.film(range, [96, 54])).eq(frames));
    assert!(ranges.iter().flat_map(|range| project.mix(range).samples).eq(samples));
}

fn captions(lines: Value, arguments: &str, name: &str) -> String {
    let project = Project::with(json!({ "id": "a", "fadeInMs": 500, "lines": lines }));
    project.run(&format!("render scene.json {arguments} -o {name}")).succeeds();
    String::from_utf8(project.read(name)).unwrap()
}

fn two_lines() -> Value {
    json!([
        { "speaker": "Аида", "text": "Да.\n\nНет.", "durationMs": 61_000 },
        { "text": "</i> & -->", "waitForConfirm": true }
    ])
}

#[test]
fn srt_names_the_speaker_and_drops_blank_rows() {
    assert_eq!(
        captions(two_lines(), "--confirm-after 250", "a.srt"),
        "1\n00:00:00,500 --> 00:01:01,500\nАида: Да.\nНет.\n\n2\n00:01:01,500 --> 00:01:01,750\n‹/i› & -->\n\n"
    );
}

#[test]
fn vtt_keeps_markup_as_text() {
    let file = captions(two_lines(), "", "a.vtt");
    assert!(file.starts_with("WEBVTT\n\n1\n00:00:00.500 --> 00:01:01.500\n"), "{file}");
    assert!(file.ends_with("\n&lt;/i&gt; &amp; --&gt;\n\n"), "{file}");
}

#[test]
fn subtitles_part_words_and_rows_where_the_screen_does() {
    let lines = json!([{ "text": "a\tb\u{0}c\u{2028}d\u{2029}\u{b}e\r\nf\u{85}g" }, { "text": "\u{1}" }]);
    for name in ["a.srt", "a.vtt"] {
        let file = captions(lines.clone(), "", name);
        assert!(file.ends_with("\na b c\nd\ne\nf\ng\n\n"), "{file:?}");
    }
}

#[test]
fn the_subtitles_of_a_range_fit_the_video_of_that_range() {
    let lines = ["one", "two", "three", "four"].map(|text| json!({ "text": text, "durationMs": 1000 }));
    assert_eq!(
        captions(json!(lines), "--from 2000 --to 3000", "a.srt"),
        "1\n00:00:00,000 --> 00:00:00,500\ntwo\n\n2\n00:00:00,500 --> 00:00:01,000\nthree\n\n"
    );
}

#[test]
fn a_storyboard_has_each_shot_in_reading_order_over_its_caption() {
    let project = three_shots([RED, GREEN, BLUE]);
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    content["lines"] = json!([{ "text": "HHHHHH", "durationMs": 400 }]);
    let sheet = project.json("scene.json", content).frame("scene.json --sheet 3");
    let places = [RED, GREEN, BLUE].map(|colour| sheet.bounds(|pixel| pixel == colour).unwrap());
    assert_eq!(places, [[16..496, 16..286], [512..992, 16..286], [16..496, 386..656]]);
    let [columns, rows] = sheet.bounds(|pixel| pixel.iter().all(|channel| *channel > 200)).unwrap();
    assert!(columns.end < 496 && rows.start > 286 && rows.end < 386, "the line is at {columns:?}, {rows:?}");
}

#[test]
fn a_storyboard_frame_at_a_menu_is_captioned_with_its_options() {
    let menu = json!({ "id": "a", "type": "Choice", "choices": [{ "text": "HHHHHH" }] });
    let sheet = Project::with(json!({ "dialogues": [{ "id": "a", "nodes": [menu] }] })).frame("scene.json --sheet 1");
    let [_, rows] = sheet.bounds(|pixel| pixel.iter().all(|channel| *channel > 200)).expect("a caption");
    assert!(rows.start > 286, "the options are at {rows:?}");
}

#[test]
fn a_terminal_gets_a_progress_bar_that_is_wiped_at_the_end() {
    let project = three_shots(COLOURS);
    for output in ["a.gif", "%d.out.png"] {
        let (code, shown) =
            on_terminal(project.command(&format!("render scene.json --size 64x36 --fps 10 -o {output}")));
        assert_eq!(code, Some(0), "{shown}");
        assert!(shown.contains(" 50%  frame 6 of 12") && shown.contains("100%  frame 12 of 12"), "{shown}");
        assert!(shown.ends_with("\r\x1b[K"), "{shown:?}");
    }
}

#[test]
fn a_warning_takes_the_progress_bars_line_rather_than_joining_it() {
    let lines = json!([{ "text": "a", "durationMs": 500 }, { "text": "b", "luaCallback": "fail" }]);
    let project = Project::with(json!({ "id": "a", "lines": lines }));
    let mut render = project.write("scene.lua", "function fail() error('no') end").command("render scene.json");
    render.args(["--size", "64x36", "--fps", "10", "-o", "a.gif"]).env("NO_COLOR", "1");
    let (_, shown) = on_terminal(render);
    assert!(shown.contains("\r\x1b[Kwarning: "), "{shown:?}");
}

#[test]
fn a_video_states_its_colours() {
    let project = three_shots(COLOURS);
    for name in ["a.mp4", "a.webm"] {
        project.run(&format!("render scene.json --size 64x36 --fps 10 -o {name}")).succeeds();
        let mut ffprobe = Command::new("ffprobe");
        ffprobe.args(["-v", "error", "-show_streams", "-select_streams", "v"]).arg(project.path(name));
        let stated = Running::start(&mut ffprobe).finish().succeeds().text();
        for tag in ["range=tv", "space=bt709", "transfer=iec61966-2-1", "primaries=bt709"] {
            assert!(stated.contains(&format!("color_{tag}")), "{name}: {stated}");
        }
    }
}

#[test]
fn a_gif_keeps_no_specks_of_an_earlier_shot_and_has_at_most_fifty_frames_a_second() {
    let project = three_shots(COLOURS);
    for shot in 0..3 {
        project.picture(&format!("{shot}.png"), [64, 36], |x, y| {
            let mut pixel = [(4 * x) as u8, (7 * y) as u8, 0, 255];
            pixel[..3].rotate_left(shot);
            pixel
        });
    }
    project.run("render scene.json --size 64x36 --fps 60 -o a.gif").succeeds().says(&["50"]);

    let expected = project.film("scene.json --fps 50", [64, 36]);
    let bytes = decoded(&project, "a.gif", "-f rawvideo -pix_fmt rgb24");
    assert_eq!(bytes.len(), 60 * 64 * 36 * 3);
    for (rgb, expected) in bytes.chunks(64 * 36 * 3).zip(&expected) {
        Frame(image::RgbImage::from_raw(64, 36, rgb.into()).unwrap()).assert_like(expected, 24);
    }
}
