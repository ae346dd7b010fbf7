//! Schemas and shell completions.

use crate::support::Project;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// So far from any real key that the player lists all those that it knows.
const STRANGE: &str = "zzzzzzzzzzzz";

fn output(project: &Project, arguments: &[&str]) -> String {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_cutscene"))
        .args(arguments)
        .current_dir(project.path(""))
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn sample(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap())
        .unwrap()
}

/// Holds a value against a schema, and plants a strange key in each object that the schema has properties for.
fn validate<'a>(value: &mut Value, schema: &'a Value, root: &'a Value, planted: &mut Vec<&'a Value>) {
    let schema = schema["$ref"].as_str().map_or(schema, |path| root.pointer(&path[1..]).unwrap());
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    assert!(schema["type"].as_array().is_none_or(|kinds| kinds.contains(&json!(kind))), "{value} against {schema}");
    assert!(schema["enum"].as_array().is_none_or(|values| values.contains(value)), "{value} against {schema}");
    if let (Some(number), Some(least), Some(most)) =
        (value.as_f64(), schema["minimum"].as_f64(), schema["maximum"].as_f64())
    {
        assert!((least..=most).contains(&number), "{value} against {schema}");
    }
    value.as_array_mut().into_iter().flatten().for_each(|item| validate(item, &schema["items"], root, planted));
    let Some(members) = value.as_object_mut() else { return };
    assert!(
        schema["required"].as_array().into_iter().flatten().all(|key| members.contains_key(key.as_str().unwrap())),
        "{members:?}"
    );
    for (key, member) in members.iter_mut() {
        let inner = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        assert_ne!(inner, &json!(false), "the schema `{}` lacks `{key}`", schema["title"]);
        validate(member, inner, root, planted);
    }
    if schema["properties"].is_object() {
        members.insert(format!("{STRANGE}{}", planted.len()), json!(0));
        planted.push(schema);
    }
}

fn titles(schema: &Value) -> Vec<String> {
    let inner = schema.as_object().into_iter().flat_map(|members| members.values()).flat_map(titles);
    inner.chain(schema["title"].as_str().map(String::from)).collect()
}

/// The player's warning about each strange key tells which keys its reader knows there.
fn assert_in_step(format: &str, mut sample: Value) {
    let project = Project::new();
    let schema: Value = serde_json::from_str(&output(&project, &["schema", format])).unwrap();
    let mut planted = Vec::new();
    sample["theme"] = json!({ "align": "left" });
    validate(&mut sample, &schema, &schema, &mut planted);
    std::fs::write(project.path("sample.json"), format!("{sample:#}")).unwrap();
    let mut known = BTreeMap::<&str, (&Value, BTreeSet<String>)>::new();
    for line in output(&project, &["check", "--json", "sample.json"]).lines() {
        let problem: Value = serde_json::from_str(line).unwrap();
        let words: Vec<_> = problem["message"].as_str().unwrap().split('`').skip(1).step_by(2).collect();
        let Some(number) = words.first().and_then(|key| key.strip_prefix(STRANGE)) else { continue };
        let object = planted[number.parse::<usize>().unwrap()];
        known
            .entry(object["title"].as_str().unwrap())
            .or_insert((object, BTreeSet::new()))
            .1
            .extend(words[1..].iter().map(|key| key.to_string()));
    }
    assert_eq!(
        known.keys().map(|title| title.to_string()).collect::<BTreeSet<_>>(),
        titles(&schema).into_iter().collect(),
        "{format}"
    );
    for (title, (object, keys)) in known {
        let described =
            object["properties"].as_object().unwrap().keys().filter(|key| *key != "$schema").cloned().collect();
        assert_eq!(keys, described, "the reader's keys and the schema's, for a {title}");
    }
}

fn with_cast(path: &str) -> Value {
    let mut content = sample(path);
    content["cast"] = sample("assets/samples/stage/cast.json");
    content
}

#[test]
fn the_schema_of_cutscenes_and_dialogues_is_in_step_with_its_reader() {
    let mut content = sample("assets/demo/demo.json");
    content["dialogues"] = json!([{ "id": "talk", "nodes": [
        { "id": "a", "type": "Line", "text": "Да?", "next": "b" },
        { "id": "b", "type": "Choice", "choices": [{ "text": "Да", "next": "c" }] },
        { "id": "c", "type": "CutsceneStart", "cutsceneId": "demo" },
    ] }]);
    assert_in_step("cutscenes", content.clone());
    assert_in_step("dialogues", content);
}

#[test]
fn the_schema_of_stories_is_in_step_with_its_reader() {
    let mut story = with_cast("assets/samples/lighthouse.json");
    story["characters"][0]["animations"] = json!({});
    assert_in_step("story", story);
}

#[test]
fn the_schemas_of_scenes_are_in_step_with_their_readers() {
    assert_in_step("actions", with_cast("assets/samples/stage/meeting.json"));
    assert_in_step("arc", with_cast("assets/samples/stage/parcel.json"));
}

#[test]
fn a_new_project_and_the_casts_follow_their_schemas() {
    let project = Project::new();
    output(&project, &["new", "mine"]);
    let read =
        |name: &str| serde_json::from_slice::<Value>(&std::fs::read(project.path("mine").join(name)).unwrap()).unwrap();
    let mut content = read("cutscenes.json");
    let schema = read(content["$schema"].as_str().unwrap());
    assert_eq!(schema, serde_json::from_str::<Value>(&output(&project, &["schema", "cutscenes"])).unwrap());
    validate(&mut content, &schema, &schema, &mut Vec::new());
    let schema = serde_json::from_str(&output(&project, &["schema", "cast"])).unwrap();
    for path in ["assets/samples/cast.json", "assets/samples/stage/cast.json"] {
        validate(&mut sample(path), &schema, &schema, &mut Vec::new());
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let script = output(&Project::new(), &["completions", "bash"]);
    let complete = |words: &str, last: &str| {
        let ask = format!(
            "{script}\nCOMP_WORDS=(cutscene {words} {last}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _cutscene cutscene {last} x; echo \"${{COMPREPLY[@]}}\""
        );
        String::from_utf8(std::process::Command::new("bash").args(["-c", &ask]).output().unwrap().stdout).unwrap()
    };
    assert_eq!(complete("", "ren").trim(), "render");
    assert_eq!(complete("play", "--wat").trim(), "--watch");
}
