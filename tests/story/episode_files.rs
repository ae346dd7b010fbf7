//! Episodes in files of their own, and the variables that episodes declare.

use crate::content::*;
use crate::support::{BLUE, GREEN, Project, RED, Screen, is_near};
use serde_json::{Value, json};

fn story_of(episodes: Value) -> Project {
    Project::with(json!({ "id": "saga", "episodes": episodes }))
}

/// An episode that does `steps`, of which the last leads to `out`, and then goes on to `next`.
fn leading_to(id: &str, steps: &[Value], next: &str) -> Value {
    episode(id, &[steps, &[link("out", json!([{ "targetEpisodeId": next }]))]].concat())
}

fn declaring(mut episode: Value, variables: Value) -> Value {
    episode["variables"] = variables;
    episode
}

fn show(image: &str, next: &str) -> Value {
    let action = json!({ "eventType": "show_image", "params": { "image": image } });
    node("show", "event", &[next], json!({ "eventActions": [action] }))
}

/// Three episodes: in a file, in place, and in a file that has no id.
fn journey() -> Project {
    let shared = json!([{ "id": "gold", "default": 1 }, { "id": "tries", "scope": "episode", "default": 3 }]);
    let earn = set("earn", "out", &[change("gold", "add", "4"), change("tries", "subtract", "1")]);
    let middle = declaring(leading_to("middle", &[say("{mood}", "out")], "last"), json!([{ "id": "mood" }]));
    let mut last = episode("", &[ask("menu", &["{gold} {tries}"]), say("{gold} {tries}", "z"), end("z")]);
    last.as_object_mut().unwrap().remove("id");

    let project = story_of(json!(["parts\\One.json", middle, "parts/last.episode.json"]));
    project.json("parts/one.json", declaring(leading_to("first", &[earn], "middle"), shared.clone()));
    project.json("parts/last.episode.json", declaring(last, shared));
    project
}

#[test]
fn episodes_in_files_and_in_place_make_one_story_with_all_their_variables() {
    let project = journey();
    for content in ["scene.json", ".", "scene.json --root parts"] {
        let trace = project.trace(content);
        assert_eq!(trace.fields("episode", "id"), ["first", "middle", "last"]);
        assert_eq!(texts(&trace), ["0", "5 3"]);
    }
    assert_eq!(said(&project, "scene.json --episode last"), ["1 3"]);

    project.run("graph scene.json --episode last -o last.dot").succeeds();
    assert!(String::from_utf8(project.read("last.dot")).unwrap().contains("menu"));
    assert_eq!(routes(&project, ".").len(), 1);
}

#[test]
fn a_save_resumes_in_an_episodes_file() {
    let project = journey();
    project.trace("scene.json --save save.json");
    let trace = project.trace("scene.json --save save.json");
    assert_eq!(trace.fields("episode", "id"), ["last"]);
    assert_eq!(texts(&trace), ["5 3"]);
}

#[test]
fn declarations_that_disagree_are_an_error_that_names_both_files() {
    let cases = [
        (json!({ "id": "n", "default": 1 }), json!({ "id": "n", "default": true }), "type"),
        (json!({ "id": "n", "default": 1 }), json!({ "id": "n", "default": "1" }), "in quotes"),
        (json!({ "id": "n", "default": 1 }), json!({ "id": "n", "default": 2 }), "default"),
        (json!({ "id": "n" }), json!({ "id": "n", "scope": "episode" }), "scope"),
        (json!({ "id": "n" }), json!({ "id": "n", "scope": "character" }), "scope"),
        (
            json!({ "id": "n", "scope": "episode" }),
            json!({ "id": "n", "scope": "episode", "default": 2 }),
            "variableActions",
        ),
    ];
    for (one, other, cause) in cases {
        let project = story_of(json!(["a.json", "b.json"]));
        project.json("a.json", declaring(episode("a", &[end("z")]), json!([one])));
        project.json("b.json", declaring(episode("b", &[end("z")]), json!([other])));
        project.run("trace scene.json").exits_with(1).says(&["`n`", "a.json:", "b.json:", cause]);
    }
}

#[test]
fn a_faulty_episode_file_is_one_error_in_the_file_that_needs_mending() {
    let cases = [
        (json!("gone.json"), "scene.json", "cannot find `gone.json`"),
        (json!(" "), "scene.json", "names no file"),
        (json!(7), "scene.json", "the path of"),
        (json!("./a.json"), "scene.json", "listed twice"),
        (json!("scene.json"), "scene.json", "story's own file"),
        (json!("cut.json"), "cut.json", ""),
        (json!("list.json"), "list.json", "holds no episode"),
        (json!("story.json"), "story.json", "holds no episode"),
        (json!("slip.json"), "slip.json", "no node `nowhere`"),
    ];
    for (item, file, cause) in cases {
        let project = story_of(json!(["a.json", item]));
        project.json("a.json", leading_to("a", &[say("hello", "out")], "b"));
        project.write("cut.json", "{ \"nodes\": [").write("list.json", "[]");
        project.json("story.json", saga(&[episode("b", &[end("z")])]));
        project.json("slip.json", episode("b", &[say("hello", "nowhere")]));

        let output = project.run("check --json scene.json").exits_with(1).text();
        let findings = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let errors: Vec<_> = findings.filter(|finding| finding["severity"] == "error").collect();
        assert_eq!(errors.len(), 1, "{output}");
        assert_eq!(errors[0]["file"], file, "{output}");
        assert!(errors[0]["message"].as_str().unwrap().contains(cause), "{output}");
    }
}

#[test]
fn an_episodes_file_by_itself_is_told_to_need_a_story() {
    journey().run("trace parts/one.json").exits_with(1).says(&["is an episode", "`episodes`"]);
}

#[test]
fn a_story_and_its_episode_files_have_one_limit_on_their_size() {
    let project = story_of(json!(["a.json", "b.json"]));
    for id in ["a", "b"] {
        project.write(&format!("{id}.json"), episode(id, &[end("z")]).to_string() + &" ".repeat(33 << 20));
    }
    project.run("trace scene.json").exits_with(1).says(&["64 MB", "scene.json:"]);
}

#[test]
fn art_is_sought_beside_its_episodes_file_first_and_a_save_tells_like_names_apart() {
    let ids = ["a", "b", "c"];
    let project = story_of(ids.iter().map(|id| format!("{id}/{id}.json")).collect());
    for id in ids {
        project.json(&format!("{id}/{id}.json"), episode(id, &[show("view", "menu"), ask("menu", &["z"]), end("z")]));
    }
    project.plain("a/view.png", RED).plain("b/BG/view.png", GREEN).plain("view.png", BLUE);

    for (id, colour) in ids.into_iter().zip([RED, GREEN, BLUE]) {
        project.trace(&format!("scene.json --episode {id} --save {id}.save"));
        let frame = project.frame(&format!("scene.json --save {id}.save --at 600 --size 320x180"));
        assert!(is_near(frame.at(160, 30), colour), "{id}: {:?}", frame.at(160, 30));
    }
}

#[test]
fn watch_reloads_an_episodes_file_also_after_it_was_broken_or_missing() {
    let showing = |image| episode("a", &[show(image, "wait"), say("wait", "z"), end("z")]);
    let project = story_of(json!(["parts/a.json"]));
    project.plain("red.png", RED).plain("green.png", GREEN).plain("blue.png", BLUE);
    project.json("parts/a.json", showing("red"));

    let screen = Screen::new([640, 360]);
    let window = screen.play(&project, "scene.json --watch --size 640x360");
    let shows = |colour| screen.wait_to_show("the picture", |frame| is_near(frame.at(320, 150), colour));
    shows(RED);

    project.write("parts/a.json", "{ \"nodes\": [");
    window.wait_to_say("a.json:1");
    project.json("parts/a.json", showing("green"));
    shows(GREEN);

    project.json("scene.json", json!({ "id": "saga", "episodes": ["later/a.json"] }));
    window.wait_to_say("cannot find");
    project.json("later/a.json", showing("blue"));
    shows(BLUE);
}
