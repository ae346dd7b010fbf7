//! Random games: a cue script that plays a story, a dialogue, a layered cutscene, an action graph and an arc.

use crate::stage;
use crate::story::any_story::{any_story, condition};
use crate::support::Project;
use fastrand::Rng;
use serde_json::{Value, json};

pub const IDS: [&str; 6] = ["main", "saga", "talk", "film", "meeting", "scene"];

/// Each call changes a global, an upvalue, a table and the dice, and shows them all.
const CALLBACK: &str = "
local calls = 0
seen = { times = {} }
function count(call)
  calls = calls + 1
  total = (total or 0) + math.random(100)
  table.insert(seen.times, call.time)
  cutscene.signal('counted', { calls = calls, total = total, times = seen.times })
  if calls % 3 == 0 then cutscene.effect('shake', 900) end
  if calls % 4 == 0 then cutscene.play_ambience('b.wav') end
end
";

pub fn any_game(rng: &mut Rng) -> Project {
    let project = Project::new();
    for (name, shade) in [("a.png", 60), ("b.png", 200)] {
        project.picture(name, [32, 18], |x, y| [8 * x as u8, 14 * y as u8, shade, 255]);
    }
    for name in ["a.wav", "b.wav"] {
        write_silence(&project, name, rng.u32(200..3000));
    }

    let theme =
        json!({ "typeSpeed": ([0, 12, 40][rng.usize(..3)]), "layout": (["subtitle", "panel"][rng.usize(..2)]) });
    let events = json!({ "Act": { "roles": ["a", "b"], "tree": "act" } });
    let beats = json!([{ "id": "first", "event": "Act" }, { "id": "second", "event": "Act", "after": ["first"] }]);
    project.json("theme.json", json!({ "theme": theme }));
    project.write("main.cues", any_script(rng)).write("main.lua", CALLBACK);
    project.json("saga.json", any_story(rng));
    project.json("talk.json", any_dialogue(rng));
    project.json("film.json", any_film(rng)).write("film.lua", CALLBACK);
    project.json("meeting.json", any_graph(rng));
    project.json("scene.json", stage::arc(events, beats));
    project.write("scene.lua", stage::script(&stage::random_tree(rng, 3)));
    project
}

fn write_silence(project: &Project, name: &str, ms: u32) {
    let mono =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = hound::WavWriter::create(project.path(name), mono).unwrap();
    for _ in 0..8 * ms {
        file.write_sample(0_i16).unwrap();
    }
}

fn one_of(rng: &mut Rng, words: &[&'static str]) -> &'static str {
    words[rng.usize(..words.len())]
}

fn any_text(rng: &mut Rng) -> String {
    let words = one_of(rng, &["Да.", "Нет, <pause=300><i>не</i> сейчас.", "Золота {gold}, шагов {steps}."]);
    format!("{} {}", rng.u32(..1000), words.repeat(if rng.u32(..9) == 0 { 30 } else { 1 }))
}

fn any_script(rng: &mut Rng) -> String {
    let part = |part| format!("*CUTSCENE: part{part}\n{}*END_CUTSCENE\n", any_cues(rng, 2, 7));
    format!("*VAR: gold = 0\n*VAR: steps = 0\n{}", (0..3).map(part).collect::<String>())
}

fn any_cues(rng: &mut Rng, depth: u32, count: usize) -> String {
    (0..count).map(|_| any_cue(rng, depth) + "\n").collect()
}

fn any_cue(rng: &mut Rng, depth: u32) -> String {
    let seconds = f64::from(rng.u32(1..20)) / 10.0;
    match rng.u32(..if depth == 0 { 14 } else { 17 }) {
        0..3 => format!("*ACTOR{}, {}\n{}", rng.u32(..3), rng.u32(1..6), any_text(rng)),
        3 => format!("*ACTOR{}, leave", rng.u32(..3)),
        4 => format!("*SET: {} += {}", one_of(rng, &["gold", "steps"]), rng.u32(1..5)),
        5 => format!("*BG: {}", one_of(rng, &["a.png", "b.png", "none"])),
        6 => format!("*TRANSITION: {}, {seconds}", one_of(rng, &["fade", "dissolve", "iris", "a.png"])),
        7 => format!("*{}: {}", one_of(rng, &["BGM", "AMBIENCE", "SOUND", "VOICE"]), one_of(rng, &["a.wav", "b.wav"])),
        8 => format!("*EFFECT: {}, {seconds}", one_of(rng, &["flash", "shake", "fade_black"])),
        9 => format!("*WAIT: {seconds}"),
        10 => format!("*TITLE: Глава {}", rng.u32(..9)),
        11 => "*CALL: count".into(),
        12 | 13 => format!("*PLAY: {}", one_of(rng, &IDS[1..])),
        14 => format!("*IF: {}\n{}*END_IF", condition(rng), any_cues(rng, depth - 1, 2)),
        _ => {
            let option = |label| format!("*CHOICE: {label}\n{}*END_CHOICE\n", any_cues(rng, depth - 1, 2));
            let options = ["Один", "Два", "Три"].map(option).concat();
            format!("*ACTION_CHOICE: {}\n{options}*END_ACTION_CHOICE", rng.u32(1..3))
        }
    }
}

fn any_dialogue(rng: &mut Rng) -> Value {
    let nodes = json!([
        { "id": "ask", "type": "Line", "speaker": "Страж", "text": any_text(rng), "next": "menu" },
        { "id": "menu", "type": "Choice", "choices": [
            { "text": "Кино", "next": "film" }, { "text": "Снова", "next": "ask" }, { "text": "Уйти" },
        ] },
        { "id": "film", "type": "CutsceneStart", "cutsceneId": "film", "next": "bye" },
        { "id": "bye", "type": "Line", "text": any_text(rng) },
    ]);
    json!({ "dialogues": [{ "id": "talk", "nodes": nodes }] })
}

fn any_film(rng: &mut Rng) -> Value {
    let any_line = |_| match rng.u32(..4) {
        0 => json!({ "text": any_text(rng), "waitForConfirm": true }),
        1 => json!({ "text": any_text(rng), "voice": "a.wav" }),
        2 => json!({ "text": any_text(rng) }),
        _ => json!({ "text": any_text(rng), "durationMs": rng.u32(1..2000), "luaCallback": "count" }),
    };
    let lines: Value = (0..4).map(any_line).collect();

    let mut ms = |most: u32| rng.u32(..most);
    json!({
        "id": "film", "onFadeInCallback": "count", "lines": lines,
        "fadeOutMs": ms(900), "fadeInMs": ms(900), "endFadeOutMs": ms(900), "endFadeInMs": ms(900),
        "imageSegments": [
            { "path": "a.png", "endMs": 1 + ms(9000), "to": { "scale": 2 } },
            { "particles": { "preset": "snow", "count": 30 }, "startMs": ms(2000), "endMs": 2001 + ms(5000) },
        ],
        "audio": [
            { "path": "a.wav", "channel": "music", "startMs": ms(3000), "fadeOutMs": ms(900) },
            { "path": "b.wav", "loop": true, "startMs": ms(3000), "endMs": 3001 + ms(3000) },
        ],
        "events": [
            { "atMs": ms(5000), "effect": "flash", "durationMs": 1 + ms(2000) },
            { "atMs": ms(5000), "luaCallback": "count" },
            { "atMs": ms(5000), "signal": "thunder" },
        ],
    })
}

/// Two branches of three actions, which join before a last one.
fn any_graph(rng: &mut Rng) -> Value {
    let any_action = |id| {
        let who = one_of(rng, &["ann", "bob"]);
        let seconds = f64::from(rng.u32(..20)) / 10.0;
        match rng.u32(..6) {
            0 | 1 => stage::walk(id, who, [rng.i32(0..600), rng.i32(200..400)]),
            2 => stage::wait(id, seconds),
            3 => stage::say(id, who, &any_text(rng), if rng.bool() { seconds } else { 0.0 }),
            4 => stage::node(id, "turn", json!({ "character": "ann", "target": "bob" })),
            _ => stage::node(id, "camera", json!({ "character": who, "zoom": 2, "duration": seconds })),
        }
    };
    stage::graph(&["a", "b", "c", "d", "e", "f", "g"].map(any_action), "in>a>b>c>g>out in>d>e>f>g")
}

/// `SEEDS=500` in the environment searches further.
pub fn seed_count(usual: u64) -> u64 {
    std::env::var("SEEDS").map_or(usual, |count| count.parse().unwrap())
}
