//! Measuring and drawing a card.

use super::elements;
use super::portraits::{EmbeddedPortraits, PORTRAIT_SIDE};
use super::wrapping::{WrapLimits, WrappedText};
use crate::export::diagram::content::{Card, CardActor};
use crate::export::diagram::layout::CardToPlace;
use crate::model::{Point, Rect, Size, xy};

const HEADING_LIMITS: WrapLimits = WrapLimits { letters_per_line: 26, lines: 3 };
const SUBHEADING_LIMITS: WrapLimits = WrapLimits { letters_per_line: 36, lines: 2 };
const BODY_LIMITS: WrapLimits = WrapLimits { letters_per_line: 32, lines: 6 };

/// The heading's letters are wider than those of the body, and the subheading's are narrower.
const HEADING_SCALE: Size = xy(1.25, 1.0);
const SUBHEADING_SCALE: Size = xy(0.9, 1.0);

const LEAST_CONTENT_WIDTH: f64 = 70.0;
/// How much larger a card is than its content, with the gaps within that.
const TOTAL_PADDING: Size = xy(24.0, 22.0);
/// The way from a card's corner to that of its content.
const CONTENT_OFFSET: Point = xy(12.0, 8.0);
/// How much higher the tinted header is than the heading and subheading in it.
const HEADER_PADDING: f64 = 12.0;
const GAP_UNDER_SUBHEADING: f64 = 8.0;
const GAP_UNDER_BODY: f64 = 4.0;

const MOST_ACTORS: usize = 8;
const MOST_LETTERS_IN_NAME: usize = 12;
/// The room at each side of a portrait, which the name under it may use.
const PORTRAIT_MARGIN: f64 = 12.0;
/// The room that one actor takes, with the portrait and the name.
const ACTOR_SIZE: Size = xy(PORTRAIT_SIDE + 2.0 * PORTRAIT_MARGIN, PORTRAIT_SIDE + 22.0);
/// How far above the centre of a missing portrait the initial that stands in for it has its top.
const INITIAL_RISE: f64 = 6.0;

/// A card with its texts broken into lines.
pub(super) struct WrappedCard<'a> {
    card: &'a Card,
    heading: WrappedText,
    subheading: WrappedText,
    body: WrappedText,
}

impl<'a> WrappedCard<'a> {
    pub fn new(card: &'a Card) -> Self {
        Self {
            card,
            heading: WrappedText::new(&card.heading, HEADING_LIMITS),
            subheading: WrappedText::new(&card.subheading, SUBHEADING_LIMITS),
            body: WrappedText::of_paragraphs(card.paragraphs.iter().map(String::as_str), BODY_LIMITS),
        }
    }

    pub fn to_place(&self) -> CardToPlace {
        CardToPlace { size: self.size(), row: self.card.row }
    }

    fn size(&self) -> Size {
        let sections = [
            self.heading.size() * HEADING_SCALE,
            self.subheading.size() * SUBHEADING_SCALE,
            self.body.size(),
            self.actors_size(),
        ];
        let width = sections.iter().map(|section| section.x).fold(LEAST_CONTENT_WIDTH, f64::max);
        let height = sections.iter().map(|section| section.y).sum();
        xy(width, height) + TOTAL_PADDING
    }

    fn actors_size(&self) -> Size {
        match self.card.actors.len().min(MOST_ACTORS) {
            0 => Size::default(),
            count => xy(count as f64 * ACTOR_SIZE.x, ACTOR_SIZE.y),
        }
    }

    pub fn draw(&self, place: Rect, portraits: &mut EmbeddedPortraits) -> String {
        let mut svg = self.draw_box(place);
        let mut pen = place.min + CONTENT_OFFSET;

        svg += &elements::text_block(&self.heading, pen, r#"font-size="14" font-weight="bold""#);
        pen.y += self.heading.size().y;

        svg += &elements::text_block(&self.subheading, pen, r##"font-size="11" fill="#475569""##);
        pen.y += self.subheading.size().y + GAP_UNDER_SUBHEADING;

        svg += &elements::text_block(&self.body, pen, "");
        pen.y += self.body.size().y + GAP_UNDER_BODY;

        for (index, actor) in self.card.actors.iter().take(MOST_ACTORS).enumerate() {
            let corner = pen + xy(PORTRAIT_MARGIN + index as f64 * ACTOR_SIZE.x, 0.0);
            svg += &draw_actor(actor, corner, portraits);
        }
        svg
    }

    /// Draws the card's outline, and the tint behind its heading and subheading.
    fn draw_box(&self, place: Rect) -> String {
        let colour = self.card.colour;
        let outline = elements::rect(place, &format!(r##"rx="9" fill="#fff" stroke="{colour}" stroke-width="2""##));

        let header_height = self.heading.size().y + self.subheading.size().y + HEADER_PADDING;
        let header = Rect::at(place.min, xy(place.size().x, header_height));
        outline + &elements::rect(header, &format!(r#"rx="9" fill="{colour}" fill-opacity="0.2""#))
    }
}

/// Draws an actor's portrait, or else their initial, with their name under it.
fn draw_actor(actor: &CardActor, corner: Point, portraits: &mut EmbeddedPortraits) -> String {
    let place = Rect::at(corner, xy(PORTRAIT_SIDE, PORTRAIT_SIDE));
    let mut svg = elements::rect(place, r##"rx="8" fill="#e2e8f0""##);

    let portrait = actor.portrait.as_ref().and_then(|art| portraits.draw(art, corner));
    svg += &portrait.unwrap_or_else(|| draw_initial(&actor.name, place));

    let name: String = actor.name.chars().take(MOST_LETTERS_IN_NAME).collect();
    let bottom_centre = place.point(xy(0.5, 1.0));
    svg += &elements::text(&name, bottom_centre, r#"text-anchor="middle" font-size="10""#);
    svg + "\n"
}

fn draw_initial(name: &str, place: Rect) -> String {
    let initial: String = name.chars().take(1).collect();
    let at = place.center() - xy(0.0, INITIAL_RISE);
    elements::text(&initial, at, r##"text-anchor="middle" font-size="20" fill="#64748b""##)
}
