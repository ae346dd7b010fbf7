//! Short ways to write scenes, and to read what they did.

use crate::support::{Project, Trace};
use fastrand::Rng;
use serde_json::{Value, json};

/// Ann and Bob stand 400 apart, and walk 100 a second.
pub fn cast() -> Value {
    json!({ "actors": {
        "ann": { "name": "Ann", "x": 100, "y": 300, "speed": 100 },
        "bob": { "name": "Bob", "x": 500, "y": 300, "speed": 100 },
    } })
}

pub fn node(id: &str, kind: &str, parameters: Value) -> Value {
    json!({ "id": id, "type": kind, "position": { "x": 0, "y": 0 }, "parameters": parameters })
}

pub fn walk(id: &str, who: &str, [x, y]: [i32; 2]) -> Value {
    node(id, "move", json!({ "character": who, "target_x": x, "target_y": y }))
}

pub fn wait(id: &str, seconds: f64) -> Value {
    node(id, "wait", json!({ "duration": seconds }))
}

pub fn say(id: &str, who: &str, text: &str, seconds: f64) -> Value {
    node(id, "dialogue", json!({ "character": who, "text": text, "duration": seconds }))
}

/// With an entry `in` and an exit `out`. `paths` are like `in>a>out in>b`.
pub fn graph(nodes: &[Value], paths: &str) -> Value {
    let paths: Vec<Vec<_>> = paths.split_whitespace().map(|path| path.split('>').collect()).collect();
    let connection = |(nth, ends): (usize, &[&str])| {
        let id = format!("c{nth}");
        json!({ "id": id, "from_node": ends[0], "from_port": 0, "to_node": ends[1], "to_port": 0 })
    };
    let connections: Value = paths.iter().flat_map(|path| path.windows(2)).enumerate().map(connection).collect();
    let nodes = [&[node("in", "entry", json!({})), node("out", "exit", json!({}))], nodes].concat();
    json!({ "version": "1.0", "metadata": {}, "cast": cast(), "nodes": nodes, "connections": connections })
}

/// An arc of Ann and Bob, in which only Ann is awake.
pub fn arc(events: Value, instances: Value) -> Value {
    json!({
        "arc": "scene", "cast": cast(), "objects": ["ann", "bob"], "world": ["awake(ann)"],
        "events": events, "instances": instances,
    })
}

/// An arc of one instance, whose tree is a Lua expression in `ann` and `bob`, on line 2 of `scene.lua`.
pub fn tree(expression: &str) -> Project {
    let events = json!({ "Act": { "roles": ["a", "b"], "tree": "act" } });
    let project = Project::with(arc(events, json!([{ "id": "only", "event": "Act" }])));
    project.write("scene.lua", script(expression));
    project
}

pub fn script(expression: &str) -> String {
    format!("function act(ann, bob)\n  local tree = {expression}\n  return tree\nend\n")
}

/// Each like `1000 end move ann 200,300`.
pub fn actions(trace: &Trace) -> Vec<String> {
    let describe = |event: &Value| {
        let (word, number) = (|key| event[key].as_str().unwrap(), |key| event[key].as_f64().unwrap());
        let who = event.get("actor").map(|_| format!(" {} {:.0},{:.0}", word("actor"), number("x"), number("y")));
        format!("{} {} {}{}", event["t"], word("state"), word("kind"), who.unwrap_or_default())
    };
    trace.all("action").into_iter().map(describe).collect()
}

/// The instances of each beat.
pub fn beats(trace: &Trace) -> Vec<Vec<Value>> {
    trace.fields("beat", "instances").iter().map(|beat| beat.as_array().unwrap().clone()).collect()
}

pub fn length(trace: &Trace) -> u64 {
    *trace.times("finished").last().unwrap()
}

/// `check` finds this with a place, and its message holds `phrase`. Gives the finding.
#[track_caller]
pub fn finds(project: &Project, severity: &str, code: &str, phrase: &str) -> Value {
    let outcome = project.run("check scene.json --json").exits_with(i32::from(severity == "error"));
    let findings = Trace::parse(&outcome.stdout).0;
    let is_it = |it: &&Value| {
        it["severity"] == severity && it["code"] == code && it["message"].as_str().unwrap().contains(phrase)
    };
    let Some(found) = findings.iter().find(is_it) else { panic!("no {code} with `{phrase}` in {findings:#?}") };
    assert!(found["line"].as_u64() > Some(0), "{found}");
    found.clone()
}

#[track_caller]
pub fn refused(content: Value, code: &str, phrase: &str) {
    finds(&Project::with(content), "error", code, phrase);
}

/// A Lua expression in `ann` and `bob`.
pub fn random_tree(rng: &mut Rng, depth: u32) -> String {
    let [actor, other] = if rng.bool() { ["ann", "bob"] } else { ["bob", "ann"] };
    let word = rng.usize(if depth == 0 { 0..4 } else { 4..8 });
    let mut child = || random_tree(rng, depth - 1);
    match word {
        0 => format!("{actor}:go_to({}, {})", rng.u32(..1280), rng.u32(..720)),
        1 => format!("{actor}:go_to({other})"),
        2 => format!("{actor}:turn_to({other})"),
        3 => format!("{actor}:say('Hi', {})", rng.u32(1..3000)),
        4 => format!("loop({}, 2)", child()),
        _ => format!("{}({}, {})", ["sequence", "parallel", "race"][word - 5], child(), child()),
    }
}
