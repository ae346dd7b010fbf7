//! Past a limit the refusal states it, and needs little memory. Below the limits, large content plays.

use crate::confined::with_memory;
use crate::samples::script;
use crate::support::{Project, Running, Trace};
use serde_json::{Value, json};
use std::io::Write;

#[track_caller]
fn assert_refused(project: &Project, line: &str, limit: &str) {
    with_memory(project, 100, line).exits_with(1).says(&[limit]);
}

#[test]
fn a_text_file_of_any_kind_may_have_64_mb() {
    for huge in ["a.cues", "a.lua", "cast.json", "part.cues", "save.json"] {
        let project = Project::new();
        project.write("a.cues", script("*INCLUDE: part.cues")).write("part.cues", "Hello.");
        std::fs::File::create(project.path(huge)).unwrap().set_len(4 << 30).unwrap();
        assert_refused(&project, "trace a.cues --save save.json", "64 MB");
    }
}

#[test]
fn includes_that_double_at_each_level_count_as_one_large_file() {
    let project = Project::new();
    for level in 0..60 {
        project.write(&format!("{level}.cues"), format!("*INCLUDE: {}.cues\n", level + 1).repeat(2));
    }
    assert_refused(project.write("60.cues", "// the end"), "trace 0.cues", "64 MB");
}

#[test]
fn json_regions_and_expressions_may_be_nested_100_deep() {
    let regions = |depth| script(&("*IF: true\n".repeat(depth) + &"*END_IF\n".repeat(depth)));
    let brackets = |depth| script(&format!("*VAR: a = {}1{}", "(".repeat(depth), ")".repeat(depth)));
    let negations = |depth| script(&format!("*VAR: a = {}true", "!".repeat(depth)));
    let lists = |depth| format!(r#"{{ "id": "a", "notes": {}{} }}"#, "[".repeat(depth), "]".repeat(depth));
    let nestings: [&dyn Fn(usize) -> String; 4] = [&regions, &brackets, &negations, &lists];
    for nested in nestings {
        let project = Project::new();
        project.write("a.txt", nested(99)).trace("a.txt");
        for depth in [101, 20_000] {
            assert_refused(project.write("a.txt", nested(depth)), "trace a.txt", "100 deep");
        }
    }
}

#[test]
fn includes_and_runs_may_be_nested_100_deep() {
    let project = Project::new();
    for level in 0..150 {
        project.write(&format!("{level}.cues"), format!("*INCLUDE: {}.cues", level + 1));
    }
    project.write("150.cues", script("Hello.")).trace("50.cues");
    assert_refused(&project, "trace 0.cues", "100 deep");
    assert_refused(project.write("a.cues", script("*PLAY: only")), "trace a.cues", "100 deep");
}

#[test]
fn a_tree_may_be_nested_100_deep() {
    let (events, instances) = (json!({ "e": { "tree": "deep" } }), json!([{ "id": "i", "event": "e" }]));
    let project = Project::with(json!({ "events": events, "instances": instances }));
    let tree =
        |depth| format!("function deep() local t = wait(1) for _ = 1, {depth} do t = sequence(t) end return t end");
    project.write("scene.lua", tree(90)).trace("scene.json");
    assert_refused(project.write("scene.lua", tree(5000)), "trace scene.json", "100 deep");
}

#[test]
fn a_picture_is_judged_from_its_header() {
    let project = Project::with(json!({ "id": "a", "imageSegments": [{ "path": "a.jpg", "endMs": 1 }] }));
    let mut jpeg = project.plain("a.jpg", [0; 3]).read("a.jpg");
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    for sides in [[10_u16, 40_000], [12_000, 12_000]] {
        jpeg[frame + 5..frame + 9].copy_from_slice(sides.map(u16::to_be_bytes).as_flattened());
        let report = with_memory(project.write("a.jpg", &jpeg), 100, "check scene.json").exits_with(1).text();
        assert!(report.contains("32,768 a side and 128 megapixels"), "{report}");
    }
}

#[test]
fn a_time_may_be_24_hours_in_any_format() {
    let wait = json!({ "id": "w", "type": "wait", "parameters": { "duration": 86_401 } });
    let project = Project::with(json!({ "id": "a", "durationMs": 86_400_001 }));
    project.write("a.cues", script("*WAIT: 1e300"));
    project.json("graph.json", json!({ "nodes": [{ "id": "e", "type": "entry" }, wait] }));
    for file in ["scene.json", "a.cues", "graph.json"] {
        assert_refused(&project, &format!("trace {file}"), "24 hours");
    }
}

#[test]
fn a_size_may_be_16384_a_side() {
    with_memory(&Project::new(), 100, "render --size 16385x2 --at 0 -o a.png").exits_with(2).says(&["16,384"]);
}

#[test]
fn a_protocol_line_may_have_1_mb_and_the_next_is_still_obeyed() {
    let project = Project::new();
    let mut player = Running::start(&mut project.command("serve --offscreen --size 8x8"));
    let long = json!({ "command": "set", "name": "a", "value": "x".repeat(1 << 20) });
    writeln!(player.child.stdin.as_ref().unwrap(), "{long}\n{}", json!({ "request": 7, "command": "quit" })).unwrap();
    let said = player.finish().succeeds().text();
    assert!(said.contains("1 MB") && said.contains(r#""reply":7,"ok":true"#), "{said}");
}

#[track_caller]
fn large_trace(project: &Project, file: &str) -> Trace {
    Trace::parse(&with_memory(project, 400, &format!("trace {file} --confirm-after 1")).succeeds().stdout)
}

#[test]
fn a_script_of_100000_lines_plays_to_its_end() {
    let lines: String = (0..50_000).map(|index| format!("*KEEPER\nСтрока {index}\n")).collect();
    let trace = large_trace(Project::new().write("a.cues", script(&lines)), "a.cues");
    assert_eq!(trace.all("line").len(), 50_000);
}

#[test]
fn a_graph_of_thousands_of_actions_at_once_ends_each_on_time() {
    let wait = |ms: u32| json!({ "id": ms, "type": "wait", "parameters": { "duration": f64::from(ms) / 1000.0 } });
    let nodes: Value = (1..=5000).rev().map(wait).chain([json!({ "id": "e", "type": "entry" })]).collect();
    let connections: Value = (1..=5000).rev().map(|ms| json!({ "from_node": "e", "to_node": ms })).collect();
    let trace = large_trace(&Project::with(json!({ "nodes": nodes, "connections": connections })), "scene.json");
    assert_eq!(trace.times("action")[5000..], Vec::from_iter(1..=5000));
}

#[test]
fn a_file_with_a_great_many_mistakes_gets_hints_for_only_the_first() {
    let layer = |index| json!({ "path": format!("pucture{index}.png"), "endMs": 1 });
    let project = Project::with(json!({ "id": "a", "imageSegments": (0..150).map(layer).collect::<Value>() }));
    (0..150).for_each(|index| _ = project.write(&format!("picture{index}.png"), ""));
    let report = project.run("check scene.json --json").exits_with(1).text();
    assert_eq!((report.matches("cannot find").count(), report.matches("did you mean").count()), (150, 100));
}
