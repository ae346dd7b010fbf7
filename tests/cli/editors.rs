//! Schemas and shell completions.

use crate::support::{Project, commented_json};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// So far from any real key that the player lists all those that it knows.
const STRANGE: &str = "zzzzzzzzzzzz";

/// What `cutscene schema` prints, with as much of a validator as these schemas need. Patterns are not tried.
struct Schema(Value);

/// An object in some content, and the titled schema that describes it.
struct Described<'a> {
    pointer: String,
    schema: &'a Value,
}

impl Schema {
    fn of(format: &str) -> Self {
        Self(serde_json::from_slice(&Project::new().run(&format!("schema {format}")).succeeds().stdout).unwrap())
    }

    /// A schema, and all those that it brings to bear on this value.
    fn applying<'a>(&'a self, schema: &'a Value, value: &Value) -> Vec<&'a Value> {
        let mut further: Vec<_> = items(&schema["allOf"]).collect();
        further.extend(schema["$ref"].as_str().map(|path| self.0.pointer(&path[1..]).unwrap()));
        if let Some(condition) = schema.get("if") {
            further.extend(schema.get(if self.fits(condition, value) { "then" } else { "else" }));
        }
        further.into_iter().flat_map(|further| self.applying(further, value)).chain([schema]).collect()
    }

    fn accepts(&self, content: &Value) -> bool {
        self.fits(&self.0, content)
    }

    fn fits(&self, schema: &Value, value: &Value) -> bool {
        self.applying(schema, value).into_iter().all(|schema| {
            let fits_one = schema.get("anyOf").is_none_or(|forms| items(forms).any(|form| self.fits(form, value)));
            let fits_within = children(schema, value).iter().all(|child| self.fits(child.schema, child.value));
            fits_one && fits_within && fits_outwardly(schema, value)
        })
    }

    fn objects<'a>(&'a self, schema: &'a Value, value: &Value, pointer: &str) -> Vec<Described<'a>> {
        let mut objects = Vec::new();
        for schema in self.applying(schema, value) {
            if value.is_object() && schema["title"].is_string() {
                objects.push(Described { pointer: pointer.into(), schema });
            }
            for child in children(schema, value) {
                objects.extend(self.objects(child.schema, child.value, &format!("{pointer}/{}", child.key)));
            }
        }
        objects
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// An item or a member of a value, and its schema.
struct Child<'s, 'v> {
    key: String,
    value: &'v Value,
    schema: &'s Value,
}

fn children<'s, 'v>(schema: &'s Value, value: &'v Value) -> Vec<Child<'s, 'v>> {
    let mut children = Vec::new();
    for (index, value) in items(value).enumerate() {
        children.push(Child { key: index.to_string(), value, schema: &schema["items"] });
    }
    for (key, value) in value.as_object().into_iter().flatten() {
        let schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        children.push(Child { key: key.clone(), value, schema });
    }
    children.retain(|child| !child.schema.is_null());
    children
}

/// Holds a value to the keywords that do not look inside its items and members.
fn fits_outwardly(schema: &Value, value: &Value) -> bool {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let has_key = |key: &Value| value.get(key.as_str().unwrap()).is_some();
    let bound = |keyword| value.as_f64().zip(schema[keyword].as_f64());

    *schema != false
        && schema["type"].as_array().is_none_or(|kinds| kinds.contains(&json!(kind)))
        && schema["enum"].as_array().is_none_or(|values| values.contains(value))
        && schema.get("const").is_none_or(|only| only == value)
        && (!value.is_object() || items(&schema["required"]).all(has_key))
        && (*value != json!([]) || schema["minItems"].is_null())
        && (*value != "" || schema["minLength"].is_null())
        && bound("minimum").is_none_or(|(number, least)| number >= least)
        && bound("exclusiveMinimum").is_none_or(|(number, below)| number > below)
        && bound("maximum").is_none_or(|(number, most)| number <= most)
}

fn titles(schema: &Value) -> BTreeSet<&str> {
    let members = schema.as_object().into_iter().flat_map(|members| members.values());
    members.chain(items(schema)).flat_map(titles).chain(schema["title"].as_str()).collect()
}

/// What `check` finds in content of a format.
fn findings(format: &str, content: &Value) -> Vec<Value> {
    let project = match format {
        "episode" => Project::with(json!({ "episodes": ["part.json"] })),
        "cast" => Project::with(json!({ "cast": "part.json", "nodes": [{ "id": "in", "type": "entry" }] })),
        _ => Project::with(content.clone()),
    };
    let output = project.json("part.json", content.clone()).run("check --json scene.json").text();
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Its errors, without what a schema cannot know: that the files, functions and entries named are not there.
fn errors(format: &str, content: &Value) -> Vec<Value> {
    let mut errors = findings(format, content);
    let is_elsewhere =
        |code: &Value| ["missing-asset", "missing-callback", "unknown-id"].map(Value::from).contains(code);
    errors.retain(|finding| finding["severity"] == "error" && !is_elsewhere(&finding["code"]));
    errors
}

/// Between them, the samples of a format have an object of each kind that its schema describes.
fn samples(format: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("editors.json")).unwrap();
    let with_cast = |mut content: Value| {
        content["cast"] = all["cast"].clone();
        content
    };
    let with_theme = |mut content: Value| {
        content["theme"] = json!({ "align": "left" });
        content
    };

    match format {
        "cutscenes" => vec![
            json!({ "cutscenes": [all["cutscene"]], "dialogues": [all["dialogue"]] }),
            with_theme(all["cutscene"].clone()),
        ],
        "story" => {
            let mut story = with_theme(with_cast(all["story"].clone()));
            story["episodes"] = json!([all["episode"]]);
            vec![story]
        }
        "actions" | "arc" => vec![with_theme(with_cast(all[format].clone()))],
        _ => vec![all[format].clone()],
    }
}

/// One object of a sample, to be changed and shown to the reader.
struct Probe<'a> {
    format: &'a str,
    sample: &'a Value,
    object: Described<'a>,
}

impl Probe<'_> {
    fn with(&self, key: &str, value: Value) -> Value {
        let mut content = self.sample.clone();
        content.pointer_mut(&self.object.pointer).unwrap()[key] = value;
        content
    }

    fn properties(&self) -> &serde_json::Map<String, Value> {
        self.object.schema["properties"].as_object().unwrap()
    }

    fn name(&self) -> String {
        format!("{} in `{}`", self.object.schema["title"], self.format)
    }
}

/// Calls `examine` for each kind of object in each schema.
fn for_each_kind_of_object(examine: impl Fn(&Schema, &Probe)) {
    assert_eq!(Schema::of("dialogues").0, Schema::of("cutscenes").0);
    for format in ["cutscenes", "story", "episode", "actions", "arc", "cast"] {
        let schema = Schema::of(format);
        let samples = samples(format);

        let mut probes = BTreeMap::new();
        for sample in &samples {
            assert!(schema.accepts(sample), "{format}");
            assert_eq!(errors(format, sample), Vec::<Value>::new(), "{format}");
            for object in schema.objects(&schema.0, sample, "") {
                probes.entry(object.schema["title"].as_str().unwrap()).or_insert(Probe { format, sample, object });
            }
        }

        assert_eq!(probes.keys().copied().collect::<BTreeSet<_>>(), titles(&schema.0), "the samples of {format}");
        for probe in probes.values() {
            examine(&schema, probe);
        }
    }
}

/// The player's warning about a strange key tells which keys its reader knows there.
#[test]
fn every_schema_has_the_keys_that_its_reader_knows() {
    for_each_kind_of_object(|schema, probe| {
        let content = probe.with(STRANGE, json!(0));
        assert!(!schema.accepts(&content), "{}", probe.name());

        let findings = findings(probe.format, &content);
        let mut messages = findings.iter().map(|finding| finding["message"].as_str().unwrap());
        let warning = messages.find(|message| message.contains(STRANGE)).unwrap_or_else(|| panic!("{}", probe.name()));
        let known: BTreeSet<_> = warning.split('`').skip(3).step_by(2).collect();
        let described = probe.properties().keys().map(String::as_str).filter(|key| *key != "$schema");
        assert_eq!(known, described.collect(), "{}", probe.name());
    });
}

#[test]
fn every_schema_requires_the_keys_that_its_reader_does() {
    for_each_kind_of_object(|schema, probe| {
        for key in probe.sample.pointer(&probe.object.pointer).unwrap().as_object().unwrap().keys() {
            let content = probe.with(key, Value::Null);
            let errors = errors(probe.format, &content);
            if schema.accepts(&content) {
                assert!(errors.iter().all(|error| error["code"] != "missing-key"), "{key} of {}", probe.name());
            } else {
                assert!(!errors.is_empty(), "{key} of {}", probe.name());
            }
        }
    });
}

/// Each end of a number's range, what lies just to either side of it, and a fraction. An open end is far away.
fn numbers_to_try(schema: &Value) -> Vec<f64> {
    let least = schema["minimum"].as_f64().or(schema["exclusiveMinimum"].as_f64());
    let most = schema["maximum"].as_f64();
    let step = |bound: f64| bound.abs().max(1.0) * 1e-9;

    let low = least.map_or(vec![-1e300], |least| vec![least - step(least), least, least + 0.25]);
    let high = most.map_or(vec![1e300], |most| vec![most, most + step(most)]);
    [low, high].concat()
}

#[test]
fn every_number_of_every_schema_has_the_bounds_of_its_reader() {
    let is_number = |schema: &Value| items(&schema["type"]).any(|kind| kind == "number" || kind == "integer");
    for_each_kind_of_object(|schema, probe| {
        for (key, property) in probe.properties() {
            let is_map = is_number(&property["additionalProperties"]);
            let number_schema = if is_map { &property["additionalProperties"] } else { property };
            if !is_number(number_schema) {
                continue;
            }

            for number in numbers_to_try(number_schema) {
                let content = probe.with(key, if is_map { json!({ key: number }) } else { json!(number) });
                let blames_key = |error: &Value| error["message"].as_str().unwrap().starts_with(&format!("`{key}` "));
                let is_read = !errors(probe.format, &content).iter().any(blames_key);
                assert_eq!(schema.accepts(&content), is_read, "{key} = {number} of {}", probe.name());
            }
        }
    });
}

#[test]
fn a_schema_accepts_each_form_that_plays_and_no_other() {
    let start = json!({ "id": "in", "nodeType": "start" });
    let with_node = |node: Value| json!({ "nodes": [start, node] });
    let signal = json!({ "eventType": "unlock", "params": ["any", "thing"] });
    let cases = [
        ("cutscenes", json!({ "$schema": "s.json", "id": "a", "script": null, "theme": { "textSize": 20 } }), true),
        ("cutscenes", json!([{ "id": "a" }, { "id": "b", "lines": [{ "text": "Dawn." }] }]), true),
        ("cutscenes", json!({ "lines": [] }), false),
        ("cutscenes", json!([{ "id": "" }]), false),
        ("cutscenes", json!([]), false),
        ("cutscenes", json!({}), false),
        ("cutscenes", json!(null), false),
        ("story", json!({ "episodes": [] }), false),
        ("story", json!({ "episodes": [{ "nodes": [start] }] }), false),
        ("episode", json!({ "$schema": "s.json", "nodes": [start] }), true),
        ("episode", with_node(json!({ "id": "a", "nodeType": "comment", "colour": "grey" })), true),
        ("episode", with_node(json!({ "id": "a", "nodeType": "event", "eventActions": [signal] })), true),
        ("actions", json!({ "nodes": [{ "id": "in", "type": "entry", "parameters": { "any": 1 } }] }), true),
        ("arc", json!({ "objects": [] }), false),
        ("cast", json!({ "actors": { "ann": null } }), false),
    ];
    for (format, content, plays) in cases {
        assert_eq!(errors(format, &content).is_empty(), plays, "the reader, of {content}");
        assert_eq!(Schema::of(format).accepts(&content), plays, "the schema, of {content}");
    }
    assert!(Schema::of("story").accepts(&json!({ "episodes": ["one.json", { "id": "two", "nodes": [start] }] })));
}

#[test]
fn a_new_project_and_the_samples_follow_their_schemas() {
    let project = Project::new();
    project.run("new mine").succeeds();
    let read = |path: std::path::PathBuf| commented_json(&std::fs::read_to_string(path).unwrap());

    let content = read(project.path("mine/cutscenes.json"));
    let schema = Schema(read(project.path("mine").join(content["$schema"].as_str().unwrap())));
    assert_eq!(schema.0, Schema::of("cutscenes").0);
    assert!(schema.accepts(&content));

    let samples = [
        ("cutscenes", "demo/demo.json"),
        ("cutscenes", "samples/homecoming.json"),
        ("story", "samples/lighthouse.json"),
        ("actions", "samples/stage/meeting.json"),
        ("arc", "samples/stage/parcel.json"),
        ("theme", "samples/episode/theme.json"),
        ("cast", "samples/cast.json"),
        ("cast", "samples/stage/cast.json"),
    ];
    for (format, path) in samples {
        let content = read([env!("CARGO_MANIFEST_DIR"), "assets", path].iter().collect());
        assert!(Schema::of(format).accepts(&content), "{path}");
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let script = Project::new().run("completions bash").succeeds().text();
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
