//! Reading a story's `sceneTemplates`.

use super::editor_keys::EDITOR_KEYS;
use crate::format::lowering::Lowering;
use crate::format::ranges;
use crate::format::values::within_json;
use crate::source::{Asset, AssetKind, Fields};

/// A background, and names for the positions where characters stand before it.
pub(super) struct SceneTemplate {
    pub background: Option<Asset>,
    /// The name of each slot, and its position from 1 to 5.
    pub slots: Vec<(String, u8)>,
}

impl SceneTemplate {
    pub fn read(fields: &Fields, lowering: &mut Lowering) -> Self {
        fields.ignore(&EDITOR_KEYS);
        fields.ignore(&["name"]);
        let background = lowering.art_at(AssetKind::Picture, fields, "background");

        let mut slots = Vec::new();
        for (name, json) in fields.map("slots") {
            if let Some(position) = within_json(fields.reader, &name, json, ranges::SLOT_POSITION) {
                slots.push((name, position.round() as u8));
            }
        }

        Self { background, slots }
    }
}
