//! `graph` for action graphs and arcs.

use crate::content::*;
use crate::support::Project;
use serde_json::{Value, json};

const HOSTILE: &str = "<b>&\"\\";

/// Of each card of a DOT file, as written there.
pub fn labels(dot: &str) -> Vec<&str> {
    let cards = dot.lines().filter(|line| line.contains("fillcolor="));
    cards.map(|line| line.split_once("label=\"").unwrap().1.rsplit_once("\", color=").unwrap().0).collect()
}

/// The cards at the ends of each edge of one style.
pub fn edges(dot: &str, style: &str) -> Vec<(usize, usize)> {
    let card = |line: &str, nth| line.split_whitespace().nth(nth).unwrap()[1..].parse().unwrap();
    let edges = dot.lines().filter(|line| line.ends_with(&format!("style={style}];")));
    edges.map(|line| (card(line, 0), card(line, 2))).collect()
}

/// As DOT and as SVG.
fn drawn(content: Value) -> [String; 2] {
    let project = Project::with(content);
    ["out.dot", "out.svg"].map(|name| {
        project.run(&format!("graph scene.json -o {name}")).succeeds();
        String::from_utf8(project.read(name)).unwrap()
    })
}

fn story() -> Value {
    let instances = json!([
        { "id": "one", "event": "Act", "with": { "a": "ann" }, "terminates": ["two"] },
        { "id": "two", "event": "Act", "with": { "a": "bob" } },
        { "id": "three", "event": "Act", "with": { "a": "ann" } },
    ]);
    arc(json!({ "Act": { "roles": ["a"] } }), instances)
}

#[test]
fn a_graph_has_a_card_for_each_node_and_an_edge_for_each_connection() {
    let [dot, svg] = drawn(graph(&[walk("a", "ann", [1, 2]), say("b", "bob", "Hi", 1.0)], "in>a>out in>b>out"));
    assert_eq!(labels(&dot), ["in\\nentry", "out\\nexit", "a\\nmove\\nAnn to 1, 2", "b\\ndialogue\\nBob: Hi"]);
    assert_eq!(edges(&dot, "solid"), [(0, 2), (0, 3), (2, 1), (3, 1)]);
    assert!(svg.contains(">Ann to 1, 2<") && svg.contains(">Bob: Hi<"), "{svg}");
}

#[test]
fn an_arc_has_objects_on_top_a_row_for_each_beat_and_three_kinds_of_edge() {
    let [dot, svg] = drawn(story());
    assert!(dot.contains("{ rank=same; n0; n1; }\n  { rank=same; n2; n3; }\n  { rank=same; n4; }"), "{dot}");
    assert_eq!(edges(&dot, "dotted"), [(0, 2), (1, 3), (2, 4)]);
    assert_eq!((edges(&dot, "solid"), edges(&dot, "dashed")), (vec![(2, 4)], vec![(2, 3)]));
    for words in ["objects", "beat 1", "beat 2", "participation", "precedence", "termination"] {
        assert!(svg.contains(&format!(">{words}<")), "no {words} in {svg}");
    }
}

#[test]
fn a_bystander_from_the_cast_is_not_drawn_as_an_object_of_the_arc() {
    let mut content = story();
    content["cast"]["actors"]["bystander"] = json!({ "x": 1, "y": 1 });
    assert_eq!(labels(&drawn(content)[0]).len(), 5);
}

#[test]
fn hostile_names_stay_text_in_both_diagrams() {
    let nodes = graph(&[say(HOSTILE, HOSTILE, "\u{1}]]>", 1.0)], "in>out");
    let arc = json!({
        "arc": HOSTILE, "objects": [HOSTILE], "events": { HOSTILE: { "roles": [HOSTILE] } },
        "instances": [{ "id": HOSTILE, "event": HOSTILE }],
    });
    for [dot, svg] in [nodes, arc].map(drawn) {
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains("]]>"), "{svg}");
        assert!(!svg.contains('\u{1}') && dot.contains(r#"<b>&amp;\"\\"#) && !dot.contains(HOSTILE), "{dot}");
    }
}
