//! The words that trees are written in.

use crate::content::*;
use crate::support::Trace;
use serde_json::json;

const FAIL: &str = "holds('awake(bob)')";

fn played(expression: &str) -> Trace {
    tree(&expression.replace("FAIL", FAIL)).trace("scene.json")
}

/// How long it took, how many actions it stopped, and whether it succeeded.
fn outcome(expression: &str) -> (u64, usize, bool) {
    let trace = played(expression);
    let stopped = trace.fields("action", "state").iter().filter(|state| *state == "stopped").count();
    (length(&trace), stopped, trace.all("warning").is_empty())
}

#[test]
fn a_sequence_goes_on_until_a_failure_and_a_selector_until_a_success() {
    assert_eq!(outcome("sequence(wait(100), holds('awake( ann )'), holds('!awake(bob)'), wait(20))"), (120, 0, true));
    assert_eq!(outcome("sequence(wait(100), FAIL, wait(20))"), (100, 0, false));
    assert_eq!(outcome("selector(sequence(wait(100), FAIL), wait(20), wait(3))"), (120, 0, true));
    assert_eq!(outcome("selector(FAIL, FAIL)"), (0, 0, false));
}

#[test]
fn a_parallel_waits_for_all_unless_one_fails() {
    assert_eq!(outcome("parallel(wait(100), wait(300))"), (300, 0, true));
    assert_eq!(outcome("parallel(wait(300), sequence(wait(100), FAIL))"), (100, 1, false));
}

#[test]
fn a_race_ends_as_its_first_child_to_end_does() {
    assert_eq!(outcome("race(loop(wait(30)), wait(100))"), (100, 1, true));
    assert_eq!(outcome("race(wait(300), sequence(wait(100), FAIL))"), (100, 1, false));
    assert!(actions(&played("race(ann:go_to(900, 300), wait(500))")).contains(&"500 stopped move ann 150,300".into()));
}

#[test]
fn a_loop_repeats_so_many_times_or_until_a_failure() {
    assert_eq!(outcome("loop(wait(100), 3)"), (300, 0, true));
    assert_eq!(outcome("loop(wait(100), 0)"), (0, 0, true));
    assert_eq!(outcome("loop(sequence(wait(100), FAIL))"), (100, 0, false));
    assert_eq!(outcome("race(loop(ann:icon('x')), loop(wait(0)), wait(100))"), (100, 0, true));
}

#[test]
fn going_to_an_actor_stops_short_of_where_they_stood() {
    let trace = played("sequence(parallel(ann:go_to(bob), bob:go_to(500, 340)), ann:go_to(470, 300), ann:go_to(bob))");
    assert!(actions(&trace).contains(&"3400 end move ann 440,300".into()));
    assert_eq!(actions(&trace).last().unwrap(), "3700 end move ann 470,300");
}

#[test]
fn turns_gestures_and_lines_take_their_own_time_unless_given_one() {
    let long = "ann:say(('x'):rep(34))";
    let cases = [("bob:turn_to(ann)", 1571), ("ann:gesture('x')", 1000), ("ann:gesture('x', 250)", 250)];
    for (expression, ms) in cases.into_iter().chain([("ann:say('Hi')", 1500), (long, 2000), ("ann:say('Hi', 90)", 90)])
    {
        assert_eq!(outcome(expression), (ms, 0, true), "{expression}");
    }
    assert_eq!(played("ann:say(bob.id)").fields("line", "text"), ["bob"]);
}

#[test]
fn using_someone_tells_the_game_and_then_gestures() {
    let trace = played("ann:use(bob, 'poke')");
    assert_eq!(trace.outline()[2..], ["0 signal", "0 action", "1000 action", "1000 finished"]);
    assert_eq!(trace.only("signal")["name"], "affordance");
    assert_eq!(trace.only("signal")["params"], json!({ "actor": "ann", "target": "bob", "name": "poke" }));
}

#[test]
fn a_misused_word_is_blamed_on_its_line_of_the_script() {
    for (expression, phrase) in [
        ("sequence(wait(1), nil)", "argument 2 of sequence"),
        ("wait(-1)", "milliseconds"),
        ("loop(wait(1), 1.5)", "whole numbers"),
        ("holds(true)", "takes a fact"),
        ("ann.say('Hi')", "with a colon"),
        ("ann:go_to(0/0, 1)", "x and y"),
        ("ann:turn_to('bob')", "another actor"),
        ("ann:use(bob)", "and a name"),
        ("ann:icon(1)", "or nil"),
        ("ann:fly()", "fly"),
        ("(function() while true do end end)()", "50 million"),
    ] {
        let found = finds(&tree(expression), "error", "lua", phrase);
        assert!(found["file"].as_str().unwrap().ends_with("scene.lua") && found["line"] == 2, "{found}");
    }
}

#[test]
fn a_tree_that_cannot_be_built_is_an_error() {
    finds(&tree("nil"), "error", "lua", "returns no tree");
    finds(&tree("holds('awake(bbo)')"), "error", "unknown-id", "`bbo`");
    finds(&tree("holds('awake(')"), "error", "bad-value", "is no fact");
    finds(&tree("sequence(); tree[1] = tree"), "error", "lua", "100 deep");
    finds(&tree("wait(1); for _ = 1, 30 do tree = parallel(tree, tree) end"), "error", "lua", "100,000 nodes");
    finds(tree("nil").write("scene.lua", "function atc() end"), "error", "lua", "`act`");
    let project = tree("nil");
    std::fs::remove_file(project.path("scene.lua")).unwrap();
    finds(&project, "error", "missing-asset", "needs a Lua script");
}

#[test]
fn a_tree_that_never_ends_is_an_error() {
    for expression in ["loop(wait(1))", "parallel(wait(1), loop(wait(1)))", "selector(FAIL, loop(ann:icon()))"] {
        finds(&tree(&expression.replace("FAIL", FAIL)), "error", "endless-loop", "`only`");
    }
    tree("loop(ann:icon(), 1e15)").run("trace scene.json").exits_with(1).says(&["200,000 nodes", "scene.json:"]);
}
