//! Selecting on the picture, dragging handles, and writing keys.

use super::*;

/// On a canvas of the picture's own size, so that a pixel of the window is one of the canvas.
fn shot(layers: Value) -> Value {
    json!({ "id": "scene", "canvas": { "width": 640, "height": 360 }, "imageSegments": layers })
}

/// `plane.png` is as large as the canvas, and clear but for a green ring around (200, 180), 120 pixels across.
fn stage(content: Value) -> (Screen, Project) {
    let (screen, project) = desk(content);
    project.picture("plane.png", [640, 360], |x, y| {
        let distance = x.abs_diff(200).max(y.abs_diff(180));
        if (20..60).contains(&distance) { [0, 255, 0, 255] } else { [0; 4] }
    });
    (screen, project)
}

/// A red ground, and the ring with these members.
fn ring_over_red(members: Value) -> (Screen, Project) {
    let mut ring = json!({ "path": "plane.png", "endMs": AGES, "place": { "x": 200, "anchorX": 0.3125 } });
    ring.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    stage(shot(json!([{ "color": "#ff0000", "endMs": AGES }, ring])))
}

const ON_RING: [u32; 2] = [240, 190];

#[test]
fn a_drag_takes_the_layer_whose_paint_is_under_the_pointer_and_k_writes_where_it_rests() {
    let (screen, project) = ring_over_red(json!({}));
    let _window = watch(&screen, &project);

    let written = json_after(&format!("key p {} key k", drag([205, 185], [215, 185])), &screen, &project);
    assert_eq!(written["imageSegments"][0]["place"], json!({ "x": 330 }), "the hole shows the ground");

    screen.xdotool(&drag(ON_RING, [440, 220]));
    screen.wait_to_show("the ring in hand", |frame| frame.at(440, 220) == GREEN && frame.at(240, 190) == RED);
    let written = json_after("key k", &screen, &project);
    assert_eq!(written["imageSegments"][1]["place"], json!({ "x": 400, "anchorX": 0.3125, "y": 210 }));
    assert!(written["imageSegments"][1]["keys"].is_null());
}

#[test]
fn k_with_no_change_adds_the_first_key_and_then_a_drag_is_animated() {
    let (screen, project) = ring_over_red(json!({}));
    let _window = watch(&screen, &project);
    after(&format!("{REST_AT_2000} {} key k", click(ON_RING)), &screen, &project);
    let written = json_after(&format!("key Home {} key k", drag(ON_RING, [140, 190])), &screen, &project);

    let keys = json!([{ "atMs": 0, "x": 100 }, { "atMs": 2000, "x": 200, "y": 180, "scale": 1, "rotation": 0 }]);
    assert_eq!(written["imageSegments"][1]["keys"], keys);
    let halfway = project.frame("scene.json --at 1000 --size 640x360");
    assert_eq!(halfway.bounds(|pixel| pixel == GREEN), Some([91..210, 121..240]));
}

#[test]
fn a_key_can_be_found_eased_and_removed() {
    let (screen, project) = ring_over_red(json!({ "keys": [{ "atMs": 0, "x": 200 }, { "atMs": 900_000, "x": 500 }] }));
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("key p Home {} key period", click(ON_RING)));
    screen.wait_to_show("the second key", |frame| frame.at(540, 190) == GREEN);

    let eased = json_after("key e", &screen, &project);
    assert_eq!(eased["imageSegments"][1]["keys"][1], json!({ "atMs": 900_000, "x": 500, "easing": "EaseInOutSine" }));
    assert_eq!(
        json_after("key Delete", &screen, &project)["imageSegments"][1]["keys"],
        json!([{ "atMs": 0, "x": 200 }])
    );
}

#[test]
fn handles_around_the_paint_scale_and_turn_it_and_move_its_anchor() {
    let (screen, project) = ring_over_red(json!({}));
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("key p {}", click(ON_RING)));
    let place_after =
        |input: String| json_after(&(input + " key k"), &screen, &project)["imageSegments"][1]["place"].take();

    assert_eq!(place_after(drag([260, 240], [320, 300]))["scale"], 2);
    assert_eq!(place_after(drag([200, 42], [400, 180]))["rotation"], 90);

    let before = project.frame("scene.json --at 0 --size 640x360");
    let place = place_after(format!("keydown shift {} keyup shift", drag([200, 180], [200, 244])));
    assert_eq!([&place["y"], &place["anchorX"]], [&json!(244), &json!(0.3625)]);
    project.frame("scene.json --at 0 --size 640x360").assert_like(&before, 3);
}

#[test]
fn a_layer_follows_the_pointer_inside_a_turned_group_under_a_zoomed_camera() {
    let ring = json!({ "path": "plane.png", "place": { "anchorX": 0.3125 }, "parallax": 0.5 });
    let group =
        json!({ "endMs": AGES, "place": { "rotation": 90, "scale": 0.5 }, "camera": { "zoom": 4 }, "layers": [ring] });
    let (screen, project) = stage(shot(json!([{ "color": "#ff0000", "endMs": AGES }, group])));
    let _window = watch(&screen, &project);

    after(&format!("key p {} key k", drag([360, 190], [460, 210])), &screen, &project);
    let moved = project.frame("scene.json --at 0 --size 640x360");
    assert_eq!(moved.bounds(|pixel| pixel == GREEN), Some([360..479, 141..260]));

    let written = json_after(&format!("key g {} key k", drag([460, 210], [440, 210])), &screen, &project);
    assert_eq!(written["imageSegments"][1]["place"]["x"], 300);
}

#[test]
fn c_takes_the_camera_whose_picture_follows_the_hand() {
    let (screen, project) = ring_over_red(json!({}));
    let _window = watch(&screen, &project);
    let written = json_after(&format!("{REST_AT_2000} c {} key shift+k", drag(ON_RING, [290, 190])), &screen, &project);
    assert_eq!(written["camera"], json!({ "keys": [{ "atMs": 2000, "x": 270, "y": 180, "zoom": 1, "rotation": 0 }] }));
}

#[test]
fn a_drag_ends_when_a_key_selects_something_else() {
    let (screen, project) = ring_over_red(json!({}));
    let _window = watch(&screen, &project);
    let input = "mousemove 240 190 mousedown 1 mousemove 260 190 key c mousemove 290 190 mouseup 1 key k";
    let written = json_after(&format!("{REST_AT_2000} {input}"), &screen, &project);
    assert_eq!(written["camera"], json!({ "keys": [{ "atMs": 2000, "x": 320, "y": 180, "zoom": 1, "rotation": 0 }] }));
}

#[test]
fn a_press_selects_nothing_in_a_cutscene_that_began_after_it() {
    let mut first = shot(json!([layer("blue.png", 0, AGES), layer("green.png", 0, AGES)]));
    first["id"] = "first".into();
    let (screen, project) = desk(json!({ "cutscenes": [first, still("red.png")] }));
    let window = watch(&screen, &project);
    screen.xdotool("mousemove 240 190 mousedown 1 key Next");
    shows(&screen, RED);
    screen.xdotool("mouseup 1 key k");
    window.wait_to_say("no layer on screen is selected");
}

#[test]
fn a_figure_that_has_left_the_window_is_pulled_back_by_its_handle() {
    let (screen, project) = ring_over_red(json!({ "place": { "x": 900, "anchorX": 0.3125 } }));
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("key p {} {}", click([60, row_y(1)]), drag([632, 180], [132, 180])));
    screen.wait_to_show("the ring", |frame| frame.at(440, 190) == GREEN);
}

#[test]
fn writes_keep_every_other_byte_and_are_undone_and_redone_in_order() {
    let file = |keys: &str| {
        let rows = [
            "\u{feff}// Сцена",
            r#"{ "id": "scene", "canvas": { "width": 640, "height": 360 }, "imageSegments": ["#,
            r##"  { "color": "#ff0000", "endMs": 1000000 },"##,
            r#"  { "path": "plane.png", "endMs": 1e6, "place": { "anchorX": 0.3125 }, "Keys": ["#,
            &format!("\t{{ \"atMs\": 0, \"x\": 200.0 }}, // стоит{keys}"),
            "  ] } ] }",
        ];
        rows.join("\r\n").into_bytes()
    };
    let versions = [
        file(""),
        file("\r\n\t{ \"atMs\": 2000, \"x\": 250 },"),
        file("\r\n\t{ \"atMs\": 2000, \"x\": 250, \"y\": 200 },"),
    ];
    let (screen, project) = ring_over_red(json!({}));
    project.write("scene.json", &versions[0]);
    let _window = watch(&screen, &project);

    let steps = [
        (format!("{REST_AT_2000} {} key k", drag(ON_RING, [290, 190])), 1),
        (format!("{} key k", drag([290, 190], [290, 210])), 2),
        // The first undo takes back only what is in hand.
        (format!("{} key ctrl+z ctrl+z", drag([290, 210], [100, 100])), 1),
        ("key ctrl+z".into(), 0),
        ("key ctrl+shift+z".into(), 1),
        ("key ctrl+shift+z".into(), 2),
    ];
    for (input, version) in steps {
        let written = after(&input, &screen, &project);
        assert!(written == versions[version], "{input}: {}", String::from_utf8_lossy(&written));
    }
}
