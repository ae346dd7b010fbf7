//! Laying out for a text that is read from the right.

use crate::model::{Point, Rect, xy};
use crate::text::Block;

/// Takes places as they are for a text that is read from the left, and gives them for the text at hand.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    /// The `x` about which places are flipped, if they are.
    axis: Option<f64>,
}

impl Mirror {
    /// For a text and what goes with it, which all lie `within` a box.
    pub fn for_text(text: &Block, within: Rect) -> Self {
        Self::for_texts(std::slice::from_ref(text), within)
    }

    /// For texts that are to line up, which go the way of most.
    pub fn for_texts(texts: &[Block], within: Rect) -> Self {
        let from_the_right = texts.iter().filter(|text| text.is_right_to_left()).count();
        Self { axis: (2 * from_the_right > texts.len()).then(|| within.center().x) }
    }

    pub fn point(self, point: Point) -> Point {
        self.axis.map_or(point, |axis| xy(2.0 * axis - point.x, point.y))
    }

    pub fn place(self, place: Rect) -> Rect {
        let [one, other] = [place.min, place.max].map(|corner| self.point(corner));
        Rect { min: one.min(other), max: one.max(other) }
    }

    /// The top left corner of a block.
    pub fn corner(self, block: &Block, corner: Point) -> Point {
        self.place(Rect::at(corner, block.size())).min
    }
}
