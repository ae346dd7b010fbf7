//! Large, variable and colour fonts, and those that cannot be drawn.

use crate::support::{BLUE, FontTables, Frame, Project, RED, Rgb, WHITE, is_near};
use serde_json::{Value, json};

const CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
const VARIABLE: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";

/// A white text layer of 100 pixels to the em, with these keys besides.
fn showing(text: &str, fonts: &[&str], keys: Value) -> Project {
    let mut layer = json!({ "text": text, "fonts": fonts, "textSize": 100, "textColor": "#fff", "endMs": 2000 });
    layer.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Project::with(json!({ "id": "a", "canvas": { "width": 640, "height": 360 }, "imageSegments": [layer] }))
}

fn frame_of(project: &Project) -> Frame {
    project.frame("scene.json --at 500 --size 640x360")
}

fn drawn(text: &str, fonts: &[&str]) -> Frame {
    frame_of(&showing(text, fonts, json!({})))
}

fn in_font(text: &str, font: impl AsRef<[u8]>) -> Project {
    let project = showing(text, &["a.ttf"], json!({}));
    project.write("a.ttf", font);
    project
}

fn width(frame: &Frame) -> usize {
    frame.bounds(|pixel| pixel.iter().any(|channel| *channel > 60)).unwrap()[0].len()
}

fn whites(frame: &Frame) -> usize {
    frame.count(|pixel| is_near(pixel, WHITE))
}

fn is_reddish([red, _, blue]: Rgb) -> bool {
    red > blue.saturating_add(100)
}

#[test]
fn a_large_collection_draws() {
    let one = drawn("一", &[CJK]);
    let [columns, rows] = one.bounds(|pixel| is_near(pixel, WHITE)).unwrap();
    assert!(columns.len() > 80 && rows.len() < 12, "{columns:?} {rows:?}");
}

#[test]
fn a_variable_font_has_a_real_bold() {
    let regular = drawn("lll", &[VARIABLE]);
    let bold = drawn("<b>lll</b>", &[VARIABLE]);
    assert!(whites(&bold) * 10 > whites(&regular) * 15);

    // Thickening would make the stems taller too.
    let height = |frame: &Frame| frame.bounds(|[red, ..]| red > 127).unwrap()[1].len();
    assert_eq!(height(&bold), height(&regular));
}

#[test]
fn cff2_draws_as_truetype_does() {
    let truetype = frame_of(&in_font("A", FontTables::square().bytes()));
    assert!((6000..6800).contains(&whites(&truetype)));
    frame_of(&in_font("A", FontTables::cff2_square().bytes())).assert_like(&truetype, 4);
}

#[test]
fn layers_and_gradients_keep_their_colours() {
    let layered = frame_of(&in_font("A", FontTables::layered().bytes()));
    assert!((6000..6800).contains(&layered.count(|pixel| is_near(pixel, RED))));

    let without_palette = FontTables::layered().without("CPAL").bytes();
    assert!(frame_of(&in_font("<color=#00f>A</color>", without_palette)).count(|pixel| is_near(pixel, BLUE)) > 6000);

    let gradient = frame_of(&in_font("A", FontTables::gradient().bytes()));
    let [reds, blues] = [RED, BLUE].map(|colour| gradient.bounds(|pixel| is_near(pixel, colour)).unwrap()[0].clone());
    assert!(reds.len() > 15 && blues.len() > 15 && reds.end + 20 < blues.start, "{reds:?} {blues:?}");
}

#[test]
fn an_emoji_font_takes_no_text_and_joins_its_sequences() {
    drawn("10 #*© 1", &[EMOJI]).assert_like(&drawn("10 #*© 1", &[]), 0);

    for sequence in ["👨\u{200d}👩\u{200d}👧", "👍🏽", "🇯🇵", "1\u{fe0f}\u{20e3}", "❤\u{fe0f}"] {
        assert!((90..130).contains(&width(&drawn(sequence, &[CJK, EMOJI]))), "{sequence}");
    }
}

#[test]
fn an_emoji_takes_the_opacity_of_its_text_and_not_the_colour() {
    let whole = drawn("🍎", &[EMOJI]);
    assert!(whole.count(is_reddish) > 3000);
    drawn("<color=#00f><b>🍎</b></color>", &[EMOJI]).assert_like(&whole, 0);

    let half = Frame::painted(whole.size(), |x, y| whole.at(x, y).map(|channel| channel / 2));
    frame_of(&showing("🍎", &[EMOJI], json!({ "fadeInMs": 1000 }))).assert_like(&half, 3);
    drawn("<color=#00ff0080>🍎</color>", &[EMOJI]).assert_like(&half, 3);
}

#[test]
fn a_font_that_cannot_be_drawn_says_why() {
    let without_outlines = || FontTables::square().without("glyf").without("loca");
    let faults = [
        (b"wOF2 and so on".to_vec(), "WOFF"),
        (b"%!PS-AdobeFont-1.0".to_vec(), "Type 1"),
        (Vec::new(), "not a font"),
        (std::fs::read(CJK).unwrap()[..3 << 20].to_vec(), "cut short"),
        (without_outlines().bytes(), "no outlines"),
        (without_outlines().with("EBDT", vec![0; 8]).bytes(), "only bitmaps"),
        (without_outlines().with("SVG ", vec![0; 8]).bytes(), "only SVG"),
        (FontTables::square().with("hmtx", vec![0xff; 16]).bytes(), "widths"),
        (FontTables::square().with("glyf", vec![0; 34]).bytes(), "blank or damaged"),
    ];
    for (font, why) in faults {
        let project = in_font("A", font);
        project.run("render scene.json --at 0 -o a.png").exits_with(1).says(&["a.ttf", why]);
        assert!(project.run("check scene.json").exits_with(1).text().contains(why), "{why}");
    }
}

#[test]
fn a_range_of_billions_of_characters_is_not_gone_through() {
    let header = [0, 0, 0, 1, 0, 0, 0, 4, 0, 0, 0, 12, 0, 12, 0, 0];
    let range = [28, 0, 1, 'A'.into(), u32::MAX, 1].map(u32::to_be_bytes);
    let font = FontTables::square().with("cmap", [&header, range.as_flattened()].concat());
    assert!(whites(&frame_of(&in_font("A", font.bytes()))) > 6000);
}

#[test]
fn a_blank_letter_is_taken_from_the_next_font_or_shows_as_a_box() {
    // The letter before the square's has a glyph that the font lacks.
    let naming = |first: char| {
        let [high, low] = (first as u16).to_be_bytes();
        let table = vec![0, 0, 0, 1, 0, 0, 0, 3, 0, 0, 0, 12, 0, 6, 0, 14, 0, 0, high, low, 0, 2, 0, 2, 0, 1];
        FontTables::square().with("cmap", table).bytes()
    };
    frame_of(&in_font("A", naming('A'))).assert_like(&drawn("A", &[]), 0);

    let project = in_font("猫", naming('猫'));
    project.run("render scene.json --at 0 -o a.png").succeeds().says(&["U+732B"]);
    frame_of(&project).assert_like(&drawn("猫", &[]), 0);
}
