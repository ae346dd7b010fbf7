//! What holds for any layers.

use super::{SIZE, cutscene, film, frame};
use fastrand::Rng;
use serde_json::{Value, json};

fn between(dice: &mut Rng, least: f64, most: f64) -> f64 {
    least + dice.f64() * (most - least)
}

fn one_of(dice: &mut Rng, choices: &[&str]) -> Value {
    json!(choices[dice.usize(..choices.len())])
}

fn random_key(dice: &mut Rng, at: u32) -> Value {
    json!({
        "atMs": at, "x": between(dice, 0.0, 160.0), "y": between(dice, 0.0, 90.0),
        "rotation": between(dice, -90.0, 90.0), "scale": between(dice, 0.3, 2.0), "opacity": between(dice, 0.5, 1.5),
        "easing": one_of(dice, &["Linear", "EaseOutBack", "EaseInOutElastic", "Hold"]),
    })
}

fn random_layer(dice: &mut Rng, depth: u32) -> Value {
    let mut layer = match dice.u32(..if depth < 2 { 5 } else { 4 }) {
        0 => json!({ "path": "dot.png", "tile": one_of(dice, &["x", "both"]) }),
        1 => json!({ "path": "dot.png", "width": 90, "height": 50 }),
        2 => json!({ "color": one_of(dice, &["#c04020", "#2060c080"]), "height": 40 }),
        3 => json!({ "particles": { "preset": "embers", "count": 20, "size": 6 } }),
        _ => json!({ "layers": random_layers(dice, depth + 1), "width": 120, "height": dice.u32(..2) * 70 }),
    };
    layer["place"] = json!({});
    layer["keys"] = json!([random_key(dice, 100), random_key(dice, 900)]);
    layer["blend"] = one_of(dice, &["normal", "normal", "add", "screen", "multiply"]);
    layer["fadeInMs"] = json!(dice.u32(1..700));
    layer["enter"] = json!({ "wipe": one_of(dice, &["left", "down", "iris"]) });
    layer
}

fn random_layers(dice: &mut Rng, depth: u32) -> Vec<Value> {
    (0..dice.u32(2..5)).map(|_| random_layer(dice, depth)).collect()
}

fn on_grey(mut layers: Vec<Value>) -> Vec<Value> {
    layers.insert(0, json!({ "color": "#607080" }));
    layers
}

#[test]
fn a_frame_is_the_same_whether_it_is_played_to_or_asked_for_alone() {
    for seed in 0..4 {
        let project = cutscene(on_grey(random_layers(&mut Rng::with_seed(seed), 0)).into(), json!({}));
        frame(&project, 600).assert_like(&film(&project, 5)[3], 0);
    }
}

#[test]
fn layers_on_an_opaque_ground_look_the_same_in_a_group() {
    for seed in 10..18 {
        let layers = on_grey(random_layers(&mut Rng::with_seed(seed), 0));
        let alone = film(&cutscene(layers.clone().into(), json!({})), 5);
        // A saturation that is not quite 1 has the group drawn through a texture.
        let grouped = film(&cutscene(json!([{ "layers": layers, "saturation": 1.0001 }]), json!({})), 5);
        for (alone, grouped) in alone.iter().zip(&grouped) {
            grouped.assert_like(alone, 3);
        }
    }
}

#[test]
fn numbers_at_the_ends_of_their_ranges_draw_without_a_fault() {
    let extremes = [-1e6, -1e-300, 0.0, 1e-300, 1e6];
    for seed in 0..6 {
        let mut dice = Rng::with_seed(seed);
        let mut layers = json!(random_layers(&mut dice, 1));
        for _ in 0..3 {
            for layer in layers.as_array_mut().unwrap() {
                for name in ["x", "scale", "scaleY", "rotation"] {
                    layer["keys"][dice.usize(..2)][name] = json!(extremes[dice.usize(..extremes.len())]);
                }
                layer["parallax"] = json!([-100, 0, 100][dice.usize(..3)]);
            }
            let camera = json!({ "zoom": if dice.bool() { 0.001 } else { 1000.0 } });
            let keys = [random_key(&mut dice, 0), random_key(&mut dice, 900)];
            let group = json!({ "layers": layers, "camera": camera, "keys": keys });
            layers = json!([random_layer(&mut dice, 1), group]);
        }
        let project = cutscene(layers, json!({}));
        assert_eq!(project.film("scene.json --fps 10", SIZE).len(), 10);
    }
}
