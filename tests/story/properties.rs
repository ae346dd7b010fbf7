//! What holds for any story or script, tried on generated ones. A failure prints its seed.

use crate::content::*;
use crate::support::{Project, Trace};
use fastrand::Rng;
use serde_json::{Value, json};

const SEEDS: u64 = 15;

fn condition(rng: &mut Rng) -> String {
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
fn any_story(rng: &mut Rng) -> Project {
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
    Project::with(saga(&episodes))
}

fn any_lines(rng: &mut Rng, depth: u32, part: u32) -> String {
    let line = |_| match rng.u32(..if depth == 0 { 3 } else { 7 }) {
        0 => format!("*ACTOR{}\n{{gold}} {{steps}}\n", rng.u32(..3)),
        1 => format!("*SET: {} += {}\n", ["gold", "steps"][rng.usize(..2)], rng.u32(1..5)),
        2 if depth == 0 && part < 2 && rng.bool() => format!("*GOTO: c{}\n", rng.u32(part + 1..3)),
        2 => "*LOVE: 1\n".into(),
        3 => format!("*IF: {}\n{}*ELSE\n*WAIT: 1\n*END_IF\n", condition(rng), any_lines(rng, depth - 1, part)),
        _ => {
            let [a, b] = [0; 2].map(|_| any_lines(rng, depth - 1, part));
            let last = if rng.u32(..4) == 0 { format!("c{part}\n*STOP") } else { "*BREAK".into() };
            let (asks, when) = (rng.u32(1..4), condition(rng));
            format!(
                "*ACTION_CHOICE: {asks}\n*CHOICE: a\n*WHEN: {when}\n{a}*END_CHOICE\n*CHOICE: b\n{b}*END_CHOICE\n\
                 *CHOICE: c\n{last}\n*END_CHOICE\n*END_ACTION_CHOICE\n"
            )
        }
    };
    (0..2).map(line).collect()
}

/// Each ending comes after a line that names its cutscene.
fn any_script(rng: &mut Rng) -> Project {
    let part = |part| format!("*CUTSCENE: c{part}\n{}c{part}\n*END_CUTSCENE\n", any_lines(rng, 2, part));
    script(&format!("*VAR: gold = 0\n*VAR: steps = 0\n{}", (0..3).map(part).collect::<String>()))
}

/// Hands over each generated file with each of its routes: the words of `check`, and the arguments that follow them.
fn for_each_route(mut holds: impl FnMut(&Project, &str, &str, &mut Rng)) {
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        for (project, file) in [(any_story(&mut rng), "scene.json"), (any_script(&mut rng), "scene.cues")] {
            let routes = routes(&project, file);
            assert!(!routes.is_empty(), "seed {seed}");
            for (words, options) in routes {
                println!("seed {seed}: {words}");
                holds(&project, &words, &format!("{file} {options}"), &mut rng);
            }
        }
    }
}

/// The events from one on, without their times and marks.
fn timeless(events: &[Value]) -> Vec<Value> {
    let mut events = events.to_vec();
    for event in &mut events {
        event.as_object_mut().unwrap().retain(|key, _| key != "t" && key != "skipped");
    }
    events
}

fn from_choice(trace: &Trace, nth: usize) -> &[Value] {
    let mut menus = (0..trace.0.len()).filter(|index| trace.0[*index]["event"] == "choices");
    &trace.0[menus.nth(nth).unwrap()..]
}

#[test]
fn each_route_that_check_prints_reaches_its_ending() {
    for_each_route(|project, words, arguments, _| {
        let last_line = said(project, arguments).pop().unwrap();
        assert!(words.contains(&format!("`{last_line}`")), "it ended with {last_line}");
    });
}

#[test]
fn a_saved_and_resumed_run_equals_an_unbroken_one() {
    let mut resumed_runs = 0;
    for_each_route(|project, _, arguments, rng| {
        let unbroken = project.trace(arguments);
        let Some(nth) = rng.choice(0..unbroken.all("choices").len()) else { return };
        let save = format!("--save {resumed_runs}.save");
        project.trace(&format!("{arguments} {save} --to {}", unbroken.times("choices")[nth] + 1));
        let rest: Vec<_> = unbroken.fields("chosen", "index")[nth..].iter().map(Value::to_string).collect();
        let file = arguments.split(' ').next().unwrap();
        let resumed = project.trace(&format!("{file} {save} --seed 999 --choose {}", rest.join(",")));
        assert_eq!(timeless(from_choice(&resumed, 0)), timeless(from_choice(&unbroken, nth)));
        resumed_runs += 1;
    });
    assert!(resumed_runs > SEEDS);
}

#[test]
fn a_skipped_run_tells_the_same_story_and_ends_in_the_state_of_a_watched_one() {
    let mut shortened = 0;
    for_each_route(|project, _, arguments, rng| {
        let watched = project.trace(arguments);
        let moment = rng.choice(watched.times("line")).unwrap();
        let skipped = project.trace(&format!("{arguments} --skip-at {}", moment + 1));
        assert_eq!(timeless(&skipped.0), timeless(&watched.0));
        shortened += u64::from(skipped.times("finished").last() < watched.times("finished").last());
    });
    assert!(shortened > SEEDS);
}
