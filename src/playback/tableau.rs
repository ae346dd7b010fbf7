//! What a flow has put on screen: a background, portraits and a title. Times are on the player's clock.

use crate::model::{Millis, Staging};
use crate::source::Asset;

/// A value, with the one before it, so that the change can be shown.
#[derive(Clone)]
pub(crate) struct Changing<T> {
    pub value: T,
    pub before: T,
    pub since: Millis,
}

impl<T: Default> Default for Changing<T> {
    fn default() -> Self {
        Self { value: T::default(), before: T::default(), since: Millis(f64::NEG_INFINITY) }
    }
}

impl<T> Changing<T> {
    fn set(&mut self, value: T, now: Millis) {
        let replaced = std::mem::replace(&mut self.value, value);
        // A run opens on its first picture at once, and several changes in one moment are one change.
        if now > Millis::ZERO && now != self.since {
            (self.before, self.since) = (replaced, now);
        }
    }

    fn change(&mut self, value: T, now: Millis)
    where
        T: PartialEq,
    {
        if value != self.value {
            self.set(value, now);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Portrait {
    /// An index in the cast.
    pub actor: usize,
    pub position: Changing<Option<u8>>,
    pub expression: Changing<String>,
    /// Whether someone else on the stage is speaking.
    pub listening: Changing<bool>,
}

#[derive(Clone, Default)]
pub(crate) struct TitleCard {
    pub title: String,
    pub subtitle: String,
    pub since: Millis,
}

#[derive(Clone, Default)]
pub(crate) struct Tableau {
    pub background: Changing<Option<Asset>>,
    pub image: Changing<Option<Asset>>,
    /// From the back to the front.
    pub portraits: Vec<Portrait>,
    pub card: TitleCard,
    pub speaker: Option<usize>,
}

impl Tableau {
    pub fn stage(&mut self, staging: &Staging, now: Millis) {
        match staging {
            Staging::Background(art) => self.background.set(art.clone(), now),
            Staging::Image(art) => self.image.set(art.clone(), now),
            Staging::Position(actor, position) => {
                let displaced = self
                    .portraits
                    .iter_mut()
                    .filter(|other| other.actor != *actor && other.position.value == *position);
                displaced.for_each(|other| other.position.change(None, now));
                self.portrait(*actor).position.change(*position, now);
            }
            Staging::Expression(actor, expression) => self.portrait(*actor).expression.change(expression.clone(), now),
            Staging::Speaker(actor) => self.speaker = *actor,
            Staging::Clear => self.portraits.iter_mut().for_each(|portrait| portrait.position.change(None, now)),
            Staging::Title(title) => self.card(now).title.clone_from(title),
            Staging::Subtitle(subtitle) => self.card(now).subtitle.clone_from(subtitle),
        }
    }

    /// Brings the speaker forward, if they are on the stage.
    pub(super) fn bring_speaker_forward(&mut self, now: Millis) {
        let on_stage = self
            .portraits
            .iter()
            .position(|portrait| Some(portrait.actor) == self.speaker && portrait.position.value.is_some());
        for (index, portrait) in self.portraits.iter_mut().enumerate() {
            portrait.listening.change(on_stage.is_some_and(|speaker| speaker != index), now);
        }
        if let Some(speaker) = on_stage {
            self.portraits[speaker..].rotate_left(1);
        }
    }

    fn portrait(&mut self, actor: usize) -> &mut Portrait {
        let index = self.portraits.iter().position(|portrait| portrait.actor == actor).unwrap_or_else(|| {
            self.portraits.push(Portrait { actor, ..Portrait::default() });
            self.portraits.len() - 1
        });
        &mut self.portraits[index]
    }

    fn card(&mut self, now: Millis) -> &mut TitleCard {
        if self.card.since != now {
            self.card = TitleCard { since: now, ..TitleCard::default() };
        }
        &mut self.card
    }
}
