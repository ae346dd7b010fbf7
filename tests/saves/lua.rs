//! What a state keeps of a Lua script.

use crate::runs::{play, read, restore, step};
use crate::story::content::cutscene;
use crate::support::Project;
use cutscene::Json;
use serde_json::json;

/// It calls `change`, waits, and calls `tell`.
fn with_lua(lua: &str) -> Project {
    let project = cutscene("*CALL: change | Saved here. | *CALL: tell | Done.");
    project.write("scene.lua", lua);
    project
}

fn state_of(project: &Project) -> String {
    let mut run = play(project);
    assert_eq!(step(&mut run, 0).fields("warning", "message"), [""; 0]);
    run.save().unwrap()
}

/// What `tell` signals after a restore.
#[track_caller]
fn told_after(project: &Project, state: &str) -> Json {
    let (mut run, _) = restore(project, state);
    read(&mut run, 1).only("signal")["params"].clone()
}

/// `top` runs as the script loads, `change` before the save, and `told` is a table's contents after it.
#[track_caller]
fn assert_kept(top: &str, change: &str, told: &str) {
    let lua =
        format!("{top}\nfunction change() {change} end\nfunction tell() cutscene.signal('told', {{ {told} }}) end");
    let project = with_lua(&lua);
    project.write("counter.lua", "local n = 0 return { next = function() n = n + 1 return n end }");

    let unbroken = read(&mut play(&project), 1).only("signal")["params"].clone();
    assert_eq!(told_after(&project, &state_of(&project)), unbroken, "{lua}");
}

#[test]
fn plain_values_keep_their_types_and_every_bit() {
    assert_kept("", "a, b, c = 3, 3.0, math.maxinteger", "math.type(a), math.type(b), tostring(c)");
    assert_kept("", "a, b, c, d = 0/0, -1/0, 1e300, 0.1", "a ~= a, tostring(b), c == 1e300, d == 0.1");
    assert_kept("", r"a, b = '\xff\0я', 'е\u{308}'", "#a, a:byte(1), #b");
    assert_kept("gone = 1", "gone = nil", "gone == nil");
}

#[test]
fn tables_keep_their_keys_their_cycles_and_what_they_share() {
    assert_kept("", "t = { 1, nil, 3, [2.5] = 'x', [true] = 'y' }", "t[1], t[3], t[2.5], t[true]");
    assert_kept("", "a = {} a.me = a b = { a, [a] = 7 }", "a.me == a, b[1] == a, b[a]");
    assert_kept("bag = { 'key' } alias = bag", "table.insert(bag, 'coin')", "alias == bag, alias[2]");
    assert_kept("", "deep = {} for _ = 1, 5000 do deep = { deep } end", "#deep[1][1][1]");
}

#[test]
fn locals_metatables_functions_modules_and_dice_are_kept() {
    assert_kept("local n = 0", "n = n + 4", "n");
    assert_kept(
        "Cat = {} Cat.__index = Cat function Cat:say() return self.n end",
        "c = setmetatable({ n = 2 }, Cat)",
        "c:say()",
    );
    assert_kept("local function sad() return 'sad' end", "mood = sad", "mood()");
    assert_kept("local counter = require('counter')", "counter.next()", "counter.next()");
    assert_kept("", "require('counter').next()", "require('counter').next()");
    assert_kept("", "math.random() math.random()", "math.random(1e9)");
}

#[test]
fn a_patch_changes_the_functions_and_whatever_no_callback_had_touched() {
    let script = |price, extra| {
        format!(
            "{extra} price, gold = {price}, 0 function change() gold = 7 end
             function tell() cutscene.signal('told', {{ price, gold, {price} }}) end"
        )
    };
    let project = with_lua(&script(1, ""));
    let state = state_of(&project);
    project.write("scene.lua", script(2, "added = { {}, {} }"));
    assert_eq!(told_after(&project, &state), json!([2, 7, 2]));
}

#[test]
fn what_cannot_be_kept_is_named_in_a_warning_and_the_rest_is_saved() {
    for value in ["coroutine.create(print)", "function() end"] {
        let lua =
            format!("function change() odd, n = {value}, 3 end function tell() cutscene.signal('told', {{ n }}) end");
        let project = with_lua(&lua);
        let mut run = play(&project);
        step(&mut run, 0);

        let state = run.save().unwrap();
        assert!(step(&mut run, 0).only("warning")["message"].as_str().unwrap().contains("`odd`"));
        assert_eq!(told_after(&project, &state), json!([3]));
    }
}

#[test]
fn a_script_that_holds_too_much_is_refused_with_the_limit_and_plays_on() {
    let project = with_lua("function change() t = {} for i = 1, 600000 do t[i] = i end end function tell() end");
    let mut run = play(&project);
    step(&mut run, 0);
    let error = run.save().unwrap_err().to_string();
    assert!(error.contains("500,000"), "{error}");
    assert_eq!(read(&mut run, 1).fields("line", "text"), ["Done."]);
}
