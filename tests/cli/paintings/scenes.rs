//! `cutscene new --from`.

use super::*;

/// Makes `mine/`, whose first frame must be the whole painting, and gives its text.
#[track_caller]
fn scene_of(project: &Project) -> String {
    project.run("new mine --from a.psd").succeeds();
    project.frame("mine/cutscenes.json --at 0 --size 64x16").assert_like(&frames_of(project, &["a.psd"])[0], 2);
    String::from_utf8(project.read("mine/cutscenes.json")).unwrap()
}

fn plane_lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| line.starts_with(r#"{ "path""#)).collect()
}

#[test]
fn each_visible_layer_is_a_plane_and_the_camera_uncovers_nothing() {
    let project = with_painting(vec![
        squares("Sky", 0..4, [90, 120, 200]),
        squares("Sketch", 0..4, RED).hidden(),
        PaintedLayer::group(
            "Town",
            vec![squares("Walls", 1..4, WHITE), squares("Shade", 2..3, GREEN).blended(b"mul ")],
        ),
        squares("\"Sun\"", 0..2, [80, 60, 0]).blended(b"lddg"),
    ]);
    let expected = [
        r#"{ "path": "../a.psd#Sky", "endMs": 10000, "place": {}, "parallax": 0.2 },"#,
        r#"{ "path": "../a.psd#Town", "endMs": 10000, "place": {}, "parallax": 0.6 },"#,
        concat!(
            r#"{ "path": "../a.psd#\"Sun\"", "endMs": 10000, "#,
            r#""place": { "x": 16, "y": 8, "anchorX": 0.25, "anchorY": 0.5 }, "parallax": 1, "blend": "add" }"#
        ),
    ];
    assert_eq!(plane_lines(&scene_of(&project)), expected);
    project.run("check mine --strict --size 64x16").succeeds();

    let film = project.film("mine/cutscenes.json --fps 2", SIZE);
    assert!(film.len() == 20 && film[0] != film[19]);
    assert!(film.iter().all(|frame| frame.count(|[red, green, blue]| red.max(green).max(blue) < 120) == 0));
}

#[test]
fn a_group_that_shades_what_is_below_it_is_taken_apart() {
    let inside = vec![squares("Shade", 0..3, [51; 3]).blended(b"mul "), squares("Lamp", 3..4, RED)];
    let group = PaintedLayer::group("Dusk", inside).faded(200).masked(window_on(1..4));
    let text = scene_of(&with_painting(vec![squares("Sky", 0..4, [200; 3]), group]));
    let shade = plane_lines(&text)[1];
    assert!(
        shade.contains("#Dusk/Shade#in-group") && shade.contains(r#""parallax": 1, "blend": "multiply""#),
        "{shade}"
    );
}

#[test]
fn clipped_layers_namesakes_and_a_clear_ground_come_out_as_painted() {
    let text = scene_of(&with_painting(vec![
        squares("Layer", 0..2, WHITE).faded(150),
        squares("Stripe", 1..4, BLUE).clipped(),
        squares("Layer", 1..4, [200, 100, 50]).blended(b"mul "),
    ]));
    assert!(plane_lines(&text).len() == 2 && text.contains("a.psd#Stripe is clipped"), "{text}");
}

#[test]
fn a_flat_painting_is_one_plane() {
    let project = Project::new();
    let merged = Some(RgbaImage::from_pixel(64, 16, [9, 99, 199, 255].into()));
    project.write("a.psd", Painting { merged, ..Painting::new(SIZE, Vec::new()) }.bytes());
    assert_eq!(plane_lines(&scene_of(&project)), [r#"{ "path": "../a.psd", "endMs": 10000, "place": {} }"#]);

    project.run("new deep/er/../still --from mine/../a.psd").succeeds();
    assert_eq!(project.frame("deep/still/cutscenes.json --at 0 --size 64x16 --root deep/still").center(), [9, 99, 199]);
}

#[test]
fn nothing_is_made_of_what_is_no_whole_painting() {
    let project = with_painting(vec![squares("Sky", 0..4, RED)]);
    project.write("half.psd", &project.read("a.psd")[..200]).plain("a.png", RED);
    for name in ["half.psd", "a.png", "missing.psd"] {
        project.run(&format!("new mine --from {name}")).exits_with(1).says(&[name]);
    }
    assert!(!project.path("mine").exists());
}
