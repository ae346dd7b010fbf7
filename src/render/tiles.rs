//! Finds what of each picture shows: neither clear, nor hidden under something opaque. A software GPU pays for
//! every pixel that it draws, and a real one loses nothing by a few more quads.

use crate::media::Cover;
use crate::model::{Rect, Size, xy};

/// Larger screens get larger tiles, so that planning a frame always costs about the same.
const TILES_ACROSS: f64 = 40.0;

pub(super) struct Tiles {
    screen: Rect,
    side: f64,
    columns: usize,
    hidden: Vec<bool>,
}

impl Tiles {
    pub fn new(size: Size) -> Self {
        let side = f64::from(((size.x.max(size.y) / TILES_ACROSS) as u32).next_multiple_of(16).max(16));
        let [columns, rows] = [size.x, size.y].map(|length| (length / side).ceil() as usize);
        Self { screen: Rect::at(xy(0.0, 0.0), size), side, columns, hidden: vec![false; columns * rows] }
    }

    /// The pieces of `place` to draw, given what is over it; `cover` tells how the thing covers a piece.
    /// Things must come from the top down.
    pub fn visible(&mut self, place: Rect, cover: impl Fn(Rect) -> Cover) -> Vec<(Rect, Cover)> {
        let Some(place) = place.overlap(self.screen) else { return Vec::new() };
        let (first, last) = ((place.min / self.side).map(f64::floor), (place.max / self.side).map(f64::ceil));
        let (mut pieces, mut row_pieces) = (Vec::<(Rect, Cover)>::new(), Vec::<(Rect, Cover)>::new());
        for row in first.y as usize..last.y as usize {
            for column in first.x as usize..last.x as usize {
                let Some((piece, cover)) = self.tile(row, column, place, &cover) else { continue };
                match row_pieces.last_mut() {
                    Some((left, kind)) if *kind == cover && left.max.x == piece.min.x => left.max.x = piece.max.x,
                    _ => row_pieces.push((piece, cover)),
                }
            }
            for (piece, cover) in row_pieces.drain(..) {
                let continues = |(above, kind): &&mut (Rect, Cover)| {
                    *kind == cover && (above.min.x, above.max.x, above.max.y) == (piece.min.x, piece.max.x, piece.min.y)
                };
                match pieces.iter_mut().rev().find(continues) {
                    Some((above, _)) => above.max.y = piece.max.y,
                    None => pieces.push((piece, cover)),
                }
            }
        }
        pieces
    }

    fn tile(&mut self, row: usize, column: usize, place: Rect, cover: impl Fn(Rect) -> Cover) -> Option<(Rect, Cover)> {
        let hidden = self.hidden.get_mut(row * self.columns + column).filter(|hidden| !**hidden)?;
        let corner = xy(column as f64, row as f64) * self.side;
        let tile = Rect::at(corner, xy(self.side, self.side)).overlap(self.screen)?;
        let piece = tile.overlap(place)?;
        let cover = cover(piece);
        *hidden = cover == Cover::Opaque && piece == tile;
        (cover != Cover::Clear).then_some((piece, cover))
    }
}
