//! Framing a cover layer by hand, writing its pose to the file, and taking that back.

use super::*;

/// On a panorama two screens wide, this moves the centre from 0.5 to 0.6.
const DRAG: &str = "key p mousemove 400 200 mousedown 1 mousemove 272 200 mouseup 1";
const DRAGGED: &str = r#"{ "centerX": 0.6, "centerY": 0.5, "scale": 1 }"#;

/// `wide.png` is red, green from 0.55, and blue from 0.65.
fn panorama(file: impl AsRef<[u8]>) -> (Screen, Project) {
    let project = Project::new();
    project.write("scene.json", file).picture("wide.png", [640, 180], |x, _| match x {
        ..352 => [255, 0, 0, 255],
        352..416 => [0, 255, 0, 255],
        _ => [0, 0, 255, 255],
    });
    (Screen::new(SIZE), project)
}

/// A file whose one layer has these members after its `endMs`.
fn with_layer(members: &str) -> String {
    format!(r#"{{ "id": "scene", "imageSegments": [{{ "path": "wide.png", "endMs": {AGES}{members} }}] }}"#)
}

#[track_caller]
fn assert_written_and_undone(before: &[u8], expected: &[u8]) {
    let (screen, project) = panorama(before);
    let _window = watch(&screen, &project);
    screen.xdotool(DRAG);
    shows(&screen, GREEN);
    let written = after("key bracketleft", &screen, &project);
    assert!(written == expected, "{}", String::from_utf8_lossy(&written));
    assert_eq!(after("key ctrl+z", &screen, &project), before);
    shows(&screen, RED);
}

fn commented(center: &str) -> String {
    let rows = [
        "// Первая сцена, у озера",
        "{\t\"id\": \"озеро\", /* \"centerX\": 0.50 */",
        "  \"imageSegments\": [ { \"path\": \"wide.png\", \"endMs\": 1000000,",
        &format!("     \"from\":{{\"CenterX\" : {center}, \"scale\": 1,}}, // начало"),
        "  }, ], }",
    ];
    rows.join("\r\n")
}

#[test]
fn a_drag_changes_one_number_among_comments_and_crlf_and_is_undone() {
    let [before, expected] = ["0.50", "0.6"].map(|center| format!("\u{feff}{}", commented(center)));
    assert_written_and_undone(before.as_bytes(), expected.as_bytes());
}

#[test]
fn a_written_pose_keeps_utf16_of_either_byte_order() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |center| format!("\u{feff}{}", commented(center)).encode_utf16().flat_map(bytes).collect();
        let [before, expected]: [Vec<_>; 2] = ["0.50", "0.6"].map(encoded);
        assert_written_and_undone(&before, &expected);
    }
}

#[test]
fn a_written_pose_keeps_windows_1251() {
    let encoded = |center| encoding_rs::WINDOWS_1251.encode(&commented(center)).0.into_owned();
    assert_written_and_undone(&encoded("0.50"), &encoded("0.6"));
}

#[test]
fn a_new_pose_is_laid_out_like_its_neighbours() {
    let file = |pose: &str| with_layer(&format!(",\r\n\t\"startMs\": 0{pose}"));
    assert_written_and_undone(file("").as_bytes(), file(&format!(",\r\n\t\"from\": {DRAGGED}")).as_bytes());
}

#[test]
fn a_comment_in_an_empty_pose_is_kept() {
    let file = |members: &str| with_layer(&format!(", \"from\": {{{members} /* to do */ }}"));
    assert_written_and_undone(file("").as_bytes(), file(" \"centerX\": 0.6").as_bytes());
}

#[test]
fn both_ends_can_be_written_in_quick_succession() {
    let (screen, project) = panorama(with_layer(""));
    let _window = watch(&screen, &project);
    screen.xdotool(&format!("{DRAG} key --delay 0 bracketleft bracketright"));
    let expected = with_layer(&format!(", \"from\": {DRAGGED}, \"to\": {DRAGGED}"));
    wait_until("both poses", || project.read("scene.json") == expected.as_bytes());
    screen.xdotool("key --delay 0 ctrl+z ctrl+z");
    wait_until("neither pose", || project.read("scene.json") == with_layer("").as_bytes());
}

#[test]
fn the_wheel_zooms() {
    let (screen, project) = panorama(with_layer(""));
    let _window = watch(&screen, &project);
    let written = after("key p mousemove 320 200 click 4 click 4 key bracketright", &screen, &project);
    let pose = &serde_json::from_slice::<Value>(&written).unwrap()["imageSegments"][0]["to"];
    assert!(pose["scale"].as_f64().unwrap() > 1.1 && pose["centerX"] == 0.5, "{pose}");
}

#[test]
fn k_between_from_and_to_keeps_both_as_keys() {
    let (screen, project) =
        panorama(with_layer(r#", "from": { "centerX": 0.5 }, "to": { "centerX": 0.5, "scale": 2 }"#));
    let _window = watch(&screen, &project);
    let written = json_after(&format!("{REST_AT_2000} {} key k", drag([400, 200], [272, 200])), &screen, &project);
    let keys = json!([{ "atMs": 0, "centerX": 0.5, "centerY": 0.5, "scale": 1 },
        { "atMs": 2000, "centerX": 0.5998, "centerY": 0.5, "scale": 1.002 },
        { "atMs": AGES, "centerX": 0.5, "centerY": 0.5, "scale": 2 }]);
    assert_eq!(written["imageSegments"][0]["keys"], keys);
}

#[test]
fn a_pose_that_is_typed_into_the_file_replaces_the_one_in_hand() {
    let (screen, project) = panorama(with_layer(""));
    let _window = watch(&screen, &project);
    after(&format!("{DRAG} key bracketleft"), &screen, &project);
    shows(&screen, GREEN);
    project.write("scene.json", with_layer(r#", "from": { "centerX": 0.7 }"#));
    shows(&screen, BLUE);
}

#[test]
fn a_pose_is_not_written_to_a_file_that_has_changed_meanwhile() {
    let (screen, project) = panorama(with_layer(""));
    let window = watch(&screen, &project);
    screen.xdotool(DRAG);
    let unfinished = with_layer(", \"fadeInMs\": ");
    project.write("scene.json", &unfinished);
    screen.xdotool("key bracketleft");
    window.wait_to_say("has changed meanwhile");
    assert_eq!(project.read("scene.json"), unfinished.as_bytes());
    assert_eq!(project.names_in(""), ["scene.json", "wide.png"]);
}

#[test]
fn undoing_never_loses_a_later_edit() {
    let (screen, project) = panorama(with_layer(""));
    let window = watch(&screen, &project);
    let edited = [after(&format!("{DRAG} key bracketleft"), &screen, &project), b"// mine".into()].concat();
    project.write("scene.json", &edited);
    screen.xdotool("key ctrl+z");
    window.wait_to_say("has changed meanwhile");
    assert_eq!(project.read("scene.json"), edited);
}
