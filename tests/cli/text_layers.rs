//! Words as a layer. The canvas is as large as the frames, which are black elsewhere.

use crate::support::{BLUE, Frame, GREEN, Project, RED, Rgb, WHITE, is_near};
use serde_json::{Value, json};
use std::ops::Range;

const SIZE: [u32; 2] = [640, 360];

/// Each layer lasts a second, and is white unless it says otherwise.
fn showing(mut layers: Value) -> Project {
    for layer in layers.as_array_mut().unwrap() {
        layer["endMs"] = 1000.into();
    }
    let canvas = json!({ "width": SIZE[0], "height": SIZE[1] });
    Project::with(json!({ "id": "a", "theme": { "textColor": "#fff" }, "canvas": canvas, "imageSegments": layers }))
}

fn frame(layers: Value) -> Frame {
    showing(layers).frame("scene.json --at 0 --size 640x360")
}

fn is_lit(pixel: Rgb) -> bool {
    pixel.iter().any(|channel| *channel > 127)
}

fn ink(frame: &Frame) -> [Range<u32>; 2] {
    frame.bounds(is_lit).expect("some text")
}

#[test]
fn a_text_is_anchored_by_its_own_size_and_turns_with_its_layer() {
    let placed = |place: Value| ink(&frame(json!([{ "text": "ННННН", "textSize": 40, "place": place }])));
    let [columns, rows] = placed(json!({}));
    assert!((columns.start + columns.end).abs_diff(640) <= 2 && (rows.start + rows.end).abs_diff(360) <= 4);
    assert!(placed(json!({ "x": 100, "anchorX": 0 }))[0].start.abs_diff(104) <= 1);

    let [turned_columns, turned_rows] = placed(json!({ "rotation": 90 }));
    assert!(turned_rows.len().abs_diff(columns.len()) <= 1 && turned_columns.len().abs_diff(rows.len()) <= 1);
}

#[test]
fn a_width_wraps_the_text_and_aligns_its_rows() {
    let wrapped = |align| ink(&frame(json!([{ "text": "НННН ННН", "textSize": 40, "width": 200, "align": align }])));
    let [columns, rows] = wrapped("left");
    assert!(columns.start.abs_diff(224) <= 1 && rows.len() > 70, "{columns:?} {rows:?}");
    assert!(wrapped("center")[0].start > 255);
}

#[test]
fn enlarged_text_is_as_sharp_as_large_text() {
    let large = frame(json!([{ "text": "Ж", "textSize": 300 }]));
    frame(json!([{ "text": "Ж", "textSize": 10, "place": { "scale": 30 } }])).assert_like(&large, 3);
    assert!(large.count(|[red, ..]| (30..225).contains(&red)) * 8 < large.count(is_lit));
}

#[test]
fn text_glides_between_pixels_and_keeps_its_brightness() {
    let keys = json!([{ "atMs": 0, "x": 320 }, { "atMs": 1000, "x": 321 }]);
    let project = showing(json!([{ "text": "Иллюминатор", "textSize": 14, "keys": keys, "easing": "Linear" }]));

    let mut first_light = None;
    let mut first_middle = None;
    for (index, frame) in project.film("scene.json --fps 5", SIZE).iter().enumerate() {
        let lights = || frame.0.enumerate_pixels().map(|(x, _, pixel)| (f64::from(x), f64::from(pixel[0])));
        let light: f64 = lights().map(|(_, light)| light).sum();
        let middle = lights().map(|(x, light)| x * light).sum::<f64>() / light;
        assert!((light / *first_light.get_or_insert(light) - 1.0).abs() < 0.01);
        assert!((middle - *first_middle.get_or_insert(middle) - 0.2 * index as f64).abs() < 0.1);
    }
}

#[test]
fn markup_and_variables_work_in_a_group() {
    let words = json!({ "text": "<color=#f00>{who}</color> Н", "textSize": 60, "textColor": "#0f0" });
    let project = showing(json!([{ "layers": [words] }]));
    let reds = |who| {
        let frame = project.frame(&format!("scene.json --at 0 --size 640x360 --set who={who}"));
        assert!(frame.count(|pixel| is_near(pixel, GREEN)) > 100);
        frame.count(|pixel| is_near(pixel, RED))
    };
    assert!(reds("ННН") > 2 * reds("Н"));
}

#[test]
fn an_outline_does_not_show_through_a_fading_letter() {
    let words = json!({ "text": "Н", "textSize": 200, "textColor": "#00f", "outline": 8, "outlineColor": "#f00" });
    let solid = frame(json!([words]));
    assert!(solid.count(|pixel| is_near(pixel, RED)) > 3000 && solid.count(|pixel| is_near(pixel, BLUE)) > 3000);

    let mut faded = words.clone();
    faded["opacity"] = 0.5.into();
    frame(json!([faded])).assert_like(&Frame::painted(SIZE, |x, y| solid.at(x, y).map(|channel| channel / 2)), 3);
}

#[test]
fn each_layer_has_its_own_fonts() {
    // The built-in font with twice the units to the em, so that it draws at half the size.
    let mut font = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/NotoSans-Regular.ttf")).unwrap();
    let entry = font.windows(4).position(|tag| tag == b"head").unwrap();
    let units = u32::from_be_bytes(*font[entry + 8..].first_chunk().unwrap()) as usize + 18;
    font[units..units + 2].copy_from_slice(&2000_u16.to_be_bytes());

    let small =
        json!({ "text": "Н", "textSize": 100, "textColor": "#f00", "fonts": ["small.ttf"], "place": { "x": 99 } });
    let project = showing(json!([small, { "text": "Н", "textSize": 100 }]));
    project.run("check scene.json").exits_with(1);

    let frame = project.write("small.ttf", font).frame("scene.json --at 0 --size 640x360");
    let height = |colour| frame.bounds(|pixel| is_near(pixel, colour)).unwrap()[1].len();
    assert!((2 * height(RED)).abs_diff(height(WHITE)) <= 3);
}

#[test]
fn check_reads_the_words_of_a_layer_inside_a_group() {
    let findings = showing(json!([{ "layers": [{ "text": "<b>猫" }] }])).run("check --json scene.json").text();
    assert!(findings.contains("U+732B") && findings.contains("never closed"), "{findings}");
}

#[test]
fn odd_sizes_draw_and_too_long_a_text_is_refused() {
    let layers = json!([
        { "text": "" },
        { "text": "<i><b>Жизнь</b></i>", "textSize": 1e6, "outline": 1e6, "place": { "scale": 1e6 } },
        { "text": "Жизнь", "textSize": 0.01, "width": 1e-9, "outline": 1 },
        { "text": "Жизнь", "place": { "scaleX": 0 } },
    ]);
    frame(layers);
    showing(json!([{ "text": "a".repeat(70_000) }])).run("trace scene.json").exits_with(1).says(&["64 KB"]);
}
