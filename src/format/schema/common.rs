//! The keys that several formats share.

use super::builders::{
    Property, Schema, between, flag, list, map, millis, object, one_of, optional, present, required, text, whole_file,
};
use crate::format::ranges;
use crate::format::theme::{ALIGNMENTS, LAYOUTS};
use crate::source::ALLOWABLE;

/// The keys that a file of any format may have at its top.
pub(super) fn script_and_theme() -> Vec<Property> {
    vec![
        optional("script", text()).described("The Lua file; by default, this file's name with .lua"),
        optional("theme", theme()).described("How text looks"),
    ]
}

/// A file that holds only a theme.
pub(super) fn theme_file() -> Schema {
    whole_file(object("theme file", [required("theme", theme()).described("For all that has no theme of its own")]))
}

fn theme() -> Schema {
    let properties = [
        optional("layout", one_of(&LAYOUTS)).described("By default, panel in stories and cue scripts; else subtitle"),
        optional("textSize", between(ranges::TEXT_SIZE)).described("In pixels, on a screen 720 high"),
        optional("textColor", colour()).described("#rgb, #rrggbb or #rrggbbaa"),
        optional("speakerColor", colour()).described("Also the accent of menus"),
        optional("speakers", map(colour())).described("A colour for each speaker's name, by id or name"),
        optional("boxColor", colour()).described("#rgb, #rrggbb or #rrggbbaa"),
        optional("boxWidth", between(ranges::BOX_WIDTH)).described("The share of the screen's width for the box"),
        optional("boxHeight", between(ranges::BOX_HEIGHT))
            .described("Of the panel: up to 1 a share of the screen's height, above that pixels at 720 high"),
        optional("choiceY", between(ranges::CHOICE_Y))
            .described("The middle of menus: up to 1 a share of the screen's height, above that pixels at 720 high"),
        optional("dim", between(ranges::DIM)).described("How much darker listeners are; 0.38 by default"),
        optional("boxImage", text()).described("Nine-slice art for the box"),
        optional("nameImage", text()).described("Nine-slice art behind the speaker's name"),
        optional("choiceImage", text()).described("Nine-slice art for an option"),
        optional("choiceFocusImage", text()).described("Nine-slice art for the option in focus"),
        optional("slice", between(ranges::SLICE))
            .described("The art's unstretched border, in its pixels; 16 by default"),
        optional("cornerRadius", between(ranges::CORNER_RADIUS)).described("In pixels, on a screen 720 high"),
        optional("align", one_of(&ALIGNMENTS)),
        optional("outline", between(ranges::OUTLINE)).described("A border around letters, in pixels at 720 high"),
        optional("outlineColor", colour()).described("Black by default"),
        optional("typeSpeed", between(ranges::TYPE_SPEED)).described("Letters a second; 0 shows lines whole"),
    ];
    object("theme", font_properties().into_iter().chain(properties))
}

/// The keys of a theme, and of a text layer, that name fonts.
pub(super) fn font_properties() -> Vec<Property> {
    vec![
        optional("fonts", list(text())).described("Font files, tried in order before the built-in one"),
        optional("italicFonts", list(text())).described("Font files for <i>; without them, letters are slanted"),
        optional("boldFonts", list(text())).described("Font files for <b>; without them, letters are thickened"),
    ]
}

pub(super) fn colour() -> Schema {
    let mut colour = text();
    colour["pattern"] = "^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$".into();
    colour
}

/// The keys of a spoken line.
pub(super) fn line_properties() -> Vec<Property> {
    vec![
        optional("speaker", text()).described("Empty for a narrator"),
        optional("text", text()),
        optional("durationMs", millis())
            .described("Without it, a cutscene's line is timed by its length, and any other waits"),
        optional("waitForConfirm", flag()).described("Wait for a click, whatever durationMs says"),
        optional("voice", text()).described("A sound file"),
        optional("luaCallback", text()).described("A Lua function to call as the line begins"),
        allow(),
    ]
}

pub(super) fn allow() -> Property {
    let codes = ALLOWABLE.map(|code| (code.name(), code));
    optional("allow", list(present(one_of(&codes)))).described("The warnings that are meant here, and are not told")
}
