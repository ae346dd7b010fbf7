//! What checking a long story and solving a large arc cost.

use crate::large_arc::large_arc;
use crate::measure::{DEMO, bench_figure, cutscene, median, run_time, write_json};
use serde_json::{Value, json};
use std::path::Path;

/// Every fifth node is a choice between two ways, which an assignment and a condition join again.
fn story_node(index: usize, last: usize) -> Value {
    let text = format!("Это реплика номер {index}, и она не очень длинная.");
    let lines = json!([{ "speaker": "Айгуль", "text": text }]);
    let choices = json!([{ "label": "Да" }, { "label": "Нет" }]);
    let toggle = json!([{ "variableId": "lit", "operation": "toggle" }]);

    let (mut node, ways) = match index % 5 {
        _ if index == last => (json!({ "nodeType": "end" }), 0),
        0 => (json!({ "nodeType": if index == 0 { "start" } else { "event" } }), 1),
        1 => (json!({ "nodeType": "dialogue", "dialogueLines": lines, "choices": choices }), 2),
        2 => (json!({ "nodeType": "setVariable", "assignments": toggle }), 1),
        3 => (json!({ "nodeType": "condition", "conditionArms": [{ "expression": "lit" }] }), 2),
        _ => (json!({ "nodeType": "dialogue", "dialogueLines": lines }), 1),
    };
    node["id"] = format!("n{index}").into();
    node["branches"] = (1..=ways).map(|step| json!({ "targetNodeId": format!("n{}", index + step) })).collect();
    node
}

pub fn story(folder: &Path) {
    let [small, large] = [5000, 50_000].map(|count| {
        let nodes: Vec<_> = (0..=count).map(|index| story_node(index, count)).collect();
        let variables = json!([{ "id": "lit", "default": false }]);
        let story = json!({ "variables": variables, "episodes": [{ "id": "one", "nodes": nodes }] });
        write_json(&folder.join("story.json"), &story);
        run_time(folder, "check --strict story.json")
    });
    println!("  5,000 nodes {small:.0} ms; 50,000 nodes {large:.0} ms: {:.1} times", large / small);
}

pub fn arc(folder: &Path) {
    let mut times = Vec::new();
    for seed in 0..10 {
        write_json(&folder.join("arc.json"), &large_arc(seed));
        times.push(run_time(folder, "trace --complete arc.json"));
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("  ten arcs filled and mended: median {:.0} ms, slowest {slowest:.0} ms", median(times));

    let first_frame = bench_figure(cutscene(folder, "bench --json --to 1").arg(DEMO), "first_frame_ms", 5);
    println!("  the demo's first frame {first_frame:.0} ms");
}
