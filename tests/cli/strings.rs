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
