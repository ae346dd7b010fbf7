//! `cutscene pack`, and zips in the place of folders.

use crate::support::{BLUE, GREEN, Project, RED, zip};
use serde_json::json;

const SCENE: &str = r#"{ "id": "a", "imageSegments": [{ "path": "art/небо.png", "endMs": 1000 }] }"#;
const AT_500: &str = "--size 64x36 --at 500";

/// A green cutscene in the folder `game`.
fn game() -> Project {
    let project = Project::new();
    project.write("game/scene.json", SCENE).plain("game/art/небо.png", GREEN);
    project
}

#[test]
fn a_pack_plays_sounds_and_is_checked_as_its_folder_is() {
    let project = Project::new();
    let script = "*CUTSCENE: one\n*BG: sky\n*BGM: theme\n*INCLUDE: parts/talk\n*CALL: ring\n*WAIT: 1\n*END_CUTSCENE";
    project.write("game/tale.cues", script).write("game/parts/talk.cues", "*ANNA, 2\nДа.");
    project.write("game/tale.lua", "function ring() cutscene.play_sound(require('lib.names').bell) end");
    project.write("game/lib/names.lua", "return { bell = 'bell.wav' }");
    project.write("game/lang/en.po", "msgctxt \"one | ANNA\"\nmsgid \"Да.\"\nmsgstr \"Yes.\"\n");
    project.plain("game/BG/sky.webp", BLUE).plain("game/Characters/ANNA/default.png", RED);
    project.tone("game/BGM/theme.ogg", 300, 700).tone("game/bell.wav", 900, 500);
    project.run("pack game -o game.pak").succeeds();

    let results = |path| {
        let trace = project.trace(&format!("{path} --lang en"));
        let frame = project.frame(&format!("{path} --size 320x180 --at 900"));
        let findings = project.run(&format!("check {path} --json")).succeeds().text().lines().count();
        (trace, frame, project.mix(path).samples, findings)
    };
    let loose = results("game");
    assert_eq!(loose.0.fields("line", "text"), ["Yes."]);

    std::fs::remove_dir_all(project.path("game")).unwrap();
    assert!(results("game.pak") == loose);
    assert_eq!(project.names_in(""), ["frame.png", "game.pak", "mix.wav"]);
}

#[test]
fn the_same_files_give_the_same_bytes_whenever_and_wherever_they_were_saved() {
    let project = game();
    project.plain("copy/art/небо.png", GREEN).write("copy/scene.json", SCENE);
    project.write("copy/.git/secret", "x").write("copy/.scene.json.swp", "x");
    let file = std::fs::File::options().write(true).open(project.path("copy/scene.json")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();

    project.run("pack game -o game.pak").succeeds();
    for _ in 0..2 {
        project.run("pack copy -o copy/inside.pak").succeeds();
        assert!(project.read("copy/inside.pak") == project.read("game.pak"));
    }
}

#[test]
fn content_with_an_error_or_art_from_outside_is_refused_and_the_earlier_pack_stays() {
    let project = game();
    project.plain("outside.png", RED).run("pack game -o game.pak").succeeds();
    let earlier = project.read("game.pak");

    for path in ["absent.png", "../outside.png"] {
        project.write("game/scene.json", SCENE.replace("art/небо.png", path));
        project.run("pack game -o game.pak").exits_with(1).says(&["scene.json", path]);
        assert!(project.read("game.pak") == earlier);
    }
    project.run("pack game --patch -o game/scene.json").exits_with(1).says(&["scene.json"]);
}

#[test]
fn a_later_pack_replaces_the_same_paths() {
    let project = game();
    project.plain("patch/Art/Небо.png", RED).run("pack patch -o patch.pak").exits_with(1);
    project.run("pack patch --patch -o patch.pak").succeeds();
    project.run("pack game -o game.pak").succeeds();

    project.frame(&format!("game.pak patch.pak {AT_500}")).assert_plain(RED);
    project.frame(&format!("patch.pak game.pak {AT_500}")).assert_plain(GREEN);
}

#[test]
fn a_zip_plays_as_any_file_manager_makes_it() {
    let project = game();
    let picture = project.read("game/art/небо.png");
    let in_code_page = |name| encoding_rs::IBM866.encode(name).0.to_vec();
    let names: [[Vec<u8>; 3]; 4] = [
        ["scene.json".into(), "art/небо.png".into(), "art/".into()],
        ["Игра/scene.json".into(), "Игра/art/небо.png".into(), "__MACOSX/Игра/._scene.json".into()],
        [r"game\scene.json".into(), r"game\art\небо.png".into(), r"game\art\".into()],
        ["Моя игра/scene.json", "Моя игра/art/небо.png", "Моя игра/Прочитай меня.doc"].map(in_code_page),
    ];

    for [scene, art, other] in names {
        project.write("game.zip", zip(&[(scene, SCENE.as_bytes()), (art, &picture), (other, b"")]));
        project.frame(&format!("game.zip {AT_500}")).assert_plain(GREEN);
    }
}

#[test]
fn nothing_outside_a_pack_is_read() {
    let project = game();
    project.plain("outside.png", RED).write("outside.cues", "Secret.").write("outside.lua", "print('secret')");
    let absolute = project.path("outside.png").display().to_string();

    for path in ["outside.png", "../outside.png", "art/../../outside.png", &absolute] {
        project.write("a.pak", zip(&[("scene.json", SCENE.replace("art/небо.png", path))]));
        project.run(&format!("render a.pak {AT_500} -o a.png")).exits_with(1).says(&["outside.png"]);
    }
    let with_script = json!({ "id": "a", "durationMs": 5, "script": "../outside.lua" }).to_string();
    for file in [("a.cues", "*CUTSCENE\n*INCLUDE: ../outside.cues\n*END_CUTSCENE"), ("a.json", &with_script)] {
        project.write("a.pak", zip(&[file])).run("trace a.pak").exits_with(1).says(&["outside"]);
    }
    project
        .write("a.pak", zip(&[("../scene.json", SCENE)]))
        .run("list a.pak")
        .exits_with(1)
        .says(&["a.pak", "outside"]);
}

#[test]
fn a_damaged_or_swollen_pack_is_an_error_that_names_it() {
    let project = game();
    let whole = zip(&[("scene.json", SCENE.as_bytes()), ("art/небо.png", &project.read("game/art/небо.png"))]);
    let changed_at = |place: usize| {
        let mut bytes = whole.clone();
        bytes[place] ^= 0x55;
        bytes
    };
    let picture_end = whole.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let swollen = format!("{SCENE}{}", " ".repeat(65 << 20));

    let cases = [
        (Vec::new(), "damaged"),
        (whole[..whole.len() - 25].to_vec(), "damaged"),
        (changed_at(60), "scene.json"),
        (changed_at(picture_end - 30), "небо.png"),
        (zip(&[("scene.json", swollen)]), "64 MB"),
    ];
    for (bytes, cause) in cases {
        project
            .write("bad.pak", bytes)
            .run(&format!("render bad.pak {AT_500} -o a.png"))
            .exits_with(1)
            .says(&["bad.pak", cause]);
    }
}

#[test]
fn a_short_name_in_the_code_page_of_a_russian_or_a_western_windows_is_found() {
    let project = game();
    let picture = project.read("game/art/небо.png");
    let names: [(&str, &[u8]); 4] =
        [("фон", b"\xe4\xae\xad"), ("bg_я", b"bg_\xef"), ("café", b"caf\x82"), ("Größe", b"Gr\x94\xe1e")];

    for (name, raw) in names {
        let scene = SCENE.replace("art/небо", name).into_bytes();
        project.write("a.zip", zip(&[(b"a.json".to_vec(), &scene), ([raw, b".png"].concat(), &picture)]));
        project.run("check a.zip").succeeds();
    }
}
