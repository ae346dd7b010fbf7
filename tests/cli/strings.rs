//! Making catalogues and bringing them up to date, with GNU gettext as the judge.

use crate::languages::{ENGLISH, SCRIPT, catalogue};
use crate::support::{Project, Running};
use fastrand::Rng;
use serde_json::json;
use std::process::Command;

const PO: &str = "game/lang/en.po";

#[track_caller]
fn gettext(project: &Project, line: &str) {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    Running::start(command.args(words).current_dir(project.path(""))).finish().succeeds();
}

/// Brings the catalogue up to date, and gives its text, which `msgfmt` must accept and a second run must not change.
#[track_caller]
fn update(project: &Project) -> String {
    project.run(&format!("strings game -o {PO}")).succeeds();
    gettext(project, &format!("msgfmt --check -o out.mo {PO}"));
    project.run(&format!("strings game -o {PO}")).succeeds().says(&["nothing to change"]);
    String::from_utf8(project.read(PO)).unwrap()
}

fn translated_game() -> Project {
    let project = Project::new();
    let mut text = update(project.write("game/script.cues", SCRIPT));
    for (source, translation) in ENGLISH {
        let entry = |translation: &str| format!("msgid {source:?}\nmsgstr {translation:?}");
        text = text.replace(&entry(""), &entry(translation));
    }
    project.write(PO, text.replace("#: script.cues:5\n", "# Sadly.\n#: script.cues:5\n"));
    project
}

fn sources(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("msgid \"")?.strip_suffix('"')).skip(1).collect()
}

#[test]
fn all_that_is_read_is_gathered_in_the_storys_order() {
    let project = Project::new();
    let nodes = json!([
        { "id": "c", "type": "Line", "text": "Третья" },
        { "id": "b", "type": "Choice", "choices": [{ "text": "Вторая", "next": "c" }] },
        { "id": "a", "type": "Line", "speaker": "Ян", "text": "Первая", "next": "b" },
    ]);
    let film = json!({ "id": "film", "imageSegments": [{ "layers": [{ "text": "Титр" }], "endMs": 9 }] });
    project.json(
        "game/a.json",
        json!({ "cutscenes": [film], "dialogues": [{ "id": "talk", "start": "a", "nodes": nodes }] }),
    );
    project.write("game/script.cues", SCRIPT);

    let text = update(&project);
    let of_script = ["Вокзал", "ИНГА", "Поезд ушёл, {name}.", "Остаться", "Уйти", "Прощай."];
    assert_eq!(sources(&text), [&["Титр", "Ян", "Первая", "Вторая", "Третья"], &of_script[..]].concat());
    assert!(text.contains("#: script.cues:5\nmsgctxt \"station | ИНГА\"\n"), "{text}");
}

#[test]
fn every_sample_plays_wholly_in_a_language_made_from_its_strings() {
    for run in ["lighthouse.json", "storm.cues", "stage/meeting.json", "stage/parcel.json", "episode"] {
        let project = Project::new();
        let sample = format!("{}/assets/samples/{run}", env!("CARGO_MANIFEST_DIR"));
        project.write("blank.pot", project.run(&format!("strings {sample}")).succeeds().stdout).write("lang/.keep", "");
        gettext(&project, "msgfilter --keep-header -i blank.pot -o lang/xx.po printf X");

        let trace = project.trace(&format!("{sample} --lang xx"));
        let said = [trace.fields("line", "text"), trace.fields("line", "speaker"), trace.fields("chosen", "label")];
        assert!(!said[0].is_empty() && said.concat().iter().all(|words| words == "X" || words == ""), "{said:?}");
    }
}

#[test]
fn an_edited_line_keeps_its_translation_as_fuzzy_until_the_edit_is_undone() {
    let project = translated_game();
    let before = update(&project);
    update(project.write("game/script.cues", SCRIPT.replace("Поезд ушёл", "Поезд уже ушёл")));
    let text = update(project.write("game/script.cues", SCRIPT.replace("Поезд ушёл", "Поезд уже давно ушёл")));
    let entry = "# Sadly.\n#: script.cues:5\n#, fuzzy\n\
        #| msgctxt \"station | ИНГА\"\n#| msgid \"Поезд ушёл, {name}.\"\n\
        msgctxt \"station | ИНГА\"\nmsgid \"Поезд уже давно ушёл, {name}.\"\nmsgstr \"The train is gone, {name}.\"\n";
    assert!(text.contains(entry) && !text.contains("#~"), "{text}");
    assert_eq!(update(project.write("game/script.cues", SCRIPT)), before);
}

#[test]
fn what_is_gone_is_obsolete_until_it_comes_back() {
    let project = translated_game();
    let before = update(&project);
    let text = update(project.write("game/script.cues", SCRIPT.replace("Поезд ушёл, {name}.", "Холодно.")));
    assert!(text.contains("# Sadly.\n#~ msgctxt") && text.contains("msgid \"Холодно.\"\nmsgstr \"\""), "{text}");
    assert_eq!(update(project.write("game/script.cues", SCRIPT)), before);
}

#[test]
fn a_renamed_scene_and_an_entry_without_a_context_stay_translated() {
    let project = translated_game();
    project.write(PO, [project.read(PO), catalogue(&[("Прощай.", "Farewell.")]).into()].concat());
    update(project.write("game/script.cues", SCRIPT.replace("station", "depot")));
    assert_eq!(project.trace("game --lang en").fields("line", "text"), ["The train is gone, Ян.", "Farewell."]);
}

#[test]
fn a_catalogue_reads_the_same_however_a_tool_has_saved_it() {
    let project = translated_game();
    let plural = "\n#, c-format\nmsgid \"%d cat\"\nmsgid_plural \"%d cats\"\nmsgstr[0] \"%d\"\nmsgstr[1] \"%d\"\n";
    let forms = "\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n\"MIME";
    let text = update(&project).replace("\"MIME", forms) + plural;
    let expected = project.trace("game --lang en");
    project.write("plain.po", &text).run("strings game -o game/game.pot").succeeds();

    let tools = [
        "msgmerge --previous --width=20 plain.po game/game.pot",
        "msgcat --indent --sort-output plain.po",
        "msgcat --strict --width=12 plain.po",
        "msgcat --no-location plain.po",
        "msgcat --escape plain.po",
    ];
    let by_tools = tools.map(|tool| {
        gettext(&project, &format!("{tool} -o saved.po"));
        project.read("saved.po")
    });
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let by_editors = [format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), text.replace('\n', "\r").into(), utf16];

    let in_code_pages = ["CP1251", "KOI8-R", "SHIFT_JIS"].map(|charset| {
        project.write("relabelled.po", text.replace("UTF-8", charset));
        gettext(&project, &format!("iconv -f UTF-8 -t {charset} relabelled.po -o saved.po"));
        project.read("saved.po")
    });

    for saved in by_tools.into_iter().chain(by_editors).chain(in_code_pages) {
        assert_eq!(project.write(PO, saved).trace("game --lang en"), expected);
        let updated = update(&project);
        assert!(updated.contains("# Sadly.") && updated.contains("#~ msgstr[1] \"%d\""), "{updated}");
        assert_eq!(project.trace("game --lang en"), expected);
    }
}

#[test]
fn any_text_survives_gettext() {
    const SCRAPS: [&str; 14] =
        ["\"", "\\", "\n", "\r", "\t", "\0", "\u{4}", "\u{7}", "\u{1b}", "\u{2028}", "#", " ", "я", "\\n"];
    let mut rng = Rng::with_seed(0);
    let mut words = || format!("a{}", (0..6).map(|_| SCRAPS[rng.usize(..SCRAPS.len())]).collect::<String>());
    let lines: Vec<_> = (0..200).map(|_| json!({ "speaker": words(), "text": words() })).collect();

    let project = Project::new();
    update(project.json("game/a \"b\"\n\\.json", json!({ "id": "a\"\\", "lines": lines })));
    gettext(&project, &format!("msgfilter --keep-header --width=20 -i {PO} -o game/lang/xx.po printf X"));
    let trace = project.trace("game --lang xx");
    assert_eq!([trace.fields("line", "text"), trace.fields("line", "speaker")].concat(), ["X"; 400]);
}

#[test]
fn a_damaged_catalogue_names_its_line_and_is_left_as_it_is() {
    let project = translated_game();
    let damages: [(&[u8], &str); 9] = [
        (b"msgid \"a\"\nmsgstr \"b", "never closed"),
        (b"msgid \"a\"\nmsgstr \"say \"b\"\"", "a quote inside"),
        (b"msgid \"a\"\nmsgstr \"\\q\"", "backslash"),
        (b"\nmsgid \"a\"\n\nmsgid \"b\"\nmsgstr \"\"", "no `msgstr`"),
        (b"\nmsgstr \"a\"", "out of its place"),
        (b"\n\"a\"", "belongs to nothing"),
        (b"\n<<<<<<< HEAD", "conflict"),
        (b"msgid \"a\" msgstr \"\"\nmsgid \"a\" msgstr \"\"", "at line 1"),
        (b"msgid \"a\"\nmsgstr \"\xff\"", "bytes here"),
    ];
    for (damaged, cause) in damages {
        project.write(PO, damaged);
        project.run(&format!("strings game -o {PO}")).exits_with(1).says(&["en.po:2", cause, "left as it is"]);
        project.run("trace game --lang en").exits_with(1).says(&["en.po:2", cause]);
        assert!(project.run("check game").exits_with(1).text().contains(cause));
        assert_eq!(project.read(PO), damaged);
    }
    project.trace("game");
}

#[test]
fn nothing_is_written_from_a_broken_script_or_over_another_kind_of_file() {
    let project = translated_game();
    let before = project.read(PO);
    project.run("strings game -o game/script.cues").exits_with(2);
    project.write("game/script.cues", SCRIPT.replace("*END_ACTION_CHOICE", ""));
    project.run(&format!("strings game -o {PO}")).exits_with(1);
    assert_eq!(project.read(PO), before);
}

#[test]
fn when_every_line_is_edited_and_shuffled_each_finds_its_translation() {
    let script = |order: &[usize], verb: &str| {
        let lines: String = order.iter().map(|index| format!("Поезд номер {index} {verb} на рассвете.\n")).collect();
        format!("*CUTSCENE: a\n{lines}*END_CUTSCENE")
    };
    let mut order: Vec<_> = (0..2000).collect();
    let project = Project::new();
    update(project.write("game/a.cues", script(&order, "ушёл")));
    gettext(&project, &format!("msgen {PO} -o {PO}"));

    Rng::with_seed(0).shuffle(&mut order);
    let text = update(project.write("game/a.cues", script(&order, "уходит")));
    let translations = text.lines().filter_map(|line| line.strip_prefix("msgstr \"Поезд номер ")?.split(' ').next());
    assert_eq!(translations.map(|number| number.parse().unwrap()).collect::<Vec<usize>>(), order);
}

/// A script of cutscenes, each as its name, if it has one, and its rows, parted by `|`.
fn script(cutscenes: &[&str]) -> String {
    let cutscene = |rows: &&str| format!("*CUTSCENE{}\n*END_CUTSCENE\n", rows.replace('|', "\n"));
    cutscenes.iter().map(cutscene).collect()
}

/// A game whose entries are translated as `T1`, `T2` and so on.
fn numbered_game(cutscenes: &[&str]) -> Project {
    let project = Project::new();
    let text = update(project.write("game/s.cues", script(cutscenes)));
    let entry = |(number, entry): (usize, &str)| match number {
        0 => entry.to_owned(),
        _ => entry.replace("msgstr \"\"", &format!("msgstr \"T{number}\"")),
    };
    project.write(PO, text.split("\n\n").enumerate().map(entry).collect::<Vec<_>>().join("\n\n"));
    project
}

/// The translations once the script is this, with `?` after each fuzzy one and `-` for each empty one.
#[track_caller]
fn translations_for(project: &Project, cutscenes: &[&str]) -> String {
    let text = update(project.write("game/s.cues", script(cutscenes)));
    let translation = |entry: &str| {
        let words = entry.split_once("\nmsgstr ")?.1.trim().trim_matches('"');
        let mark = if entry.contains("#, fuzzy") && entry.contains("#| msgid") { "?" } else { "" };
        Some(if words.is_empty() { "-".into() } else { format!("{words}{mark}") })
    };
    text.split("\n\n").skip(1).filter_map(translation).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_short_line_keeps_its_translation_through_an_edit() {
    let edits = [
        ("Yes.", "<i>Yes.</i>"),
        ("Run!", "<color=#ff0000>Run!</color>"),
        ("No.", "No, thanks."),
        ("Да.", "Да, конечно."),
    ];
    for (before, after) in edits {
        let project = numbered_game(&[&format!(": x|First|{before}|Last")]);
        assert_eq!(translations_for(&project, &[&format!(": x|First|{after}|Last")]), "T1 T2? T3", "{after}");
    }
}

#[test]
fn each_edited_place_of_a_shared_entry_keeps_its_translation() {
    let project = numbered_game(&[": x|No.|Middle|No.|Last"]);
    assert_eq!(translations_for(&project, &[": x|No.|Middle|No, thanks.|Last"]), "T1 T2 T1? T3");
    assert_eq!(translations_for(&project, &[": x|No.|No!|Middle|No, thanks.|Last"]), "T1 - T2 T1? T3");

    project.write(PO, catalogue(&[("The train is gone.", "Weg.")]));
    let edited = ": x|*A|The train is long gone.|*B|The train is gone now.";
    assert_eq!(translations_for(&project, &[edited]), "- Weg.? - Weg.?");
}

#[test]
fn a_repeated_line_follows_its_scene_or_is_fuzzy() {
    let project = numbered_game(&["|Rain|Yes.", "|Snow|Yes."]);
    assert_eq!(translations_for(&project, &["|Hello", "|Rain|Yes.", "|Snow|Yes."]), "- T1 T2 T3 T4");
    assert_eq!(translations_for(&project, &["|Snow|Yes."]), "T3 T4");

    let project = numbered_game(&[": x|Rain|Yes.", ": y|Snow|Yes."]);
    assert_eq!(translations_for(&project, &[": y2|Snow|Yes.", ": x2|Rain|Yes."]), "T3 T4 T1 T2");
    assert_eq!(translations_for(&project, &[": x2|Snow|Yes.", ": y2|Rain|Yes."]), "T3 T4 T1 T2");
    assert_eq!(translations_for(&project, &[": x2|Yes.", ": y2|Snow|Yes."]), "T4 T3 T2");

    let project = numbered_game(&["|Yes.", "|Yes."]);
    assert_eq!(translations_for(&project, &["|Hello", "|Yes.", "|Yes."]), "- T1? T2?");

    let project = numbered_game(&[": x|Yes.", ": y|Yes."]);
    assert_eq!(translations_for(&project, &[": w|Yes.", ": x|Yes.", ": y|Yes."]), "- T1 T2");
    assert_eq!(translations_for(&project, &[": y2|Yes.", ": x2|Yes."]), "T1? T2?");
    assert_eq!(translations_for(&project, &[": y3|Yes.", ": x2|Yes."]), "T1? T2?");
}

#[test]
fn a_removed_line_comes_back_fuzzy_in_another_scene() {
    let project = numbered_game(&[": x|Rain|Yes.", ": y|Snow"]);
    assert_eq!(translations_for(&project, &[": x|Rain", ": y|Snow"]), "T1 T3");
    assert_eq!(translations_for(&project, &[": x|Rain", ": y|Snow|Yes."]), "T1 T3 T2?");
}

#[test]
fn any_changes_to_scenes_leave_a_sound_catalogue_with_every_translation() {
    let mut rng = Rng::with_seed(0);
    let mut cutscenes = || -> Vec<String> {
        let rows = ["|Yes.", "|No.", "|Yes, sir.", "|*A", "|Rain", "|Snow"];
        (0..rng.usize(1..5)).map(|_| (0..3).map(|_| rows[rng.usize(..rows.len())]).collect()).collect()
    };
    let project = numbered_game(&["|Yes.|Rain", "|Yes.|No.", "|No.|Snow"]);
    for _ in 0..20 {
        let cutscenes = cutscenes();
        let text = update(project.write("game/s.cues", script(&Vec::from_iter(cutscenes.iter().map(String::as_str)))));
        assert!((1..=6).all(|number| text.contains(&format!("T{number}"))), "{text}");
    }
}

#[test]
fn a_lines_speaker_follows_the_flow() {
    let rows = ": x|*A|Hi|*ACTION_CHOICE|*CHOICE: one|*B|Yes.|*END_CHOICE|*CHOICE: two|Yes.|*END_CHOICE|\
        *END_ACTION_CHOICE|Bye";
    let text = update(Project::new().write("game/s.cues", script(&[rows])));
    for (speaker, source) in [("B", "Yes."), ("A", "Yes."), ("A / B", "Bye")] {
        assert!(text.contains(&format!("msgctxt \"x | {speaker}\"\nmsgid \"{source}\"")), "{text}");
    }
}

#[test]
fn each_node_of_a_story_is_a_scene() {
    let node = |id: &str, next: &str| {
        let lines = json!([{ "speaker": "Ян", "text": "Yes." }]);
        json!({ "id": id, "nodeType": "dialogue", "dialogueLines": lines, "branches": [{ "targetNodeId": next }] })
    };
    let start = json!({ "id": "start", "nodeType": "start", "branches": [{ "targetNodeId": "a" }] });
    let nodes = json!([start, node("a", "b"), node("b", "end"), { "id": "end", "nodeType": "end" }]);
    let text = update(Project::new().json("game/s.json", json!({ "episodes": [{ "id": "one", "nodes": nodes }] })));
    assert!(text.contains("\"one/a | Ян\"") && text.contains("\"one/b | Ян\""), "{text}");
}

#[test]
fn a_translation_of_only_spaces_is_none() {
    let project = Project::new();
    project.write("game/s.cues", script(&[": x|Yes."])).write(PO, catalogue(&[("Yes.", "  ")]));
    assert_eq!(project.trace("game --lang en").fields("line", "text"), ["Yes."]);
}

#[test]
fn check_compares_the_values_and_the_counts_of_tags() {
    let source = "<i>a</i><pause=500><color=#f00><i>b</i> <color=#00f>c</color> d</color>";
    let project = Project::new();
    project.write("game/s.cues", script(&[&format!(": x|{source}")]));
    let check = |translation: &str| project.write(PO, catalogue(&[(source, translation)])).run("check game").text();

    let sound = check("<color=#FF0000>d <color=#0000ff>c</color></color><I>a</i> <i>b</i><pause=500.0>");
    assert!(!sound.contains("this translation"), "{sound}");
    for (from, to, finding) in [
        ("500", "5000", "has `<pause=5000>`"),
        ("#f00", "#0f0", "lacks the `<color=#ff0000>`"),
        ("<i>a</i>", "a", "has 1 of `<i>`, and its source has 2"),
    ] {
        assert!(check(&source.replace(from, to)).contains(finding), "{finding}");
    }
}
