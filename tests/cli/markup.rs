//! Tags, escapes and variables in the texts of every format.

use crate::support::{Frame, GREEN, Project, RED, Rgb, is_near};
use serde_json::{Value, json};

const BUILT_IN_FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/NotoSans-Regular.ttf");

/// Each line lasts five seconds, over green.
fn saying(theme: Value, texts: &[&str]) -> Project {
    let lines: Vec<_> = texts.iter().map(|text| json!({ "text": text, "durationMs": 5000 })).collect();
    let layers = json!([{ "path": "green.png", "endMs": 1 }]);
    let project = Project::with(json!({ "id": "a", "theme": theme, "imageSegments": layers, "lines": lines }));
    project.plain("green.png", GREEN);
    project
}

fn frames<const N: usize>(project: &Project) -> [Frame; N] {
    project.film("scene.json --fps 0.2", [1280, 720]).try_into().ok().expect("a frame for each line")
}

fn script(body: &str) -> Project {
    let project = Project::new();
    project.write("scene.cues", format!("*VAR: who = \"</i><b>я</b>\"\n*CUTSCENE: a\n{body}\n*END_CUTSCENE\n"));
    project
}

fn is_ink(pixel: Rgb) -> bool {
    pixel[2] > 150
}

fn reds(frame: &Frame) -> usize {
    frame.count(|pixel| is_near(pixel, RED))
}

#[test]
fn the_built_in_font_leans_and_thickens_and_takes_colours() {
    let texts = ["НННН", "<i>НННН</i>", "<b>НННН</b>", "НН<color=#f00>НН</color>"];
    let [plain, italic, bold, coloured] = frames(&saying(json!({}), &texts));
    assert!(bold.count(is_ink) * 10 > plain.count(is_ink) * 12);

    let [_, rows] = italic.bounds(is_ink).unwrap();
    let first_ink = |y| (0..1280).position(|x| is_ink(italic.at(x, y))).unwrap();
    assert!(first_ink(rows.start + 1) >= first_ink(rows.end - 2) + 3);

    let [red_columns, _] = coloured.bounds(|pixel| is_near(pixel, RED)).unwrap();
    assert!(coloured.bounds(is_ink).unwrap()[0].end <= red_columns.start);
}

#[test]
fn italic_and_bold_fonts_are_drawn_as_they_are() {
    let theme = json!({ "italicFonts": [BUILT_IN_FONT], "boldFonts": [BUILT_IN_FONT] });
    let [plain, italic, bold, both] = frames(&saying(theme, &["Да", "<i>Да</i>", "<b>Да</b>", "<b><i>Да</i></b>"]));
    italic.assert_like(&plain, 0);
    bold.assert_like(&plain, 0);
    assert!(both.count(is_ink) > plain.count(is_ink), "the italic font is thickened");
}

#[test]
fn an_outline_surrounds_the_letters_and_covers_none() {
    let [plain] = frames(&saying(json!({ "boxColor": "#00000000" }), &["НОН"]));
    let [outlined] =
        frames(&saying(json!({ "boxColor": "#00000000", "outline": 4, "outlineColor": "#f00" }), &["НОН"]));
    assert_eq!(outlined.count(is_ink), plain.count(is_ink));

    let borders = outlined.bounds(|[red, ..]| red > 127).unwrap();
    for (border, ink) in borders.into_iter().zip(plain.bounds(is_ink).unwrap()) {
        assert!((border.len() - ink.len()).abs_diff(8) <= 1, "{border:?} {ink:?}");
    }
}

#[test]
fn tags_take_no_reading_time_and_a_value_is_never_markup() {
    let lines = json!([{ "text": format!("<i>{}</i>", "ж".repeat(34)) }, { "text": "<sighs> <b> \\{who} {who}" }]);
    let trace = Project::with(json!({ "id": "a", "lines": lines })).trace("scene.json --set who=<i>я</i>");
    assert_eq!(trace.times("line"), [0, 2000]);
    assert_eq!(trace.fields("line", "plain"), ["ж".repeat(34), "<sighs> <b> {who} <i>я</i>".into()]);
    assert_eq!(trace.fields("line", "text")[1], "<sighs> <b> \\{who} <i>я</i>");
}

#[test]
fn a_bubble_has_styles_and_variables() {
    let parameters = json!({ "character": "ann", "text": "<color=#f00>{who}</color>", "duration": 1 });
    let nodes = json!([{ "id": "in", "type": "entry" }, { "id": "say", "type": "dialogue", "parameters": parameters }]);
    let project = Project::with(json!({ "nodes": nodes, "connections": [{ "from_node": "in", "to_node": "say" }] }));
    assert_eq!(project.trace("scene.json --set who=ННН").only("line")["plain"], "ННН");
    assert!(reds(&project.frame("scene.json --at 500 --set who=ННН")) > 50);
}

#[test]
fn a_title_keeps_the_values_that_it_was_shown_with() {
    let frame = |body: &str| script(&format!("{body}\n*WAIT: 1")).frame("scene.cues --at 500");
    let filled = frame("*TITLE: <color=#f00>{who}</color>\n*SET: who = \"\"");
    assert!(reds(&filled) > 50);
    filled.assert_like(&frame("*TITLE: <color=#f00>\\</i>\\<b>я\\</b></color>"), 0);
}

#[test]
fn a_menu_and_its_prompt_keep_their_styles_through_a_save() {
    let project =
        script("<i>{who}</i>\n*ACTION_CHOICE\n*CHOICE: <color=#f00>Нет</color>\n*END_CHOICE\n*END_ACTION_CHOICE");
    let played = project.frame("scene.cues --at 1500");
    assert!(reds(&played) > 20);

    assert_eq!(project.trace("scene.cues --save slot").only("chosen")["label"], "<color=#f00>Нет</color>");
    project.frame("scene.cues --at 500 --save slot").assert_like(&played, 0);
}

#[test]
fn subtitle_files_keep_italic_and_bold_and_words_in_brackets() {
    let project = saying(json!({}), &["<i>a <b>b</i> c</b> <color=#f00>d</color><pause=5> <sighs> 2 < 3", "x<y"]);
    let file = |name: &str| {
        project.run(&format!("render scene.json -o {name}")).succeeds();
        String::from_utf8(project.read(name)).unwrap()
    };
    assert!(file("a.srt").contains("\n<i>a <b>b</b></i><b> c</b> d ‹sighs› 2 < 3\n"));
    assert!(file("a.srt").contains("\nx<y\n"));
    assert!(file("a.vtt").contains("\n<i>a <b>b</b></i><b> c</b> d &lt;sighs&gt; 2 &lt; 3\n"));
}

#[test]
fn subrip_has_nothing_that_ffmpeg_takes_for_a_tag_or_a_code() {
    let project = saying(json!({}), &["if a < b and c > d", r"{c:red} and {\an8} too"]);
    project.run("render scene.json -o a.srt").succeeds();
    let mut ffmpeg = std::process::Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-i"]).arg(project.path("a.srt")).args(["-f", "ass", "-"]);
    let read_back = String::from_utf8(ffmpeg.output().unwrap().stdout).unwrap();
    assert!(["b and c", "c:red", "an8"].iter().all(|words| read_back.contains(words)), "{read_back}");
}

#[test]
fn a_colour_reaches_one_letter_of_a_ligature_and_its_alpha_reaches_the_outline() {
    let texts = ["f<color=#f00>i</color>ne", "<color=#ffffff00>hidden</color>"];
    let [ligature, hidden] = frames(&saying(json!({ "outline": 3, "boxColor": "#00000000" }), &texts));
    assert!(reds(&ligature) > 10);
    hidden.assert_plain(GREEN);
}

#[test]
fn a_value_in_a_save_that_does_not_tell_it_apart_is_still_no_markup() {
    let project = script("Да, {who}\n*ACTION_CHOICE\n*CHOICE: Нет\n*END_CHOICE\n*END_ACTION_CHOICE");
    let played = project.frame("scene.cues --at 1500");
    project.trace("scene.cues --save slot");

    let mut save: Value = serde_json::from_slice(&project.read("slot")).unwrap();
    save["runs"][1]["line"].as_object_mut().unwrap().retain(|key, _| key == "speaker" || key == "text");
    project.json("slot", save).frame("scene.cues --at 500 --save slot").assert_like(&played, 0);
}

#[test]
fn a_diagram_has_the_words_without_their_tags() {
    let menu = json!({ "id": "b", "type": "Choice", "choices": [{ "text": "<b>Нет</b>!", "next": "a" }] });
    let line = json!({ "id": "a", "type": "Line", "text": "<i>Да</i>, {who}.", "next": "b" });
    let project = Project::with(json!({ "dialogues": [{ "id": "a", "nodes": [line, menu] }] }));
    project.run("graph scene.json -o a.dot").succeeds();
    let dot = String::from_utf8(project.read("a.dot")).unwrap();
    assert!(dot.contains("Да, {who}.") && dot.contains("Нет!"), "{dot}");
}

#[test]
fn check_names_each_tag_that_will_show_as_text() {
    let findings = |text: &str| script(text).run("check --json scene.cues").succeeds().text();
    for (text, words) in [
        ("<i>Да.", "`<i>` is never closed"),
        ("*TITLE: Да.</b>", "`</b>` closes nothing"),
        ("<color=red>Да.</color>", "<color=#ff8000>"),
        ("{i}Да.{/i}", "`{i}` is another tool's"),
        ("Да,<pause 500> да.", "<pause=500>"),
        ("<color #ff0000>Да.</color>", "<color=#ff8000>"),
        ("[color=red]Да.", "another tool's"),
        ("<size=20>Да.", "another tool's"),
        ("[b]Да.[/b]", "write `<b>…</b>`"),
        ("Да,{w=0.5} <u>да</u>.", "<pause=500>"),
    ] {
        let found = findings(text);
        assert!(found.lines().count() == 1 && found.contains("\"markup\"") && found.contains(words), "{found}");
    }
    assert_eq!(findings("<sighs> [вздох] [a] [B] 2 < 3 \\<i> \\{i} {who} <b>и/или</b>"), "");
}

#[test]
fn a_hundred_thousand_tags_in_one_line_are_read() {
    let texts = ["<i>".repeat(100_000) + "a" + &"</i>".repeat(100_000), "<{".repeat(100_000)];
    let trace = saying(json!({}), &[&texts[0], &texts[1]]).trace("scene.json");
    assert_eq!(trace.fields("line", "plain"), ["a", &texts[1]]);
}
