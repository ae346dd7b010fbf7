//! Cue scripts: each cue, each region, and files as writers export them.

use crate::content::*;
use crate::support::Project;
use serde_json::json;

const EXPORT: &str = "\u{feff}Episode 2 – draft
________________

/* Ask whether the ward
   is too dark */
*PREOP[a]
*Title:Night Shift
*SUBTITLE:
*BG: ward[b][c]
//*NARRATOR
*Nurse Inga,happy,2
\t“You’re late,” she says… <Whispering> Note: see https://example.com/a // cut this?
*ACTION_CHOICE\u{a0}
\t*CHOICE
\t\t*DOCTOR , 4
\t\tSorry—traffic.
\t\t*LOVE: +2
\t*END_CHOICE
\t*CHOICE
\u{a0}\u{a0}\\*shrugs\\* \\//
\t*end_choice
*END_ACTION_CHOICE
*Nurse Inga, leave
Scrub in.
*END_PREOP

________________
*OPERATION
\t*PATIENT: Boris
\t*PHASE
\tSteady!
\t*END_PHASE
*END_OPERATION
*CUTSCENE
*BGM:
It is over.
*END_CUTSCENE
[a]Is this the briefing?
[b]Needs art";

#[test]
fn a_word_processors_export_plays_unchanged_in_any_encoding_and_with_no_art() {
    let (project, text) = (Project::new(), EXPORT.replace('\n', "\r\n"));
    let trace = project.write("night.txt", &text).trace("night.txt");
    let opening = "“You’re late,” she says… <Whispering> Note: see https://example.com/a";
    assert_eq!(texts(&trace), [opening, "Scrub in.", "It is over."]);
    assert_eq!(trace.fields("line", "speaker"), ["Nurse Inga", "DOCTOR", ""]);
    assert_eq!(trace.only("choices")["options"], json!(["Sorry—traffic.", "*shrugs* //"]));
    assert_eq!(trace.fields("started", "id"), ["night", "night-1", "night-2"]);
    assert_eq!(trace.fields("signal", "name"), ["LOVE", "OPERATION"]);
    let operation = json!({ "text": "*PATIENT: Boris\n*PHASE\nSteady!\n*END_PHASE" });
    assert_eq!(trace.fields("signal", "params"), [json!({ "value": "+2" }), operation]);
    assert!(project.run("check night.txt").succeeds().text().contains("`ward`"));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(project.write("night.txt", wide).trace("night.txt"), trace);
    assert_eq!(project.write("night.txt", EXPORT.replace('\n', "\r")).trace("night.txt"), trace);
}

#[test]
fn a_menu_asks_again_without_used_options_until_they_run_out_or_a_break() {
    let project = cutscene(
        "*ACTION_CHOICE: 9 | *CHOICE: a | a! | *END_CHOICE | *CHOICE: b | b! | *END_CHOICE \
         | *CHOICE: out | *BREAK | never | *END_CHOICE | *END_ACTION_CHOICE | after",
    );
    let trace = project.trace("scene.cues --choose 1,0");
    assert_eq!(trace.fields("choices", "options"), [json!(["a", "b", "out"]), json!(["a", "out"]), json!(["out"])]);
    assert_eq!(texts(&trace), ["b!", "a!", "after"]);
    assert_eq!(said(&project, "scene.cues --choose 2"), ["after"]);
}

#[test]
fn regions_nest_and_conditions_hide_options_and_choose_branches() {
    let project = cutscene(&format!(
        "*VAR: n = 1 | *ACTION_CHOICE | *CHOICE: hidden | *WHEN: n > 1 | *END_CHOICE | *CHOICE: in | *SET: n *= 4 \
         | *SET: n -= 1 | {} | *END_CHOICE | *END_ACTION_CHOICE | *IF: n == 3 | three | *ELSE | {{n}} | *END_IF",
        menu(&["x", "y"])
    ));
    assert_eq!(said(&project, "scene.cues --choose 0,1"), ["y!", "three"]);
    assert_eq!(said(&project, "scene.cues --set n=2"), ["2"]);
}

#[test]
fn play_returns_goto_does_not_and_stop_ends_the_file() {
    let project = script(
        "*CUTSCENE: a | *PLAY: aside | back | *GOTO: c | never | *END_CUTSCENE | *CUTSCENE: aside | aside \
         | *END_CUTSCENE | *CUTSCENE: c | c | *END_CUTSCENE | *CUTSCENE: d | d | *STOP | *END_CUTSCENE \
         | *CUTSCENE: e | e | *END_CUTSCENE",
    );
    let trace = project.trace("scene.cues");
    assert_eq!(texts(&trace), ["aside", "back", "c", "d"]);
    assert_eq!(trace.fields("finished", "id"), ["aside", "a", "c", "d", "scene"]);
    assert_eq!(said(&project, "scene.cues --id a"), ["aside", "back", "c"]);
}

#[test]
fn sound_waits_and_calls_happen_in_order_and_a_title_takes_no_time() {
    let project = cutscene("*TITLE: Hi | *BGM: theme | *SOUND, bell | *WAIT: 1.5 | *CALL: ring | *BGM: stop");
    let trace = project.write("scene.lua", "function ring() cutscene.signal('rang', {}) end").trace("scene.cues");
    assert_eq!(trace.fields("audio", "path")[..2], ["theme", "bell"]);
    assert_eq!((trace.times("audio"), trace.times("signal")), (vec![0, 0, 1500], vec![1500]));
}

#[test]
fn an_actor_shows_under_the_casts_name_until_the_narrator_speaks() {
    let project = cutscene("*INGA: 2 | a | *NARRATOR | b | *Stranger | c");
    project.json("cast.json", json!({ "actors": { "inga": { "name": "Инга" } } }));
    assert_eq!(project.trace("scene.cues").fields("line", "speaker"), ["Инга", "", "Stranger"]);
}

#[test]
fn an_include_is_found_beside_its_includer_and_a_cycle_is_refused() {
    let project = script("*VAR: n = 4 | *INCLUDE: parts/two");
    project.write("parts/two.cues", "*INCLUDE: three.txt").write("parts/three.txt", "*CUTSCENE\n{n}\n*END_CUTSCENE");
    assert_eq!(said(&project, "scene.cues"), ["4"]);
    project.write("parts/three.txt", "\n*INCLUDE: two.cues");
    project.run("trace scene.cues").exits_with(1).says(&["cycle", "three.txt:2"]);
}

#[test]
fn a_region_of_the_games_own_may_hold_another_of_its_kind() {
    let trace = cutscene("*GROUP | a | *GROUP | b | *END_GROUP | c | *END_GROUP | after").trace("scene.cues");
    assert_eq!(trace.only("signal")["params"]["text"], "a\n*GROUP\nb\n*END_GROUP\nc");
    assert_eq!(texts(&trace), ["after"]);
}

#[test]
fn a_region_of_the_games_own_that_swallows_the_next_one_is_warned_of() {
    let project = script("*OPERATION | *CUTSCENE | lost | *END_CUTSCENE | *OPERATION | *END_OPERATION");
    project.run("trace scene.cues").succeeds().says(&["not closed", "scene.cues:1:"]);
}

#[test]
fn each_broken_script_is_refused_with_its_cause_and_its_line() {
    let cases = [
        ("*IF: true", "not closed"),
        ("*ACTION_CHOICE | *END_IF", "not closed"),
        ("/* open", "never closed"),
        ("*GOTO: onw", "`one`"),
        ("*PLAY: nothing", "`nothing`"),
        ("*INCLUDE: nothing", "nothing"),
        ("*CHOICE: a | *END_CHOICE", "cannot stand here"),
        ("*BREAK", "cannot stand here"),
        ("*WHEN: true", "cannot stand here"),
        ("*ELSE", "cannot stand here"),
        ("*ACTION_CHOICE | *END_ACTION_CHOICE", "no choices"),
        ("*ACTION_CHOICE: two | *CHOICE: a | *END_CHOICE | *END_ACTION_CHOICE", "number of times"),
        ("*WAIT: 1,5", "1.5"),
        ("*EFFECT: flsh", "flash"),
        ("*CALL", "needs something"),
        ("*SET: n = 1", "not declared"),
        ("*SET: n", "needs a variable"),
        ("*VAR: 1 = 1", "needs a name"),
    ];
    for (lines, cause) in cases {
        cutscene(lines).run("trace scene.cues").exits_with(1).says(&[cause, "scene.cues:2:"]);
    }
    script("*CUTSCENE | *CUTSCENE | *END_CUTSCENE").run("trace scene.cues").exits_with(1).says(&["scene.cues:1:"]);
    script("*CUTSCENE | *END_CUTSCENE | *END_IF").run("trace scene.cues").exits_with(1).says(&["closes nothing"]);
    cutscene(&"*IF: true\n".repeat(101)).run("trace scene.cues").exits_with(1).says(&["100 deep"]);
    cutscene("*GOTO: one").run("trace scene.cues").exits_with(1).says(&["endless loop", "`one`"]);
}

#[test]
fn the_first_true_else_if_plays_and_no_other_arm() {
    let arms = "*IF: g == 1 | one | *ELSE IF: g < 3 | two | *ELIF: g < 4 | three | *ELSE | many | *END_IF | end";
    let project = script(&format!("*VAR: g = 0 | *CUTSCENE | {arms} | *END_CUTSCENE"));
    for (g, arm) in (1..).zip(["one", "two", "three", "many"]) {
        assert_eq!(texts(&project.trace(&format!("scene.cues --set g={g}"))), [arm, "end"]);
    }
    cutscene("*IF: true | *ELSE | *ELSE_IF: true | *END_IF")
        .run("trace scene.cues")
        .exits_with(1)
        .says(&["cannot stand"]);
}

#[test]
fn a_sum_of_fractions_shows_as_a_person_would_write_it() {
    let project = script("*VAR: x = 0.1 | *CUTSCENE | *SET: x += 0.2 | {x} | *END_CUTSCENE");
    assert_eq!(texts(&project.trace("scene.cues")), ["0.3"]);
}

#[test]
fn a_long_whole_number_shows_every_digit() {
    let project = script("*VAR: code = 1234567890123456 | *CUTSCENE | {code} | *END_CUTSCENE");
    assert_eq!(texts(&project.trace("scene.cues")), ["1234567890123456"]);
}

#[test]
fn a_condition_on_an_else_is_refused_and_not_ignored() {
    let project = cutscene("*IF: false | *ELSE: false | wrongly said | *END_IF");
    project.run("trace scene.cues").exits_with(1).says(&["takes no condition", "scene.cues:3:"]);
}

#[test]
fn a_line_that_begins_with_words_in_stars_is_spoken_as_typed() {
    let lines = [
        "*sighs* Fine, then.",
        "*sighs*",
        "**bold** text",
        "**Note:** none",
        "* sighs * Fine",
        "*wait* no",
        "*stop*",
        "*end of story*",
        "*Yes*, he said: go",
        "*sighs, then smiles* Fine.",
        "*Stop, thief!*",
        "*Well, well,* he said.",
        "*un*believable",
        "*He said: no*",
        "*checks the time: 5pm* Late.",
    ];
    let trace = cutscene(&format!("*ANN | {}", lines.join(" | "))).trace("scene.cues");
    assert_eq!(texts(&trace), lines);
    assert_eq!(trace.fields("line", "speaker"), ["ANN"; 15]);

    let project = cutscene("*ACTION_CHOICE | *CHOICE | *nods* Yes. | *END_CHOICE | *END_ACTION_CHOICE");
    assert_eq!(project.trace("scene.cues").only("choices")["options"], json!(["*nods* Yes."]));
}

#[test]
fn a_star_in_a_cues_arguments_leaves_it_a_cue() {
    let project = cutscene(
        "*VAR: x = 1 | *SET: x *= 2 | *SET, x = x* 2 | *TITLE: *Dawn* | *TITLE,**Dusk** | *NOTE: 2*3 | *RANK: 5* \
         | *HP*2: 4 | *IF: x * x > 1 | {x} | *END_IF | *GAME | *sighs* | *END_GAME",
    );
    let trace = project.trace("scene.cues");
    assert_eq!(texts(&trace), ["4"]);
    assert_eq!(trace.fields("signal", "name"), ["NOTE", "RANK", "HP*2", "GAME"]);
    assert_eq!(trace.fields("signal", "params")[3], json!({ "text": "*sighs*" }));
}

#[test]
fn notes_with_words_in_stars_are_no_script() {
    let project = script("*CUTSCENE /* the first */ | a | *END_CUTSCENE");
    project.write("notes.txt", "*Include, if you can,* the bridge.\n*Cutscene/level* ideas");
    assert_eq!(texts(&project.trace(".")), ["a"]);
    project.run("trace notes.txt").exits_with(1).says(&["neither JSON nor a cue script"]);
}

#[test]
fn any_line_break_ends_a_cue() {
    let project = script("*CUTSCENE\u{2029}*ANN\u{2029}a\u{85}*BOB\u{85}b\u{b}*END_CUTSCENE");
    assert_eq!(texts(&project.trace("scene.cues")), ["a", "b"]);
}

#[test]
fn check_tells_of_words_that_a_cue_or_a_comment_swallows() {
    let cases = [
        ("*sighs Fine, then.", "is not spoken"),
        ("*ANN, 2, Hello there.", "is not spoken"),
        ("*ANN Hello there.", "is taken for an actor"),
        ("*whispers: go* Now.", "is not spoken"),
        ("*Stop, thief!", "is not spoken"),
        ("*End if, you ask?", "is not spoken"),
        ("*TITLE: Say [no]", "[no]"),
        ("*yes*/*no* | lost | /* note */", "begins a comment"),
    ];
    for (lines, warning) in cases {
        let end = if lines.starts_with("*End if") { "" } else { " | *END_IF" };
        let project = script(&format!("*CUTSCENE | *IF: 1 < 2 | {lines}{end} | *END_CUTSCENE"));
        let report = project.run("check scene.cues").succeeds().text();
        assert!(report.contains(warning) && report.contains("scene.cues:3:"), "{lines}: {report}");
    }
    cutscene("*??? | a | *Nurse Inga | b").run("check --strict scene.cues").succeeds();
}
