//! Paths into paintings.

use super::*;

#[test]
fn a_layer_of_any_name_can_be_named() {
    let legacy_name = encoding_rs::WINDOWS_1251.encode("Дальние горы").0.into();
    let project = with_painting(vec![
        squares("Tree", 0..1, RED),
        squares("Tree", 1..2, RED),
        squares("sun/moon #1 at %02d", 2..3, RED),
        squares(" Небо\\и\u{306} ", 3..4, RED),
        PaintedLayer { name: None, legacy_name, ..squares("", 0..4, BLUE) },
    ]);
    let only = |at| std::array::from_fn(|index| if index == at { RED } else { BLACK });
    assert_shows(
        &project,
        &[
            ("a.psd#Tree", only(0)),
            ("a.psd#Tree#2", only(1)),
            ("a.psd#sun/moon #1 at %02d", only(2)),
            ("a.psd#Небо\\й", only(3)),
            ("a.psd#Дальние горы", [BLUE; 4]),
        ],
    );
}

#[test]
fn a_file_that_is_named_with_the_sign_comes_first() {
    let project = with_painting(vec![squares("b.png", 0..4, RED)]);
    project.write("take#2.PSD", project.read("a.psd")).plain("a.psd#b.png", GREEN);
    assert_shows(&project, &[("a.psd#b.png", [GREEN; 4]), ("take#2.PSD", [RED; 4]), ("take#2.PSD#b.png", [RED; 4])]);
}

#[test]
fn an_unknown_layer_comes_with_the_nearest() {
    let project = with_painting(vec![
        squares("Hills", 0..1, RED),
        PaintedLayer::group("Town", vec![squares("Roofs", 0..1, RED)]),
    ]);
    for (written, nearest) in [("Hils", "Hills"), ("Roofs", "Town/Roofs"), ("Rofs", "Town/Roofs"), ("town", "Town")] {
        let said = checked(&project, &format!("a.psd#{written}"), 1);
        assert!(said.contains(&format!("no layer `{written}`; did you mean `{nearest}`?")), "{said}");
    }
    project.run("render scene.json --at 0 -o a.png").exits_with(1).says(&["scene.json", "did you mean `Town`?"]);
    assert!(checked(&project, "b.psd#Hills", 1).contains("cannot find `b.psd`; did you mean `a.psd`?"));
}

#[test]
fn a_script_finds_a_layer_without_the_ending_but_prefers_an_export() {
    let project = with_painting(vec![squares("Day", 0..4, RED), squares("Night", 0..4, BLUE)]);
    let background = |name: &str| {
        project.write("s.cues", format!("*CUTSCENE: s\n*BG: {name}\n*WAIT: 9\n*END_CUTSCENE\n"));
        project.frame("s.cues --at 5000 --size 64x16").center()
    };
    assert_eq!([background("a.psd#Day"), background("a#Day"), background("a")], [RED, RED, BLUE]);
    project.plain("BG/a.png", GREEN);
    assert_eq!(background("a"), GREEN);
}

#[test]
fn layers_play_from_a_pack() {
    let project = with_painting(vec![PaintedLayer::group("Town", vec![squares("Roofs", 1..2, RED)])]);
    show(&project, &["a.psd#Town/Roofs"]);
    project.write("game/a.psd", project.read("a.psd")).write("game/scene.json", project.read("scene.json"));
    project.run("pack game -o game.pak").succeeds();
    project.frame("game.pak --at 0 --size 64x16").assert_like(&of_squares([BLACK, RED, BLACK, BLACK]), 0);
}

#[test]
fn a_painting_is_not_written_over() {
    let project = with_painting(vec![squares("Sky", 0..4, RED)]);
    std::fs::hard_link(project.path("a.psd"), project.path("out.png")).unwrap();
    show(&project, &["a.psd#Sky"])
        .run("render scene.json --at 0 -o out.png")
        .exits_with(1)
        .says(&["`a.psd` is in use"]);
}
