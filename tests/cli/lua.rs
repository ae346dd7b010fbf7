//! Lua callbacks, the `cutscene` table and the sandbox.

use crate::support::{BLACK, BLUE, Project, Trace, WHITE, wait_for};
use serde_json::{Value, json};

/// Calls `first` at 0 and `second` at 1000, and finishes at 4000.
fn scripted(script: &str) -> Project {
    let lines = json!([
        { "speaker": "Аида", "text": "раз", "durationMs": 1000, "luaCallback": "first" },
        { "text": "два", "durationMs": 3000, "luaCallback": "second" },
    ]);
    let project =
        Project::with(json!({ "id": "talk", "imageSegments": [{ "path": "a.png", "endMs": 1 }], "lines": lines }));
    project.plain("a.png", BLUE).write("scene.lua", script);
    project
}

/// `body` is line 2 of the script, within `first`; `second` signals `later`.
fn calling(body: &str) -> Project {
    scripted(&format!("function first(call)\n{body}\nend\nfunction second() cutscene.signal('later') end"))
}

fn value_of(expression: &str) -> Value {
    let trace = calling(&format!("cutscene.signal('result', {{ value = {expression} }})")).trace("scene.json");
    assert_eq!(trace.fields("warning", "message"), [""; 0]);
    trace.fields("signal", "params")[0]["value"].clone()
}

/// The one warning that `body` gives, after which both playback and the script must go on.
#[track_caller]
fn warning_from(body: &str) -> String {
    let trace = calling(body).trace("scene.json");
    assert_eq!((trace.times("signal"), trace.times("finished")), (vec![1000], vec![4000]), "{body}");
    trace.only("warning")["message"].as_str().unwrap().into()
}

#[track_caller]
fn assert_warns(body: &str, phrase: &str) {
    let message = warning_from(body);
    assert!(message.contains("scene.lua:2") && message.contains(phrase), "{body}: {message}");
}

fn signals(trace: &Trace) -> Vec<Value> {
    trace.fields("signal", "name")
}

#[test]
fn a_callback_is_told_of_its_line_and_whether_it_was_skipped() {
    let project = scripted("function first(call) cutscene.signal('call', call) end second = first");
    let expected = [
        json!({ "id": "talk", "time": 0, "speaker": "Аида", "text": "раз", "skipped": false }),
        json!({ "id": "talk", "time": 400, "speaker": "", "text": "два", "skipped": true }),
    ];
    assert_eq!(project.trace("scene.json --skip-at 400").fields("signal", "params"), expected);
}

#[test]
fn the_fade_in_callback_acts_before_the_first_line() {
    let project =
        Project::with(json!({ "id": "a", "fadeInMs": 300, "onFadeInCallback": "f", "lines": [{ "text": "a" }] }));
    let trace = project.write("scene.lua", "function f() cutscene.signal('s') end").trace("scene.json");
    assert_eq!(trace.outline()[1..4], ["300 fade_in_complete", "300 signal", "300 line"]);
}

#[test]
fn variables_pass_between_the_command_line_the_script_and_the_game() {
    let body = "cutscene.set('gold', cutscene.get('gold') + 1) \
                cutscene.set('tag', cutscene.get('name') .. cutscene.get('gold')) \
                cutscene.set('unknown', cutscene.get('nothing') == nil)";
    let trace = calling(body).trace("scene.json --set gold=5 --set name=Аида");
    assert_eq!(trace.fields("variable", "name"), ["gold", "tag", "unknown"]);
    assert_eq!(
        trace.only("finished")["variables"],
        json!({ "gold": 6, "name": "Аида", "tag": "Аида6", "unknown": true })
    );
}

#[test]
fn a_signal_carries_lists_and_tables() {
    assert_eq!(value_of("{ 1, 2.5, { deep = { true, 'я' } } }"), json!([1, 2.5, { "deep": [true, "я"] }]));
}

#[test]
fn a_script_plays_sounds_and_music_and_stops_the_music() {
    let project = scripted(
        "function first()
           cutscene.play_sound('sound.wav', { volume = 0.5 })
           cutscene.play_music('music.wav', { fade_ms = 400 })
         end
         function second() cutscene.stop_music(2000) end",
    );
    let trace = project.tone("sound.wav", 1000, 500).tone("music.wav", 400, 300).trace("scene.json");
    assert_eq!(trace.fields("audio", "action"), ["play", "play", "stop"]);
    assert_eq!(trace.fields("audio", "channel"), ["sound", "music", "music"]);
    let mix = project.mix("scene.json");
    mix.assert_level(1000, 0..500, 0.5);
    for (ms, level) in [(150..250, 0.5), (650..850, 1.0), (1950..2050, 0.5), (3000..3500, 0.0)] {
        mix.assert_level(400, ms, level);
    }
}

#[test]
fn an_unknown_option_of_a_sound_is_a_warning_and_the_sound_still_plays() {
    let project = Project::with(json!({ "id": "a", "lines": [{ "text": "a", "luaCallback": "ring" }] }));
    project.write("scene.lua", "function ring() cutscene.play_sound('a.wav', { fadeMs = 9 }) end");
    let trace = project.tone("a.wav", 440, 100).trace("scene.json");
    assert!(trace.only("warning")["message"].as_str().unwrap().contains("`fade_ms`"));
    assert_eq!(trace.only("audio")["action"], "play");
}

#[test]
fn a_script_can_skip_what_the_player_cannot() {
    let lines = json!([{ "text": "a", "luaCallback": "first" }, { "text": "b", "luaCallback": "second" }]);
    let project = calling("cutscene.skip()");
    let trace =
        project.json("scene.json", json!({ "id": "a", "skippable": false, "lines": lines })).trace("scene.json");
    assert_eq!(signals(&trace), ["later"]);
    assert_eq!(trace.outline().last().unwrap(), "0 finished skipped");
}

#[test]
fn a_flash_and_the_two_fades_cover_the_picture_and_then_pass() {
    for (effect, peak, colour) in [("flash", 0, WHITE), ("fade_white", 1, WHITE), ("fade_black", 1, BLACK)] {
        let project = calling(&format!("cutscene.effect('{effect}', 2000)"));
        let film = project.film("scene.json --fps 1 --no-subtitles", [32, 18]);
        film[peak].assert_plain(colour);
        film[2].assert_plain(BLUE);
    }
}

#[test]
fn a_shake_moves_the_picture_without_baring_an_edge() {
    let project = calling("cutscene.effect('shake', 500)");
    project.picture("a.png", [320, 180], |x, y| [(x % 16 * 16) as u8, (y % 16 * 16) as u8, 255, 255]);
    let film = project.film("scene.json --fps 10 --to 700 --no-subtitles", [320, 180]);
    assert!(film[1] != film[2] && film[1] != film[6] && film[5] == film[6]);
    assert!(film.iter().all(|frame| frame.count(|[_, _, blue]| blue < 250) == 0));
}

#[test]
fn print_goes_to_stderr() {
    let outcome = calling("print('psst', 1)").run("trace scene.json").succeeds().says(&["psst\t1\n"]);
    assert!(!outcome.text().contains("psst"));
}

#[test]
fn the_dice_follow_the_seed() {
    let project = calling("cutscene.signal(tostring(math.random(1 << 40)))");
    let roll = |option| signals(&project.trace(&format!("scene.json {option}")));
    assert_eq!(roll(""), roll("--seed 0"));
    assert_eq!(roll("--seed 7"), roll("--seed 7"));
    assert_ne!(roll("--seed 7"), roll("--seed 8"));
}

#[test]
fn seeding_the_dice_with_nothing_takes_the_runs_seed() {
    let reseeded = calling("math.random(); math.randomseed(); cutscene.signal(tostring(math.random(1 << 40)))");
    let untouched = calling("cutscene.signal(tostring(math.random(1 << 40)))");
    for arguments in ["scene.json --seed 7", "scene.json --seed 8"] {
        assert_eq!(signals(&reseeded.trace(arguments)), signals(&untouched.trace(arguments)));
    }
}

#[test]
fn texts_and_names_are_composed_on_their_way_into_lua_and_out_of_it() {
    let escaped = r"'Маи\u{306}'";
    assert_eq!(value_of("'Маи\u{306}' == 'Май'"), true);
    assert_eq!(value_of(escaped), "Май");

    let project = calling(&format!("cutscene.set({escaped}, {escaped}); cutscene.signal(cutscene.get({escaped}))"));
    let trace = project.trace(r#"scene.json --set given="Маи\u0306""#);
    assert_eq!(signals(&trace)[0], "Май");
    assert_eq!(trace.only("finished")["variables"], json!({ "given": "Май", "Май": "Май" }));
}

#[test]
fn pairs_goes_in_the_same_order_on_every_run() {
    let keys =
        "(function(s) for key in pairs({ d = 1, b = 1, e = 1, a = 1, c = 1 }) do s = s .. key end return s end)('')";
    assert_eq!(value_of(keys), "abcde");
}

#[test]
fn the_script_is_named_by_the_option_then_the_file_then_the_file_s_name() {
    let project = Project::with(json!({ "id": "a", "onFadeInCallback": "f" }));
    project.json("told.json", json!({ "script": "key.lua", "cutscenes": [{ "id": "a", "onFadeInCallback": "f" }] }));
    for name in ["scene", "told", "key", "option"] {
        project.write(&format!("{name}.lua"), format!("function f() cutscene.signal('{name}') end"));
    }
    for (arguments, name) in
        [("scene.json", "scene"), ("told.json", "key"), ("told.json --script option.lua", "option")]
    {
        assert_eq!(signals(&project.trace(arguments)), [name]);
    }
}

#[test]
fn a_callback_that_the_script_lacks_is_a_warning_but_with_no_script_it_is_not() {
    let project = scripted("function first() end");
    let message = project.trace("scene.json").only("warning")["message"].to_string();
    assert!(message.contains("`second`") && message.contains("no such function"), "{message}");
    std::fs::remove_file(project.path("scene.lua")).unwrap();
    assert!(project.trace("scene.json").all("warning").is_empty());
}

#[test]
fn a_misspelt_callback_is_always_suggested() {
    let project = scripted("function first() end function secnod() end");
    // The order of Lua's globals differs from run to run.
    for _ in 0..20 {
        let message = project.trace("scene.json").only("warning")["message"].to_string();
        assert!(message.contains("`secnod`"), "{message}");
    }
}

#[test]
fn a_script_that_does_not_load_stops_the_run_before_it_starts() {
    for (script, line) in [("\nfunction (", 2), ("\nerror('no')", 2), ("while true do end", 1)] {
        let outcome = scripted(script).run("trace scene.json").exits_with(1).says(&[&format!("scene.lua:{line}")]);
        assert_eq!(outcome.text(), "");
    }
}

#[test]
fn a_failing_callback_is_a_warning_with_its_file_and_line() {
    assert_warns("error('boom')", "boom");
    assert_warns("local x = nil + 1", "arithmetic");
    assert!(warning_from("local function f() return 1 + f() end f()").contains("scene.lua:"));
}

#[test]
fn a_misused_function_says_what_it_wanted() {
    assert_warns("cutscene.effect('flsh')", "flash");
    assert_warns("cutscene.play_sound()", "play_sound");
    assert_warns("cutscene.play_sound('a.wav', { volume = -1 })", "volume");
    assert_warns("cutscene.stop_music(-5)", "fade_ms");
    assert_warns("cutscene.set('a', {})", "a number, a text");
    assert_warns("local t = {} t.t = t cutscene.signal('a', t)", "holds itself");
}

#[test]
fn a_sound_that_a_script_cannot_find_is_a_warning() {
    assert!(warning_from("cutscene.play_sound('absent.ogg')").contains("absent.ogg"));
}

#[test]
fn an_endless_callback_is_stopped_even_inside_whatever_catches_errors() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do end end)()",
    ] {
        // On a starved machine the limit on real time may come first, and that one knows no line.
        let counted = || Some(warning_from(body)).filter(|message| !message.contains("did not return"));
        let message = wait_for("the limit on instructions", counted);
        assert!(message.contains("scene.lua:2") && message.contains("endless"), "{body}: {message}");
    }
}

#[test]
fn a_callback_that_takes_too_much_memory_is_stopped() {
    let message = warning_from("local t = {} for i = 1, 100 do t[i] = ('x'):rep(1 << 20) .. i end");
    assert!(message.contains("scene.lua:") && message.contains("64 MB"), "{message}");
    assert!(value_of("#('x'):rep(16 << 20)") == 16 << 20);
}

#[test]
fn a_callback_stuck_in_c_is_left_behind() {
    let message = warning_from("string.find(('a'):rep(200), ('a-'):rep(40) .. 'b')");
    assert!(message.contains("scene.lua") && message.contains("did not return"), "{message}");
}

#[test]
fn a_script_has_no_way_to_files_or_the_system() {
    let present = "{ io, os, package, debug, dofile, loadfile, string.dump, load('return io or os')() }";
    assert_eq!(value_of(present), json!({}));
    assert!(value_of(r"select(2, load('\27Lua', 'chunk', 'b'))").as_str().unwrap().contains("binary"));
}

#[test]
fn require_loads_a_file_beside_the_script_once() {
    let project = calling("require('lib.count') cutscene.signal(require('lib.count').name .. loads)");
    project.write("lib/count.lua", "loads = (loads or 0) + 1 return { name = 'count' }");
    assert_eq!(signals(&project.trace("scene.json")), ["count1", "later"]);
}

#[test]
fn require_finds_nothing_outside_the_script_s_folder() {
    let project = calling("");
    project.write("outside.lua", "cutscene.signal('outside')");
    for name in ["outside", "../outside", "..\\outside", project.path("outside").to_str().unwrap(), "os"] {
        project.write("inner/script.lua", format!("function first() require([[{name}]]) end function second() end"));
        let trace = project.trace("scene.json --script inner/script.lua");
        assert_eq!((signals(&trace).len(), trace.all("warning").len()), (0, 1), "{name}");
    }
}

#[test]
fn a_finaliser_that_reads_a_variable_in_the_middle_of_a_command_is_no_panic() {
    let project = scripted(
        "for _ = 1, 1000 do
           setmetatable({}, { __gc = function() cutscene.get('x') end })
           pcall(cutscene.play_sound, 'a.wav', { keys = 3 })
         end",
    );
    // Searching so often for a sound that is missing could outlast the limit on a call's time.
    project.tone("a.wav", 440, 100);
    assert_eq!(project.trace("scene.json").times("finished"), [4000]);
}
