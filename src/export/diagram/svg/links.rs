//! Drawing the links between cards, with their arrowheads and labels.

use super::elements::{self, BACKGROUND_COLOUR};
use super::wrapping::{WrapLimits, WrappedText};
use crate::export::diagram::content::{CardLink, LinkStyle};
use crate::export::diagram::layout::{Band, DiagramLayout, LinkPath};
use crate::model::{Point, xy};
use crate::source::Sorting;
use std::collections::HashMap;

const LABEL_LIMITS: WrapLimits = WrapLimits { letters_per_line: 24, lines: 4 };
const LABEL_PADDING: f64 = 2.0;
/// The length of an arrowhead, and the width of its base.
const ARROWHEAD_SIZE: f64 = 9.0;
/// How far a link runs straight down before it meets the top of a card.
const STRAIGHT_END_LENGTH: f64 = 8.0;

pub(super) fn wrap_label(link: &CardLink) -> WrappedText {
    WrappedText::new(&link.label, LABEL_LIMITS)
}

/// Draws each link's label, on a patch of the background that hides the lines under it.
pub(super) fn labels(labels: &[WrappedText], layout: &DiagramLayout) -> String {
    let patch_attributes = format!(r#"rx="5" fill="{BACKGROUND_COLOUR}""#);
    let mut svg = String::new();
    for (label, path) in labels.iter().zip(&layout.links) {
        if label.lines().is_empty() {
            continue;
        }
        let place = path.first_waypoint().place;
        let top_centre = place.point(xy(0.5, 0.0));
        svg += &elements::rect(place.grown(LABEL_PADDING), &patch_attributes);
        svg += &elements::text_block(label, top_centre, r##"text-anchor="middle" fill="#334155""##);
    }
    svg
}

/// Draws each link's line and arrowhead.
pub(super) fn arrows(links: &[CardLink], layout: &DiagramLayout) -> String {
    let mut svg = String::new();
    for ((link, path), anchors) in links.iter().zip(&layout.links).zip(anchors(layout)) {
        svg += &arrow(link, path, anchors, layout);
    }
    svg
}

/// An edge of a card that links can meet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum CardEdge {
    Top,
    Bottom,
}

impl CardEdge {
    /// A link always meets its upper card at the bottom. It meets the other there too if both are in one row.
    fn at_lower_card(path: &LinkPath, layout: &DiagramLayout) -> Self {
        let comes_from_below = path.last_waypoint().place.min.y > layout.cards[path.lower_card].min.y;
        if comes_from_below { Self::Bottom } else { Self::Top }
    }

    fn share_of_height(self) -> f64 {
        match self {
            Self::Top => 0.0,
            Self::Bottom => 1.0,
        }
    }
}

/// The points at which a link meets its upper and its lower card.
#[derive(Clone, Copy, Default)]
struct LinkAnchors {
    upper: Point,
    lower: Point,
}

#[derive(Clone, Copy)]
enum LinkEnd {
    Upper,
    Lower,
}

/// One end of a link, as it comes to the edge of a card.
struct LinkArrival {
    link: usize,
    end: LinkEnd,
    /// The x of the link's nearest waypoint.
    from_x: f64,
}

/// Spreads the links that share an edge evenly along it, in the order in which they come to it.
fn anchors(layout: &DiagramLayout) -> Vec<LinkAnchors> {
    let mut anchors = vec![LinkAnchors::default(); layout.links.len()];
    for ((card, edge), mut arrivals) in arrivals_by_card_and_edge(layout) {
        arrivals.order_by_number(|arrival| arrival.from_x);

        for (index, arrival) in arrivals.iter().enumerate() {
            let share_of_width = (index + 1) as f64 / (arrivals.len() + 1) as f64;
            let anchor = layout.cards[card].point(xy(share_of_width, edge.share_of_height()));
            match arrival.end {
                LinkEnd::Upper => anchors[arrival.link].upper = anchor,
                LinkEnd::Lower => anchors[arrival.link].lower = anchor,
            }
        }
    }
    anchors
}

fn arrivals_by_card_and_edge(layout: &DiagramLayout) -> HashMap<(usize, CardEdge), Vec<LinkArrival>> {
    let mut arrivals: HashMap<_, Vec<_>> = HashMap::new();
    for (link, path) in layout.links.iter().enumerate() {
        let upper = LinkArrival { link, end: LinkEnd::Upper, from_x: path.first_waypoint().place.center().x };
        arrivals.entry((path.upper_card, CardEdge::Bottom)).or_default().push(upper);

        let lower = LinkArrival { link, end: LinkEnd::Lower, from_x: path.last_waypoint().place.center().x };
        arrivals.entry((path.lower_card, CardEdge::at_lower_card(path, layout))).or_default().push(lower);
    }
    arrivals
}

fn arrow(link: &CardLink, path: &LinkPath, anchors: LinkAnchors, layout: &DiagramLayout) -> String {
    // The line first runs straight down out of its row, so that it clears any higher card beside its own.
    let row_bottom = layout.bands[path.first_waypoint().band - 1].bottom;
    let row_exit = xy(anchors.upper.x, row_bottom);
    let mut commands = format!("M{:.1} {:.1}V{row_bottom:.1}", anchors.upper.x, anchors.upper.y);

    let lower_edge = CardEdge::at_lower_card(path, layout);
    commands += &match lower_edge {
        CardEdge::Top => curves_down(row_exit, path, anchors.lower, layout),
        CardEdge::Bottom => curve_back_up(row_exit, path, anchors.lower),
    };

    let head = if link.to == path.lower_card {
        arrowhead(anchors.lower, lower_edge, link.style)
    } else {
        arrowhead(anchors.upper, CardEdge::Bottom, link.style)
    };
    elements::link_line(&commands, link.style) + &head
}

/// The path commands that lead from `start` through each waypoint to `end`, which is on the top of a card.
fn curves_down(start: Point, path: &LinkPath, end: Point, layout: &DiagramLayout) -> String {
    let mut commands = String::new();
    let mut pen = start;
    for waypoint in &path.waypoints {
        let x = waypoint.place.center().x;
        let band = layout.bands[waypoint.band];
        commands += &curve_through_band(pen, x, band);
        pen = xy(x, band.bottom);
    }

    let straight_end = Band { top: end.y - STRAIGHT_END_LENGTH, bottom: end.y };
    commands + &curve_through_band(pen, end.x, straight_end)
}

/// The path commands that curve from `start` to the top of a band at `x`, and then run straight down through it.
fn curve_through_band(start: Point, x: f64, band: Band) -> String {
    let Band { top, bottom } = band;
    let middle = (start.y + top) / 2.0;
    format!("C{:.1} {middle:.1} {x:.1} {middle:.1} {x:.1} {top:.1}V{bottom:.1}", start.x)
}

/// The path commands that lead from `start` through the label and up again to `end`, on a card of the same row.
fn curve_back_up(start: Point, path: &LinkPath, end: Point) -> String {
    let Point { x: label_x, y: label_y } = path.first_waypoint().place.center();
    let down_to_label = format!("Q{:.1} {label_y:.1} {label_x:.1} {label_y:.1}", start.x);
    let up_to_row = format!("Q{:.1} {label_y:.1} {:.1} {:.1}", end.x, end.x, start.y);
    format!("{down_to_label}{up_to_row}V{:.1}", end.y)
}

/// A triangle outside a card, whose tip touches one of its edges.
fn arrowhead(tip: Point, edge: CardEdge, style: LinkStyle) -> String {
    let tip_to_base = match edge {
        CardEdge::Top => -ARROWHEAD_SIZE,
        CardEdge::Bottom => ARROWHEAD_SIZE,
    };
    let half_base = ARROWHEAD_SIZE / 2.0;
    let commands = format!("M{:.1} {:.1}l-{half_base} {tip_to_base}h{ARROWHEAD_SIZE}z", tip.x, tip.y);
    format!("<path d=\"{commands}\" fill=\"{}\"/>\n", style.colour())
}
