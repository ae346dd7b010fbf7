//! What cannot be honoured, and what cannot be read.

use super::*;

#[test]
fn what_cannot_be_drawn_is_named_where_it_would_show() {
    let paint = |name| squares(name, 0..1, RED);
    let unhonoured = [
        PaintedLayer::empty("Curves").with_block(b"curv", &[0; 4]),
        paint("Glow").with_block(b"lfx2", b"masterFXSwitchbool\x01enabbool\0enabbool\x01"),
        paint("Overlay").blended(b"over"),
        paint("Cut").with_block(b"vmsk", &[0, 0, 0, 3, 0, 0, 0, 0]),
        PaintedLayer::empty("Fill").with_block(b"SoCo", &[0; 4]),
    ];
    let honoured = [
        paint("Shape").with_block(b"SoCo", &[0; 4]).with_block(b"vmsk", &[0, 0, 0, 3, 0, 0, 0, 0]),
        paint("No glow").with_block(b"lfx2", b"masterFXSwitchbool\0enabbool\x01").with_block(b"lrFX", &[0; 4]),
        paint("Hidden").blended(b"over").hidden(),
    ];
    let project = with_painting(vec![PaintedLayer::group("All", [&unhonoured[..], &honoured].concat())]);

    let said = checked(&project, "a.psd#All", 0);
    assert_eq!(said.matches(r#""code":"unmerged""#).count(), unhonoured.len(), "{said}");
    for layer in unhonoured {
        assert!(said.contains(&format!("`All/{}`", layer.name.unwrap())), "{said}");
    }
    project.run("render scene.json --at 0 -o a.png").succeeds().says(&["`All/Curves`", "merge it"]);
    assert_eq!(checked(&project, "a.psd#All/Shape", 0), "");
}

#[test]
fn a_file_that_is_cut_short_is_refused_though_the_layer_is_whole() {
    let project = Project::new();
    for packing in [Packing::Raw, Packing::RunLengths, Packing::Zip] {
        let bytes = Painting { packing, ..Painting::new(SIZE, vec![squares("Sky", 0..4, RED)]) }.bytes();
        for kept in [0, 20, bytes.len() / 3, bytes.len() - 12] {
            project.write("a.psd", &bytes[..kept]);
            show(&project, &["a.psd#Sky"])
                .run("render scene.json --at 0 -o a.png")
                .exits_with(1)
                .says(&["`a.psd`", "half-written"]);
        }
    }
}

#[test]
fn another_mode_or_depth_and_too_large_a_canvas_are_refused_with_the_cure() {
    let project = with_painting(vec![squares("Sky", 0..4, RED)]);
    let whole = project.read("a.psd");
    for (at, byte, expected) in [(25, 4, "CMYK"), (25, 9, "convert it to RGB"), (23, 32, "32 bits"), (19, 1, "32,768")]
    {
        let mut bytes = whole.clone();
        bytes[at] = byte;
        let said = checked(project.write("a.psd", bytes), "a.psd", 1);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn too_many_too_deep_and_too_large_layers_are_refused_with_the_limit() {
    let nested =
        |depth| (0..depth).fold(squares("Sky", 0..4, RED), |inner, _| PaintedLayer::group("Group", vec![inner]));
    assert_shows(&with_painting(vec![nested(16)]), &[("a.psd", [RED; 4])]);

    let long = PaintedLayer::plain("Long", [0, 0], [40_000, 1], RED);
    let excesses =
        [(vec![nested(17)], "16 deep"), (vec![PaintedLayer::empty("a"); 8001], "8,000"), (vec![long], "`Long`")];
    for (layers, expected) in excesses {
        let said = checked(&with_painting(layers), "a.psd", 1);
        assert!(said.contains(expected) && said.contains(r#""code":"limit""#), "{said}");
    }
}

#[test]
fn an_allowed_warning_is_still_told_for_another_layer_of_the_same_plane() {
    let project = with_painting(vec![squares("Overlay", 0..4, RED).blended(b"over")]);
    let told = json!({ "path": "a.psd#Overlay", "endMs": 1000 });
    let mut allowed = told.clone();
    allowed["allow"] = json!(["unmerged"]);

    for (layers, count) in [([&allowed, &told], 1), ([&told, &told], 1), ([&allowed, &allowed], 0)] {
        project.json("scene.json", json!({ "id": "a", "imageSegments": layers }));
        assert_eq!(project.run("check scene.json --json").text().matches("unmerged").count(), count);
    }
}
