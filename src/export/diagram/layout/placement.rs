//! From the sizes of cards and labels to their places.

use super::rows;
use super::slots::{self, LayoutSlot};
use crate::export::diagram::content::CardLink;
use crate::model::{Point, Rect, Size, xy};
use std::ops::Range;

/// A row of cards takes one band, and the labels under it another.
const BANDS_PER_ROW: usize = 2;
const GAP_BETWEEN_BANDS: f64 = 22.0;
/// A link that spans more bands than this goes straight, or a large story's diagram would grow with its square.
const MOST_BANDS_ROUTED: usize = 60;

/// What the layout needs to know of a card.
pub(in crate::export::diagram) struct CardToPlace {
    pub size: Size,
    /// The row that the card must be in. Without one, its links decide.
    pub row: Option<usize>,
}

/// Where the cards and links of a diagram lie. Both are in the diagram's own order.
pub(in crate::export::diagram) struct DiagramLayout {
    pub cards: Vec<Rect>,
    pub links: Vec<LinkPath>,
    pub bands: Vec<Band>,
    pub size: Size,
}

/// A horizontal strip of a diagram, as high as the highest thing in it.
#[derive(Clone, Copy)]
pub(in crate::export::diagram) struct Band {
    pub top: f64,
    pub bottom: f64,
}

/// The course of a link from top to bottom, whichever way it points. Its two cards may also be in one row.
pub(in crate::export::diagram) struct LinkPath {
    pub upper_card: usize,
    pub lower_card: usize,
    /// The places that the link passes. There is at least one, and the first holds the label.
    pub waypoints: Vec<Waypoint>,
}

/// The place that is kept free for a link in one band.
pub(in crate::export::diagram) struct Waypoint {
    pub place: Rect,
    pub band: usize,
}

impl LinkPath {
    pub fn first_waypoint(&self) -> &Waypoint {
        &self.waypoints[0]
    }

    pub fn last_waypoint(&self) -> &Waypoint {
        &self.waypoints[self.waypoints.len() - 1]
    }
}

impl DiagramLayout {
    /// `label_sizes` has a size for each of `links`.
    pub fn new(cards: &[CardToPlace], links: &[CardLink], label_sizes: &[Size]) -> Self {
        // The slots of the cards come first, so a card's index is also that of its slot.
        let mut slots = card_slots(cards, links);
        let mut slots_by_link = Vec::new();
        for (link, label_size) in links.iter().zip(label_sizes) {
            slots_by_link.push(add_link_slots(&mut slots, link, *label_size));
        }

        let mut slots_by_band = group_by_band(&slots);
        slots::arrange(&mut slots, &mut slots_by_band);
        let bands = stack_bands(&slots, &slots_by_band);

        let leftmost = slots.iter().map(LayoutSlot::left).fold(f64::INFINITY, f64::min);
        let place_of = |slot: &LayoutSlot| Rect::at(xy(slot.left() - leftmost, bands[slot.band].top), slot.size);
        let waypoint_of = |slot: &LayoutSlot| Waypoint { place: place_of(slot), band: slot.band };
        let path_of = |link: LinkSlots| LinkPath {
            upper_card: link.upper_card,
            lower_card: link.lower_card,
            waypoints: slots[link.waypoints].iter().map(waypoint_of).collect(),
        };

        Self {
            cards: slots[..cards.len()].iter().map(place_of).collect(),
            links: slots_by_link.into_iter().map(path_of).collect(),
            size: slots.iter().map(|slot| place_of(slot).max).fold(Point::default(), Point::max),
            bands,
        }
    }

    /// The band of each row of cards, from the top.
    pub fn card_bands(&self) -> impl Iterator<Item = &Band> {
        self.bands.iter().step_by(BANDS_PER_ROW)
    }
}

fn card_slots(cards: &[CardToPlace], links: &[CardLink]) -> Vec<LayoutSlot> {
    let rows_by_links = rows::assign(cards.len(), links);
    let slots = cards.iter().zip(rows_by_links).map(|(card, row_by_links)| {
        let row = card.row.unwrap_or(row_by_links);
        LayoutSlot::new(card.size, BANDS_PER_ROW * row)
    });
    slots.collect()
}

/// The indices of the slots that a link runs through.
struct LinkSlots {
    upper_card: usize,
    lower_card: usize,
    waypoints: Range<usize>,
}

/// Adds a slot for a link's label and one for each further band that the link passes, and joins them to its cards.
fn add_link_slots(slots: &mut Vec<LayoutSlot>, link: &CardLink, label_size: Size) -> LinkSlots {
    let points_up = slots[link.from].band > slots[link.to].band;
    let upper_card = if points_up { link.to } else { link.from };
    let lower_card = if points_up { link.from } else { link.to };
    let upper_band = slots[upper_card].band;
    let lower_band = slots[lower_card].band;

    let first_waypoint = slots.len();
    let label_band = upper_band + 1;
    slots.push(LayoutSlot::new(label_size, label_band));
    if lower_band - upper_band <= MOST_BANDS_ROUTED {
        for band in label_band + 1..lower_band {
            slots.push(LayoutSlot::new(Size::default(), band));
        }
    }
    let waypoints = first_waypoint..slots.len();

    let mut previous = upper_card;
    for next in waypoints.clone().chain([lower_card]) {
        slots::join(slots, previous, next);
        previous = next;
    }
    LinkSlots { upper_card, lower_card, waypoints }
}

fn group_by_band(slots: &[LayoutSlot]) -> Vec<Vec<usize>> {
    let band_count = slots.iter().map(|slot| slot.band + 1).max().unwrap_or_default();
    let mut slots_by_band = vec![Vec::new(); band_count];
    for (index, slot) in slots.iter().enumerate() {
        slots_by_band[slot.band].push(index);
    }
    slots_by_band
}

/// Puts the bands one under another, from 0 downwards.
fn stack_bands(slots: &[LayoutSlot], slots_by_band: &[Vec<usize>]) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut top = 0.0;
    for band in slots_by_band {
        let height = band.iter().map(|slot| slots[*slot].size.y).fold(0.0, f64::max);
        let bottom = top + height;
        bands.push(Band { top, bottom });
        top = bottom + GAP_BETWEEN_BANDS;
    }
    bands
}
