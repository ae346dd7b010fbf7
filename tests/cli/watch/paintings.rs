//! A painting is saved again.

use super::frames::shows_alone;
use super::*;
use crate::support::{PaintedLayer, Painting};

fn painting(top_name: &str, colour: Rgb) -> Vec<u8> {
    let layers = vec![
        PaintedLayer::plain("Sky", [0, 0], [640, 360], WHITE),
        PaintedLayer::plain(top_name, [200, 100], [240, 160], colour),
    ];
    Painting::new([640, 360], layers).bytes()
}

fn planes(top_name: &str) -> Value {
    let top = format!("a.psd#{top_name}");
    json!({ "id": "scene", "imageSegments": [layer("a.psd#Sky", 0, AGES), layer(&top, 0, AGES)] })
}

#[test]
fn a_save_shows_and_a_half_written_one_keeps_the_last_picture() {
    let (screen, project) = desk(planes("Sun"));
    project.write("a.psd", painting("Sun", RED));
    let window = watch(&screen, &project);
    shows_alone(&screen, RED);

    project.write("a.psd", painting("Sun", GREEN));
    shows_alone(&screen, GREEN);

    let blue = painting("Sun", BLUE);
    project.write("a.psd", &blue[..blue.len() - 9]);
    window.wait_to_say("ends too early");
    assert_eq!(screen.wait_to_show("the error", has_error).center(), GREEN);
    project.write("a.psd", blue);
    shows_alone(&screen, BLUE);
}

#[test]
fn a_renamed_layer_is_missed_until_the_cutscene_follows() {
    let (screen, project) = desk(planes("Sun"));
    project.write("a.psd", painting("Sun", RED));
    let window = watch(&screen, &project);
    shows_alone(&screen, RED);

    project.write("a.psd", painting("Suns", GREEN));
    window.wait_to_say("did you mean `Suns`?");
    assert_eq!(screen.wait_to_show("the error", has_error).center(), RED);
    project.json("scene.json", planes("Suns"));
    shows_alone(&screen, GREEN);
    project.write("a.psd", painting("Suns", BLUE));
    shows_alone(&screen, BLUE);
}
