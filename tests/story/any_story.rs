//! Random story graphs.

use super::content::*;
use fastrand::Rng;
use serde_json::{Value, json};

pub fn condition(rng: &mut Rng) -> String {
    format!("{} % {} == {}", ["gold", "steps"][rng.usize(..2)], rng.u32(2..4), rng.u32(..2))
}

/// A node that leads only to later ones, so that every play ends.
fn any_node(rng: &mut Rng, id: &str, later: &[String]) -> Value {
    let next = [0; 3].map(|_| later[rng.usize(..later.len().min(3))].as_str());
    let gain = change(["gold", "steps"][rng.usize(..2)], "add", &rng.u32(1..5).to_string());
    match rng.u32(..6) {
        0 => say(id, next[0]),
        1 => set(id, next[0], &[gain]),
        2 => branch_on(id, &[&condition(rng)], &next[..2]),
        3 => roll(id, &[1, 2, 3], &next),
        _ => {
            let choices = json!([
                { "label": "a", "condition": condition(rng) },
                { "label": "b", "variableChanges": [gain] },
                { "label": "c" },
            ]);
            node(id, "dialogue", &next, json!({ "dialogueLines": [{ "text": "{gold} {steps}" }], "choices": choices }))
        }
    }
}

/// Each ending `eN-endM` comes after a line that names it.
pub fn any_story(rng: &mut Rng) -> Value {
    let episodes = [0, 1, 2].map(|part| {
        let ids: Vec<_> = (0..10).map(|index| format!("n{index}")).collect();
        let mut nodes: Vec<_> = (0..8).map(|index| any_node(rng, &ids[index], &ids[index + 1..])).collect();
        for id in &ids[8..] {
            let name = format!("e{part}-end-{id}");
            let onward = |next| json!({ "targetEpisodeId": format!("e{next}") });
            let links: Value = (part + 1..3).filter(|_| rng.u32(..4) > 0).map(onward).collect();
            nodes.extend([
                node(id, "dialogue", &[&name], json!({ "dialogueLines": [{ "text": name }] })),
                link(&name, links),
            ]);
        }
        episode(&format!("e{part}"), &nodes)
    });
    saga(&episodes)
}
