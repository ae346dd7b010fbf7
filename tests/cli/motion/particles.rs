//! Weather.

use super::{centre, cutscene, layers, light};
use crate::support::{BLACK, Frame, Project};
use serde_json::{Value, json};

const LARGE: [u32; 2] = [640, 360];

fn weather(particles: Value) -> Project {
    layers(json!([{ "particles": particles }]))
}

fn frame(project: &Project, flags: &str) -> Frame {
    project.frame(&format!("scene.json --size 640x360 {flags}"))
}

/// Whether each of nine parts of the frame has something in it.
fn is_spread_out(frame: &Frame) -> bool {
    let lit = frame.0.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 != BLACK);
    lit.map(|(x, y, _)| [x * 3 / LARGE[0], y * 3 / LARGE[1]]).collect::<std::collections::HashSet<_>>().len() == 9
}

#[test]
fn each_preset_is_spread_out_from_its_start_and_depends_only_on_the_time_and_the_seed() {
    for preset in ["snow", "rain", "dust", "embers"] {
        let project = weather(json!({ "preset": preset }));
        let played = project.film("scene.json --fps 4 --seed 7", LARGE);
        assert!(played.iter().all(is_spread_out), "{preset}");
        assert!(played[0] != played[1], "{preset}");
        assert!(frame(&project, "--at 750 --seed 7") == played[3], "{preset}");
        assert!(frame(&project, "--at 750 --seed 8") != played[3], "{preset}");
    }
}

#[test]
fn count_and_size_vary_how_much_there_is() {
    let usual = light(&frame(&weather(json!({ "preset": "snow" })), "--at 0"));
    let ratio = |particles| light(&frame(&weather(particles), "--at 0")) / usual;
    assert!((1.7..2.3).contains(&ratio(json!({ "preset": "snow", "count": 720 }))));
    assert!((3.3..4.3).contains(&ratio(json!({ "preset": "snow", "size": 2 }))));
    assert_eq!(ratio(json!({ "preset": "snow", "count": 0 })), 0.0);
}

#[test]
fn speed_and_angle_vary_the_way_of_a_picture() {
    let way = |speed: f64, angle: f64| {
        let rain =
            json!({ "preset": "rain", "count": 1, "path": "dot.png", "size": 0.3, "speed": speed, "angle": angle });
        let film = weather(rain).film("scene.json --fps 2", LARGE);
        let [first, last] = [centre(&film[0]), centre(&film[1])];
        [last[0] - first[0], last[1] - first[1]]
    };

    let [across, down] = way(0.02, 0.0);
    assert!(across.abs() < 0.1 && down > 2.0, "{across}, {down}");
    let [turned_across, turned_down] = way(0.04, 90.0);
    assert!((turned_across + 2.0 * down).abs() < 0.2 && turned_down.abs() < 0.1, "{turned_across}, {turned_down}");
}

#[test]
fn no_camera_finds_the_fields_edge_unless_it_has_a_size() {
    let snow = json!({ "particles": { "preset": "snow" } });
    let far_away = cutscene(json!([snow]), json!({ "camera": { "x": 5000, "zoom": 0.2 } }));
    assert_eq!(frame(&far_away, "--at 0").bounds(|pixel| pixel != BLACK), Some([0..640, 0..360]));

    let in_a_box = layers(json!([{ "particles": { "preset": "snow", "count": 3000 }, "width": 40, "height": 30 }]));
    assert_eq!(frame(&in_a_box, "--at 0").bounds(|pixel| pixel != BLACK), Some([240..400, 120..240]));
}

#[test]
fn a_half_clear_field_does_not_flicker_as_its_box_moves_between_pixels() {
    let particles = json!({ "preset": "snow", "path": "dot.png", "count": 400, "size": 3 });
    let keys = json!([{ "atMs": 0, "x": 80 }, { "atMs": 1000, "x": 82 }]);
    let project = layers(json!([{ "particles": particles, "opacity": 0.5, "width": 60, "height": 40, "keys": keys }]));
    for frame in super::film(&project, 4) {
        assert_eq!(frame.count(|[red, _, _]| red > 130), 0);
    }
}

#[test]
fn two_fields_that_are_alike_do_not_coincide() {
    let snow = json!({ "particles": { "preset": "snow" } });
    let lit = |layers_list| frame(&layers(layers_list), "--at 0").count(|pixel| pixel != BLACK) as f64;
    assert!(lit(json!([snow, snow])) / lit(json!([snow])) > 1.7);
}
