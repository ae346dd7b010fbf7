//! A layered layout: cards in rows, so that links run downwards and cross little. Between each two rows of cards
//! lies a row for labels, and a link keeps a place free in every row that it passes.

use super::Link;
use crate::model::{Point, Rect, Size, xy};

const GAP: Size = xy(26.0, 22.0);
/// A link that passes more rows than this goes straight, or a large story's diagram would grow with its square.
const LONGEST_ROUTED: usize = 60;

pub(super) struct Layout {
    pub cards: Vec<Rect>,
    /// For each link, the places that it passes from top to bottom. Its label is in the first.
    pub routes: Vec<Route>,
    /// The top and the bottom of each row; those of cards are the even ones.
    pub rows: Vec<(f64, f64)>,
    pub size: Size,
}

pub(super) struct Route {
    pub upper: usize,
    pub lower: usize,
    /// Each with its row.
    pub places: Vec<(Rect, usize)>,
}

struct Item {
    size: Size,
    row: usize,
    x: f64,
    neighbours: [Vec<usize>; 2],
}

/// A row for each card, by the longest way to it. Links that close a loop are left out of the reckoning.
fn rows_of(count: usize, links: &[Link]) -> Vec<usize> {
    let mut onward = vec![Vec::new(); count];
    links.iter().rev().for_each(|link| onward[link.from].push(link.to));
    let (mut unvisited, mut seen, mut finished) = (onward.clone(), vec![false; count], Vec::new());
    for root in 0..count {
        let mut path = if std::mem::replace(&mut seen[root], true) { Vec::new() } else { vec![root] };
        while let Some(&card) = path.last() {
            match unvisited[card].pop() {
                Some(next) => path.extend((!std::mem::replace(&mut seen[next], true)).then_some(next)),
                None => finished.extend(path.pop()),
            }
        }
    }
    let (mut rows, mut placed) = (vec![0; count], vec![false; count]);
    for card in finished.into_iter().rev() {
        placed[card] = true;
        onward[card]
            .iter()
            .filter(|next| !placed[**next])
            .for_each(|next| rows[*next] = rows[*next].max(rows[card] + 1));
    }
    rows
}

/// `cards` may say which row they are in.
pub(super) fn arrange(cards: &[(Size, Option<usize>)], links: &[Link], labels: &[Size]) -> Layout {
    let item = |size, row| Item { size, row, x: 0.0, neighbours: Default::default() };
    let mut items: Vec<_> = cards
        .iter()
        .zip(rows_of(cards.len(), links))
        .map(|((size, given), row)| item(*size, 2 * given.unwrap_or(row)))
        .collect();
    let mut chains = Vec::new();
    for (link, label) in links.iter().zip(labels) {
        let (upper, lower) =
            if items[link.from].row <= items[link.to].row { (link.from, link.to) } else { (link.to, link.from) };
        let (first, span) = (items.len(), items[lower].row - items[upper].row);
        let passed = items[upper].row + 1..items[upper].row + if span > LONGEST_ROUTED { 2 } else { span.max(2) };
        items.extend(passed.enumerate().map(|(nth, row)| item(if nth == 0 { *label } else { Size::default() }, row)));
        let chain: Vec<_> = [upper].into_iter().chain(first..items.len()).chain([lower]).collect();
        for pair in chain.windows(2) {
            let (above, below) =
                if items[pair[0]].row < items[pair[1]].row { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            items[above].neighbours[1].push(below);
            items[below].neighbours[0].push(above);
        }
        chains.push((upper, lower, first..items.len()));
    }
    let mut rows = vec![Vec::new(); items.iter().map(|item| item.row + 1).max().unwrap_or_default()];
    items.iter().enumerate().for_each(|(index, item)| rows[item.row].push(index));
    untangle(&mut items, &mut rows);
    let left = items.iter().map(|item| item.x - item.size.x / 2.0).fold(f64::INFINITY, f64::min);
    let mut bottom = -GAP.y;
    let band = |row: &Vec<usize>| {
        let top = bottom + GAP.y;
        bottom = top + row.iter().map(|item| items[*item].size.y).fold(0.0, f64::max);
        (top, bottom)
    };
    let bands: Vec<_> = rows.iter().map(band).collect();
    let place = |item: &Item| Rect::at(xy(item.x - item.size.x / 2.0 - left, bands[item.row].0), item.size);
    let route = |(upper, lower, chain): (_, _, std::ops::Range<usize>)| Route {
        upper,
        lower,
        places: items[chain].iter().map(|item| (place(item), item.row)).collect(),
    };
    let size = items.iter().map(|item| place(item).max).fold(Point::default(), Point::max);
    Layout {
        cards: items[..cards.len()].iter().map(place).collect(),
        routes: chains.into_iter().map(route).collect(),
        size,
        rows: bands,
    }
}

/// Sweeps down and up. At first each row is sorted by where its neighbours are; at last it is only straightened.
fn untangle(items: &mut [Item], rows: &mut [Vec<usize>]) {
    for sweep in 0..24 {
        let (side, reorder) = (sweep % 2, sweep < 9);
        for index in 0..rows.len() {
            let row = if side == 0 { &mut rows[index] } else { &mut rows[rows.len() - 1 - index] };
            let wish = |item: &Item| {
                let around: Vec<_> = if reorder { item.neighbours[side].clone() } else { item.neighbours.concat() };
                if around.is_empty() {
                    item.x
                } else {
                    around.iter().map(|other| items[*other].x).sum::<f64>() / around.len() as f64
                }
            };
            let mut wishes: Vec<_> = row.iter().map(|item| (wish(&items[*item]), *item)).collect();
            if reorder {
                wishes.sort_by(|one, other| one.0.total_cmp(&other.0));
            }
            *row = wishes.iter().map(|(_, item)| *item).collect();
            spread(items, &wishes);
        }
    }
}

/// Puts a row's items as near to their wishes as they can be in this order, by pooling those that would overlap.
fn spread(items: &mut [Item], wishes: &[(f64, usize)]) {
    let (mut pools, mut offsets, mut used) = (Vec::<(f64, usize)>::new(), Vec::new(), 0.0);
    for (wish, item) in wishes {
        let width = items[*item].size.x + if items[*item].size.x > 0.0 { GAP.x } else { GAP.x / 2.0 };
        offsets.push(used + width / 2.0);
        let mut pool = (wish - used - width / 2.0, 1);
        used += width;
        while let Some(before) = pools.pop_if(|before| before.0 / before.1 as f64 > pool.0 / pool.1 as f64) {
            pool = (pool.0 + before.0, pool.1 + before.1);
        }
        pools.push(pool);
    }
    let shifts = pools.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    wishes.iter().zip(offsets).zip(shifts).for_each(|(((_, item), offset), shift)| items[*item].x = offset + shift);
}
