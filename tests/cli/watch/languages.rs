//! Stepping through languages, and editing their files.

use super::*;

#[test]
fn l_steps_through_the_languages_whose_files_are_followed() {
    let line = json!({ "text": "Да", "waitForConfirm": true });
    let (screen, project) =
        desk(json!({ "id": "scene", "imageSegments": [layer("red.png", 0, AGES)], "lines": [line] }));
    paint(&project, "lang/de/red.png", GREEN);
    project.write("lang/en.po", "").write("lang/en/.keep", "");
    let window = watch(&screen, &project);

    screen.xdotool("key l");
    shows(&screen, GREEN);
    screen.xdotool("key l");
    shows(&screen, RED);
    paint(&project, "lang/en/red.png", BLUE);
    shows(&screen, BLUE);

    project.write("lang/en.po", "msgid \"Да");
    screen.wait_to_show("the error", has_error);
    project.write("lang/en.po", "msgid \"Да\"\nmsgstr \"<color=#00ff00><b>YES YES YES</b></color>\"");
    screen
        .wait_to_show("the translation", |frame| !has_error(frame) && frame.count(|pixel| is_near(pixel, GREEN)) > 20);

    screen.xdotool("key l");
    shows(&screen, RED);
    assert_eq!(window.events().all("line").len(), 1);
}
