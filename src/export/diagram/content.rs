//! What a diagram shows, whatever it is made from and whichever format it is written in.

use crate::source::Asset;
use std::fmt;

/// Cards, and the links between them.
pub(crate) struct Diagram {
    pub(super) title: String,
    pub(super) cards: Vec<Card>,
    pub(super) links: Vec<CardLink>,
    /// The names of the rows, in a diagram whose cards say which row they are in.
    pub(super) row_names: Vec<String>,
    pub(super) legend: Vec<LegendItem>,
}

impl Diagram {
    pub(super) fn new(title: &str) -> Self {
        Self { title: title.into(), cards: Vec::new(), links: Vec::new(), row_names: Vec::new(), legend: Vec::new() }
    }

    /// Returns the index by which links name the card.
    pub(super) fn add_card(&mut self, card: Card) -> usize {
        self.cards.push(card);
        self.cards.len() - 1
    }
}

/// A box that stands for one thing, such as a node, an episode or an event.
pub(super) struct Card {
    pub heading: String,
    /// The small text under the heading, which mostly tells what kind of thing the card stands for.
    pub subheading: String,
    pub paragraphs: Vec<String>,
    pub colour: CardColour,
    pub actors: Vec<CardActor>,
    /// The row that the card must be in. Without one, its links decide.
    pub row: Option<usize>,
}

impl Card {
    pub fn new(heading: String, subheading: String, colour: CardColour) -> Self {
        Self { heading, subheading, paragraphs: Vec::new(), colour, actors: Vec::new(), row: None }
    }
}

/// An actor who is shown on a card.
pub(super) struct CardActor {
    pub name: String,
    pub portrait: Option<Asset>,
}

/// A colour as `0xRRGGBB`, which displays as `#rrggbb`.
#[derive(Clone, Copy)]
pub(super) struct CardColour(u32);

impl CardColour {
    pub const AMBER: Self = Self(0xf59e0b);
    pub const BLUE: Self = Self(0x3b82f6);
    pub const CYAN: Self = Self(0x06b6d4);
    pub const GREEN: Self = Self(0x22c55e);
    pub const GREY: Self = Self(0x6b7280);
    pub const INDIGO: Self = Self(0x6366f1);
    pub const PINK: Self = Self(0xec4899);
    pub const RED: Self = Self(0xef4444);
    pub const VIOLET: Self = Self(0x8b5cf6);
}

impl fmt::Display for CardColour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

/// An arrow between two cards, which it names by their indices.
pub(super) struct CardLink {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub style: LinkStyle,
}

impl CardLink {
    pub fn unlabelled(from: usize, to: usize, style: LinkStyle) -> Self {
        Self { from, to, label: String::new(), style }
    }
}

/// How the line of a link is drawn.
#[derive(Clone, Copy)]
pub(super) enum LinkStyle {
    Solid,
    Dotted,
    Dashed,
}

impl LinkStyle {
    pub fn colour(self) -> &'static str {
        match self {
            Self::Solid => "#475569",
            Self::Dotted => "#16a34a",
            Self::Dashed => "#dc2626",
        }
    }
}

/// What the links of one style mean.
pub(super) struct LegendItem {
    pub style: LinkStyle,
    pub meaning: &'static str,
}
