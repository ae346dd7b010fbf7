//! What laying out one moment gives.

use super::{DrawList, SubjectPlace};
use crate::media::PictureKey;
use crate::model::{Blend, Millis, Point, Rect};
use std::ops::Range;

/// One moment, laid out: what to draw, what can be pressed, and what will be needed next.
pub(crate) struct Frame {
    pub list: DrawList,
    /// How long the picture stays as it is, if nothing happens in the story.
    pub still_for: Millis,
    /// Pictures that are at the very start of a fade, and so are not in the list yet.
    pub entering: Vec<PictureKey>,
    /// Pictures that will soon be needed, the soonest first.
    pub upcoming: Vec<PictureKey>,
    /// The blends that layers will be turned, cut or wiped with, now or later.
    pub upcoming_blends: Vec<Blend>,
    /// The moving pictures that are on screen.
    pub reels: Vec<PlayingReel>,
    pub interaction: Interaction,
    /// Where the layers and cameras of the cutscene that is being edited lie, in the order of drawing.
    pub places: Vec<SubjectPlace>,
}

/// How far a moving picture has come.
pub(crate) struct PlayingReel {
    /// The frame that should show now.
    pub due: PictureKey,
    /// The frames after it that are worth decoding already, in order.
    pub next: Vec<PictureKey>,
    pub frame_count: u32,
    /// Whether its frames will be shown again.
    pub loops: bool,
    /// Whether they have all been shown before.
    pub has_looped: bool,
}

/// What the meaning of a click or a key depends on, in a frame.
#[derive(Clone, Default)]
pub(crate) struct Interaction {
    /// The page of the waiting line that follows the one on screen.
    pub next_page: Option<NextPage>,
    /// The options that are on screen, from the top.
    pub(super) options: Vec<OptionPlace>,
    pub(super) arrows: Vec<ArrowPlace>,
}

/// An arrow that tells of more options than are on screen.
#[derive(Clone, Copy)]
pub(crate) enum MenuArrow {
    Up,
    Down,
}

#[derive(Clone)]
pub(super) struct ArrowPlace {
    pub arrow: MenuArrow,
    pub place: Rect,
}

#[derive(Clone, Copy)]
pub(crate) struct NextPage {
    /// Where in the line's plain text the page begins.
    pub first_byte: usize,
    /// When the page before it has been typed.
    pub reached_at: Millis,
}

/// Where one of a menu's options can be pressed.
#[derive(Clone)]
pub(super) struct OptionPlace {
    pub index: usize,
    pub place: Rect,
}

impl Frame {
    pub(super) fn empty(size: [u32; 2]) -> Self {
        Self {
            list: DrawList { size, items: Vec::new() },
            still_for: Millis::NEVER,
            entering: Vec::new(),
            upcoming: Vec::new(),
            upcoming_blends: Vec::new(),
            reels: Vec::new(),
            interaction: Interaction::default(),
            places: Vec::new(),
        }
    }

    /// The pictures to wait for. Without those that are entering, a session would start and at once stand still.
    pub fn needed(&self) -> impl Iterator<Item = &PictureKey> {
        self.list.pictures().chain(&self.entering)
    }

    /// The pictures to decode ahead, the soonest first. The reels take turns, so that none is left without.
    pub fn soon_needed(&self) -> impl Iterator<Item = &PictureKey> {
        let most_steps = self.reels.iter().map(|reel| reel.next.len()).max().unwrap_or(0);
        let frames = (0..most_steps).flat_map(|step| self.reels.iter().filter_map(move |reel| reel.next.get(step)));
        frames.chain(&self.upcoming)
    }
}

impl Interaction {
    pub fn option_at(&self, point: Point) -> Option<usize> {
        self.options.iter().find(|option| option.place.contains(point)).map(|option| option.index)
    }

    pub fn arrow_at(&self, point: Point) -> Option<MenuArrow> {
        self.arrows.iter().find(|arrow| arrow.place.contains(point)).map(|arrow| arrow.arrow)
    }

    pub fn has_scrolling_menu(&self) -> bool {
        !self.arrows.is_empty()
    }

    /// There are none while no menu is on screen.
    pub fn shown_options(&self) -> Option<Range<usize>> {
        Some(self.options.first()?.index..self.options.last()?.index + 1)
    }
}
