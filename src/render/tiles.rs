//! Finds what of each picture shows: neither clear, nor hidden under something opaque. A software GPU pays for
//! every pixel that it draws, and a real one loses nothing by a few more quads.

use crate::media::Cover;
use crate::model::{Rect, Size, xy};

/// Larger screens get larger tiles, so that planning a frame always costs about the same.
const TILES_ACROSS: f64 = 40.0;
/// A tile's side is a multiple of this many pixels.
const SIDE_STEP: u32 = 16;

/// The screen as a grid of squares, each of which may be hidden by what has been placed so far.
pub(super) struct Tiles {
    screen: Rect,
    side: f64,
    columns: usize,
    /// Whether something opaque lies over the whole of a tile, row by row.
    is_hidden: Vec<bool>,
}

/// A rectangle of the screen in which an item shows.
#[derive(Clone, Copy)]
pub(super) struct VisiblePiece {
    pub place: Rect,
    pub cover: Cover,
}

impl Tiles {
    pub fn new(screen: Size) -> Self {
        let rough_side = (screen.x.max(screen.y) / TILES_ACROSS) as u32;
        let side = f64::from(rough_side.next_multiple_of(SIDE_STEP).max(SIDE_STEP));
        let columns = (screen.x / side).ceil() as usize;
        let rows = (screen.y / side).ceil() as usize;
        Self { screen: Rect::at(xy(0.0, 0.0), screen), side, columns, is_hidden: vec![false; columns * rows] }
    }

    /// Places an item, and gives the pieces of it to draw. Items must come from the top down.
    /// `cover_of` tells how the item covers a rectangle of the screen.
    pub fn visible_pieces(&mut self, place: Rect, cover_of: impl Fn(Rect) -> Cover) -> Vec<VisiblePiece> {
        let Some(place) = place.overlap(self.screen) else { return Vec::new() };
        let start = (place.min / self.side).map(f64::floor);
        let end = (place.max / self.side).map(f64::ceil);

        let mut pieces = Vec::new();
        let mut pieces_in_row = Vec::new();
        for row in start.y as usize..end.y as usize {
            for column in start.x as usize..end.x as usize {
                if let Some(piece) = self.place_on_tile(row, column, place, &cover_of) {
                    push_or_widen(&mut pieces_in_row, piece);
                }
            }
            for piece in pieces_in_row.drain(..) {
                push_or_heighten(&mut pieces, piece);
            }
        }
        pieces
    }

    /// Gives what shows of an item in one tile, and notes whether the item hides that tile.
    fn place_on_tile(
        &mut self,
        row: usize,
        column: usize,
        item_place: Rect,
        cover_of: impl Fn(Rect) -> Cover,
    ) -> Option<VisiblePiece> {
        let is_hidden = self.is_hidden.get_mut(row * self.columns + column)?;
        if *is_hidden {
            return None;
        }

        let corner = xy(column as f64, row as f64) * self.side;
        let tile = Rect::at(corner, xy(self.side, self.side)).overlap(self.screen)?;
        let place = tile.overlap(item_place)?;

        let cover = cover_of(place);
        *is_hidden = cover == Cover::Opaque && place == tile;
        (cover != Cover::Clear).then_some(VisiblePiece { place, cover })
    }
}

impl VisiblePiece {
    /// Whether this piece is like `next`, which is of the same row, and ends where that begins.
    fn continues_right_in(&self, next: &Self) -> bool {
        self.cover == next.cover && self.place.max.x == next.place.min.x
    }

    /// Whether this piece is like `next`, is as wide, and lies right on top of it.
    fn continues_down_in(&self, next: &Self) -> bool {
        self.cover == next.cover
            && self.place.min.x == next.place.min.x
            && self.place.max.x == next.place.max.x
            && self.place.max.y == next.place.min.y
    }
}

fn push_or_widen(pieces_in_row: &mut Vec<VisiblePiece>, piece: VisiblePiece) {
    match pieces_in_row.last_mut() {
        Some(left) if left.continues_right_in(&piece) => left.place.max.x = piece.place.max.x,
        _ => pieces_in_row.push(piece),
    }
}

fn push_or_heighten(pieces: &mut Vec<VisiblePiece>, piece: VisiblePiece) {
    match pieces.iter_mut().rev().find(|above| above.continues_down_in(&piece)) {
        Some(above) => above.place.max.y = piece.place.max.y,
        None => pieces.push(piece),
    }
}
