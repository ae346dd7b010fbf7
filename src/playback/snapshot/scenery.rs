//! What a flow has put on screen, in a snapshot.

use super::{AssetSnapshot, ContentIndex, Restoring, TextSnapshot};
use crate::model::{Cast, Millis, Transition, TransitionStyle};
use crate::playback::scenery::LONG_AGO;
use crate::playback::{Background, Changing, Portrait, Scenery, TitleCard};
use crate::source::{Asset, AssetKind};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

const POSITIONS: RangeInclusive<u8> = 1..=5;

/// Actors are told by their ids.
#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct ScenerySnapshot {
    background: ChangeSnapshot<Option<AssetSnapshot>>,
    came_in_by: Option<TransitionSnapshot>,
    transition: Option<TransitionSnapshot>,
    image: ChangeSnapshot<Option<AssetSnapshot>>,
    portraits: Vec<PortraitSnapshot>,
    title: Option<TextSnapshot>,
    subtitle: Option<TextSnapshot>,
    title_since: Millis,
    speaker: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct ChangeSnapshot<T> {
    value: T,
    before: T,
    since: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
struct TransitionSnapshot {
    name: String,
    mask: Option<AssetSnapshot>,
    length: Millis,
}

#[derive(Serialize, Deserialize)]
struct PortraitSnapshot {
    actor: String,
    position: ChangeSnapshot<Option<u8>>,
    expression: ChangeSnapshot<String>,
    listening: ChangeSnapshot<bool>,
}

impl ScenerySnapshot {
    pub fn of(scenery: &Scenery, cast: &Cast, index: &ContentIndex) -> Self {
        let Scenery { background, image, portraits, card, speaker } = scenery;
        let id_of = |actor: usize| cast.actors()[actor].id.clone();
        let of_picture = |picture: &Option<Asset>| picture.as_ref().map(|picture| index.asset_snapshot(picture));
        let of_portrait = |portrait: &Portrait| PortraitSnapshot {
            actor: id_of(portrait.actor),
            position: ChangeSnapshot::of(&portrait.position, Clone::clone),
            expression: ChangeSnapshot::of(&portrait.expression, Clone::clone),
            listening: ChangeSnapshot::of(&portrait.listening, Clone::clone),
        };

        Self {
            background: ChangeSnapshot::of(&background.picture, of_picture),
            came_in_by: background.came_in_by.as_ref().map(|transition| TransitionSnapshot::of(transition, index)),
            transition: background.transition.as_ref().map(|transition| TransitionSnapshot::of(transition, index)),
            image: ChangeSnapshot::of(image, of_picture),
            portraits: portraits.iter().map(of_portrait).collect(),
            title: card.title.as_ref().map(|text| index.text_snapshot(text)),
            subtitle: card.subtitle.as_ref().map(|text| index.text_snapshot(text)),
            title_since: card.since,
            speaker: speaker.map(id_of),
        }
    }

    /// Actors whom the cast no longer has are left out.
    pub fn restore(&self, cast: &Cast, restoring: &Restoring) -> Scenery {
        let index = restoring.index;
        let picture =
            |saved: &Option<AssetSnapshot>| saved.as_ref().map(|saved| index.asset(AssetKind::Picture, saved));
        let portrait = |saved: &PortraitSnapshot| {
            Some(Portrait {
                actor: cast.find(&saved.actor)?,
                position: saved.position.restore(|position| position.filter(|position| POSITIONS.contains(position))),
                expression: saved.expression.restore(Clone::clone),
                listening: saved.listening.restore(Clone::clone),
            })
        };

        Scenery {
            background: Background {
                picture: self.background.restore(picture),
                came_in_by: self.came_in_by.as_ref().and_then(|transition| transition.restore(index)),
                transition: self.transition.as_ref().and_then(|transition| transition.restore(index)),
            },
            image: self.image.restore(picture),
            portraits: self.portraits.iter().filter_map(portrait).collect(),
            card: TitleCard {
                title: self.title.as_ref().map(|text| restoring.text(text)),
                subtitle: self.subtitle.as_ref().map(|text| restoring.text(text)),
                since: self.title_since,
            },
            speaker: self.speaker.as_ref().and_then(|id| cast.find(id)),
        }
    }
}

impl<T> ChangeSnapshot<T> {
    fn of<Shown>(changing: &Changing<Shown>, save: impl Fn(&Shown) -> T) -> Self {
        Self { value: save(&changing.value), before: save(&changing.before), since: changing.since.finite() }
    }

    fn restore<Shown>(&self, restore: impl Fn(&T) -> Shown) -> Changing<Shown> {
        Changing { value: restore(&self.value), before: restore(&self.before), since: self.since.unwrap_or(LONG_AGO) }
    }
}

impl TransitionSnapshot {
    fn of(transition: &Transition, index: &ContentIndex) -> Self {
        let mask = transition.mask().map(|mask| index.asset_snapshot(mask));
        Self { name: transition.style.name().into(), mask, length: transition.length }
    }

    fn restore(&self, index: &ContentIndex) -> Option<Transition> {
        let style = match &self.mask {
            Some(mask) => TransitionStyle::masked(index.asset(AssetKind::Picture, mask)),
            None => TransitionStyle::named(&self.name)?,
        };
        Some(Transition::new(style, Some(self.length)))
    }
}
