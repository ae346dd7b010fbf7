//! Short ways to write stories and scripts, and to read what became of them.

use crate::support::{Project, Trace};
use serde_json::{Value, json};

/// Branches with neither handles nor labels.
pub fn to(targets: &[&str]) -> Value {
    targets.iter().map(|target| json!({ "targetNodeId": target })).collect()
}

pub fn node(id: &str, kind: &str, targets: &[&str], mut fields: Value) -> Value {
    (fields["id"], fields["nodeType"]) = (id.into(), kind.into());
    if !targets.is_empty() {
        fields["branches"] = to(targets);
    }
    fields
}

/// A node that says its own id.
pub fn say(id: &str, next: &str) -> Value {
    node(id, "dialogue", &[next], json!({ "dialogueLines": [{ "text": id }] }))
}

pub fn end(id: &str) -> Value {
    node(id, "end", &[], json!({}))
}

/// Each choice is labelled with the node that it leads to.
pub fn ask(id: &str, targets: &[&str]) -> Value {
    let choices: Value = targets.iter().map(|target| json!({ "label": target })).collect();
    node(id, "dialogue", targets, json!({ "choices": choices }))
}

pub fn change(variable: &str, operation: &str, expression: &str) -> Value {
    json!({ "variableId": variable, "operation": operation, "expression": expression })
}

pub fn set(id: &str, next: &str, assignments: &[Value]) -> Value {
    node(id, "setVariable", &[next], json!({ "assignments": assignments }))
}

pub fn branch_on(id: &str, arms: &[&str], targets: &[&str]) -> Value {
    let arms: Value = arms.iter().map(|arm| json!({ "expression": arm })).collect();
    node(id, "condition", targets, json!({ "conditionArms": arms }))
}

pub fn roll(id: &str, weights: &[u32], targets: &[&str]) -> Value {
    let outputs: Value = weights.iter().map(|weight| json!({ "weight": weight })).collect();
    node(id, "random", targets, json!({ "randomOutputs": outputs }))
}

pub fn link(id: &str, links: Value) -> Value {
    node(id, "end", &[], json!({ "episodeLinks": links }))
}

/// Its start node leads to the first of `nodes`.
pub fn episode(id: &str, nodes: &[Value]) -> Value {
    let start = node("start", "start", &[nodes[0]["id"].as_str().unwrap()], json!({}));
    json!({ "id": id, "nodes": ([&[start], nodes].concat()) })
}

pub fn saga(episodes: &[Value]) -> Value {
    json!({
        "id": "saga",
        "variables": [
            { "id": "gold", "default": 0 },
            { "id": "flag", "default": false },
            { "id": "имя", "default": "Аня" },
            { "id": "steps", "scope": "episode", "default": 0 },
            { "id": "trust", "scope": "character", "default": 10 },
        ],
        "characters": [{ "id": "alice", "name": "Алиса" }, { "id": "bob" }],
        "episodes": episodes,
    })
}

/// One episode, in `scene.json`.
pub fn story(nodes: &[Value]) -> Project {
    Project::with(saga(&[episode("one", nodes)]))
}

/// In `scene.cues`. A ` | ` breaks the line.
pub fn script(text: &str) -> Project {
    let project = Project::new();
    rewrite(&project, text);
    project
}

pub fn rewrite(project: &Project, text: &str) {
    project.write("scene.cues", text.replace(" | ", "\n"));
}

/// A script of one cutscene, whose lines begin at line 2.
pub fn cutscene(text: &str) -> Project {
    script(&format!("*CUTSCENE: one | {text} | *END_CUTSCENE"))
}

/// A menu whose options each say their label with a `!`.
pub fn menu(labels: &[&str]) -> String {
    let choices: String = labels.iter().map(|label| format!("*CHOICE: {label} | {label}! | *END_CHOICE | ")).collect();
    format!("*ACTION_CHOICE | {choices}*END_ACTION_CHOICE")
}

pub fn texts(trace: &Trace) -> Vec<String> {
    trace.fields("line", "text").iter().map(|text| text.as_str().unwrap().into()).collect()
}

#[track_caller]
pub fn said(project: &Project, arguments: &str) -> Vec<String> {
    texts(&project.trace(arguments))
}

pub fn last_variables(trace: &Trace) -> &Value {
    &trace.0.last().unwrap()["variables"]
}

/// Each line of `check` that tells of an ending, and the options in it.
pub fn routes(project: &Project, file: &str) -> Vec<(String, String)> {
    let output = project.run(&format!("check {file}")).succeeds().text();
    let routes = output.lines().filter(|line| line.starts_with('`') && line.contains(" with "));
    routes.map(|line| (line.into(), line.find("--").map_or("", |start| &line[start..]).into())).collect()
}
