//! Which way each part of a text runs, by Unicode's bidirectional algorithm.

use unicode_bidi::{BidiClass, BidiInfo, Direction, Level, bidi_class};

/// No character before this one runs from the right, or makes others do so.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';

/// The directions of a text. Both lists are empty if all of it runs from the left.
#[derive(Default)]
pub(super) struct Directions {
    /// How deep each byte is embedded. An odd level runs from the right.
    levels: Vec<Level>,
    /// The level of each byte's paragraph.
    paragraph_levels: Vec<Level>,
}

impl Directions {
    /// A paragraph runs the way of its first letter. One without letters runs the way of the text's first.
    pub fn of(text: &str) -> Self {
        let mut directions = Self::default();
        if !text.chars().any(changes_order) {
            return directions;
        }

        let of_text = level_of(unicode_bidi::get_base_direction_full(text)).unwrap_or(Level::ltr());
        for paragraph in text.split_inclusive(|character| bidi_class(character) == BidiClass::B) {
            let level = level_of(unicode_bidi::get_base_direction(paragraph)).unwrap_or(of_text);
            directions.levels.extend(BidiInfo::new(paragraph, Some(level)).levels);
            directions.paragraph_levels.resize(directions.levels.len(), level);
        }
        directions
    }

    pub fn is_all_left_to_right(&self) -> bool {
        self.levels.is_empty()
    }

    pub fn level_at(&self, byte: usize) -> Level {
        self.levels.get(byte).copied().unwrap_or(Level::ltr())
    }

    pub fn is_paragraph_right_to_left(&self, byte: usize) -> bool {
        self.paragraph_levels.get(byte).is_some_and(Level::is_rtl)
    }

    /// Takes the things of one row in the order in which they are read, and gives them from left to right.
    pub fn left_to_right<T: Copy>(&self, things: &[T], byte_of: impl Fn(&T) -> usize) -> Vec<T> {
        let levels: Vec<Level> = things.iter().map(|thing| self.level_at(byte_of(thing))).collect();
        BidiInfo::reorder_visual(&levels).into_iter().map(|index| things[index]).collect()
    }
}

fn changes_order(character: char) -> bool {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    character >= FIRST_RIGHT_TO_LEFT && matches!(bidi_class(character), R | AL | AN | RLE | RLI | RLO)
}

fn level_of(direction: Direction) -> Option<Level> {
    match direction {
        Direction::Ltr => Some(Level::ltr()),
        Direction::Rtl => Some(Level::rtl()),
        Direction::Mixed => None,
    }
}
