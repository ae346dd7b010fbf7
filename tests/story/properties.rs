//! What holds for any story or script, tried on generated ones. A failure prints its seed.

use crate::any_story::{any_story, condition};
use crate::content::*;
use crate::support::{Project, Trace};
use fastrand::Rng;
use serde_json::Value;

const SEEDS: u64 = 15;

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
        for (project, file) in
            [(Project::with(any_story(&mut rng)), "scene.json"), (any_script(&mut rng), "scene.cues")]
        {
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
