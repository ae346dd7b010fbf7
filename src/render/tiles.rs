//! Finds what of each picture shows: neither clear, nor hidden under something opaque. A software GPU pays for
//! every pixel that it draws, and a real one loses nothing by a few more quads.

use crate::media::Cover;
use crate::model::{Point, Rect, Size, xy};

/// Larger screens get larger tiles, so that planning a frame always costs about the same.
const TILES_ACROSS: f64 = 40.0;
/// A tile's side is a multiple of this many pixels.
const SIDE_STEP: u32 = 16;
/// Lower bands would follow an outline more closely, but each is a quad, which costs as much as some hundred pixels.
const BAND_HEIGHT: u32 = 12;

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
    pub showing: Showing,
}

/// How an item shows in a rectangle of the screen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Showing {
    pub cover: Cover,
    /// Whether it takes the dearer brushes of `shaders/layer.wgsl`.
    pub needs_layer_shader: bool,
}

impl From<Cover> for Showing {
    fn from(cover: Cover) -> Self {
        Self { cover, needs_layer_shader: false }
    }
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
    /// `showing_in` tells how the item shows in a rectangle of the screen.
    pub fn visible_pieces(&mut self, place: Rect, showing_in: impl Fn(Rect) -> Showing) -> Vec<VisiblePiece> {
        let Some(place) = place.overlap(self.screen) else { return Vec::new() };
        let start = (place.min / self.side).map(f64::floor);
        let end = (place.max / self.side).map(f64::ceil);

        let mut pieces = Vec::new();
        let mut pieces_in_row = Vec::new();
        for row in start.y as usize..end.y as usize {
            for column in start.x as usize..end.x as usize {
                if let Some(piece) = self.place_on_tile(row, column, place, &showing_in) {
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
        showing_in: impl Fn(Rect) -> Showing,
    ) -> Option<VisiblePiece> {
        let index = row * self.columns + column;
        if *self.is_hidden.get(index)? {
            return None;
        }

        let tile = self.tile(index);
        let place = tile.overlap(item_place)?;
        let showing = showing_in(place);
        self.is_hidden[index] = showing.cover == Cover::Opaque && place == tile;
        (showing.cover != Cover::Clear).then_some(VisiblePiece { place, showing })
    }

    fn tile(&self, index: usize) -> Rect {
        let corner = xy((index % self.columns) as f64, (index / self.columns) as f64) * self.side;
        Rect { min: corner, max: (corner + self.side).min(self.screen.max) }
    }

    /// These tiles for what is inside a group, with those hidden too in which the group does not show.
    pub fn inside_group(&self, does_group_miss: impl Fn(Rect) -> bool) -> Self {
        let is_hidden = |(index, is_hidden): (usize, &bool)| *is_hidden || does_group_miss(self.tile(index));
        Self { is_hidden: self.is_hidden.iter().enumerate().map(is_hidden).collect(), ..*self }
    }

    pub fn are_all_hidden(&self) -> bool {
        !self.is_hidden.contains(&false)
    }

    /// Whether the tile that a piece lies in is hidden.
    pub fn is_hidden(&self, piece: Rect) -> bool {
        let Point { x: column, y: row } = piece.center() / self.side;
        self.is_hidden[row as usize * self.columns + column as usize]
    }
}

/// Cuts pieces into low bands, and keeps of each what `trimmed` leaves.
pub(super) fn trim_in_bands(pieces: &[VisiblePiece], trimmed: impl Fn(Rect) -> Option<Rect>) -> Vec<VisiblePiece> {
    let mut bands = Vec::new();
    for &VisiblePiece { place, showing } in pieces {
        let mut bands_of_piece = Vec::new();
        for top in (place.min.y as u32..place.max.y.ceil() as u32).step_by(BAND_HEIGHT as usize) {
            let band = Rect::at(xy(place.min.x, top.into()), xy(place.size().x, BAND_HEIGHT.into()));
            if let Some(place) = band.overlap(place).and_then(&trimmed) {
                push_or_heighten(&mut bands_of_piece, VisiblePiece { place, showing });
            }
        }
        bands.append(&mut bands_of_piece);
    }
    bands
}

impl VisiblePiece {
    /// Whether this piece is like `next`, which is of the same row, and ends where that begins.
    fn continues_right_in(&self, next: &Self) -> bool {
        self.showing == next.showing && self.place.max.x == next.place.min.x
    }

    /// Whether this piece is like `next`, is as wide, and lies right on top of it.
    fn continues_down_in(&self, next: &Self) -> bool {
        self.showing == next.showing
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
