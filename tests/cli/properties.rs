//! What holds for any cutscene, tried on random ones. A failure names its seed.

use crate::support::{Project, Trace};
use fastrand::Rng;
use serde_json::{Value, json};

/// Its result depends on the order of the calls, and on the dice.
const SCRIPT: &str = "function mark(call)
  cutscene.set('log', (cutscene.get('log') or '') .. call.text .. math.random(99))
  cutscene.signal('marked', { text = call.text })
end";

/// Often 0 and often round, so that events fall together.
fn time(rng: &mut Rng) -> u32 {
    [0, rng.u32(1..5) * 500, rng.u32(1..3000)][rng.usize(..3)]
}

fn line(rng: &mut Rng, index: usize) -> Value {
    let (text, callback) = (format!("{index}{}", "я".repeat(rng.usize(..50))), ["", "mark"][rng.usize(..2)]);
    json!({ "text": text, "durationMs": time(rng), "waitForConfirm": rng.u8(..4) == 0, "luaCallback": callback })
}

fn cutscene(rng: &mut Rng) -> Value {
    let mut cutscene = json!({ "id": "random", "onFadeInCallback": "mark" });
    for key in ["durationMs", "fadeOutMs", "fadeInMs", "endFadeOutMs", "endFadeInMs"] {
        cutscene[key] = time(rng).into();
    }
    cutscene["imageSegments"] = json!([{ "path": "a.png", "endMs": 1 + 3 * time(rng) }]);
    cutscene["lines"] = (0..rng.usize(..6)).map(|index| line(rng, index)).collect();
    let sound = |_| json!({ "path": "a.ogg", "startMs": time(rng), "channel": (["music", "sound"][rng.usize(..2)]) });
    cutscene["audio"] = (0..2).map(sound).collect();
    cutscene
}

/// Gives `check` each cutscene with its trace.
fn for_random_cutscenes(check: impl Fn(&Project, &Trace, &mut Rng, u64)) {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let project = Project::with(cutscene(&mut rng));
        let watched = project.write("scene.lua", SCRIPT).trace("scene.json");
        check(&project, &watched, &mut rng, seed);
    }
}

fn some_moment(trace: &Trace, rng: &mut Rng) -> u64 {
    let of_an_event = trace.0[rng.usize(..trace.0.len())]["t"].as_u64().unwrap();
    if rng.bool() { of_an_event } else { rng.u64(..=trace.times("finished")[0]) }
}

#[test]
fn events_do_not_depend_on_the_step() {
    for_random_cutscenes(|project, watched, rng, seed| {
        let fps = [0.3, 7.0, 59.94, 1000.0][rng.usize(..4)];
        assert_eq!(project.trace(&format!("scene.json --fps {fps}")), *watched, "seed {seed}");
        let skipped = format!("scene.json --skip-at {}", some_moment(watched, rng));
        assert_eq!(project.trace(&format!("{skipped} --fps {fps}")), project.trace(&skipped), "seed {seed}");
    });
}

#[test]
fn a_skip_ends_in_the_state_that_watching_does() {
    for_random_cutscenes(|project, watched, rng, seed| {
        let skipped = project.trace(&format!("scene.json --skip-at {}", some_moment(watched, rng)));
        for (event, field) in
            [("finished", "variables"), ("line", "text"), ("signal", "params"), ("fade_in_complete", "id")]
        {
            assert_eq!(skipped.fields(event, field), watched.fields(event, field), "seed {seed}");
        }
        assert!(skipped.times("finished") <= watched.times("finished"), "seed {seed}");
    });
}

#[test]
fn time_runs_forward_from_one_start_to_one_finish() {
    for_random_cutscenes(|_, watched, _, seed| {
        assert!(watched.0.is_sorted_by_key(|event| event["t"].as_u64()), "seed {seed}");
        assert_eq!(watched.0.first(), Some(watched.only("started")), "seed {seed}");
        assert_eq!(watched.0.last(), Some(watched.only("finished")), "seed {seed}");
    });
}

#[test]
fn two_ranges_that_meet_make_up_the_whole_run() {
    for_random_cutscenes(|project, watched, rng, seed| {
        let cut = some_moment(watched, rng);
        let halves = ["--to", "--from"].map(|side| project.trace(&format!("scene.json {side} {cut}")).0);
        assert_eq!(halves.concat(), watched.0, "seed {seed}");
    });
}
