//! What a flow has put on screen: a background, portraits and a title. Times are on the player's clock.

use crate::model::{FilledText, Millis, Staging, Title, Transition};
use crate::source::Asset;
use std::sync::Arc;

pub(super) const LONG_AGO: Millis = Millis(f64::NEG_INFINITY);

/// A value, with the one before it, so that the change can be shown.
#[derive(Clone)]
pub(crate) struct Changing<T> {
    pub value: T,
    pub before: T,
    /// When `before` gave way to `value`. It is infinitely long ago if there has been no change to show.
    pub since: Millis,
}

impl<T: Default> Default for Changing<T> {
    fn default() -> Self {
        Self { value: T::default(), before: T::default(), since: LONG_AGO }
    }
}

impl<T> Changing<T> {
    fn set(&mut self, value: T, now: Millis) {
        let replaced = std::mem::replace(&mut self.value, value);

        // A run opens on its first picture at once, and several changes in one moment are one change.
        if now > Millis::ZERO && now != self.since {
            self.before = replaced;
            self.since = now;
        }
    }
}

impl<T: PartialEq> Changing<T> {
    fn set_if_different(&mut self, value: T, now: Millis) {
        if value != self.value {
            self.set(value, now);
        }
    }
}

/// A flow's background, and how it changes. The cutscenes of a script hand it on to each other.
#[derive(Clone, Default)]
pub(crate) struct Background {
    pub picture: Changing<Option<Asset>>,
    /// How the picture came in. With no transition it cross-fades, and nothing waits for that.
    pub came_in_by: Option<Transition>,
    /// How the following pictures come in.
    pub transition: Option<Transition>,
}

impl Background {
    fn set(&mut self, picture: Option<Asset>, now: Millis) {
        if self.transition.is_none() {
            self.picture.set(picture, now);
            return;
        }

        // A story names its background again in every node of a scene.
        if is_same_picture(picture.as_ref(), self.picture.value.as_ref()) {
            return;
        }
        let before = self.picture.value.take();
        self.picture = Changing { value: picture, before, since: now };
        self.came_in_by.clone_from(&self.transition);
    }

    /// How much longer the picture's transition goes on.
    pub(super) fn transition_time_left(&self, now: Millis) -> Option<Millis> {
        let end = self.picture.since + self.came_in_by.as_ref()?.length;
        (!end.is_due(now)).then(|| end - now)
    }

    pub(super) fn finish_transition(&mut self) {
        if self.came_in_by.take().is_some() {
            self.picture.since = LONG_AGO;
        }
    }
}

/// Missing pictures are told apart by their names, as their stand-ins are.
fn is_same_picture(one: Option<&Asset>, other: Option<&Asset>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.file == other.file && (one.file.is_some() || one.written == other.written),
        (one, other) => one.is_none() && other.is_none(),
    }
}

/// The picture of an actor in a flow.
#[derive(Clone, Default)]
pub(crate) struct Portrait {
    /// The actor's index in the cast.
    pub actor: usize,
    /// Where the portrait stands, from 1 to 5. A portrait that is off the stage has no position.
    pub position: Changing<Option<u8>>,
    /// The name of the actor's expression.
    pub expression: Changing<String>,
    /// Whether someone else on the stage is speaking.
    pub listening: Changing<bool>,
}

/// A title and a subtitle that appear together.
#[derive(Clone, Default)]
pub(crate) struct TitleCard {
    pub title: Option<Arc<FilledText>>,
    pub subtitle: Option<Arc<FilledText>>,
    /// When the card appeared.
    pub since: Millis,
}

/// All that a flow has put on screen, apart from its lines and menus.
#[derive(Clone, Default)]
pub(crate) struct Scenery {
    pub background: Background,
    /// A picture over the background and the portraits.
    pub image: Changing<Option<Asset>>,
    /// The portraits from the back to the front, including those that have left the stage.
    pub portraits: Vec<Portrait>,
    /// The latest title card.
    pub card: TitleCard,
    /// The index in the cast of the actor who says the lines.
    pub speaker: Option<usize>,
}

impl Scenery {
    /// The pictures that are on screen or giving way, and the masks of transitions.
    pub fn pictures(&self) -> impl Iterator<Item = &Asset> {
        let Background { picture, came_in_by, transition } = &self.background;
        let shown = [&picture.value, &picture.before, &self.image.value, &self.image.before];
        shown.into_iter().flatten().chain(came_in_by.iter().chain(transition).filter_map(Transition::mask))
    }

    pub fn stage(&mut self, staging: &Staging, now: Millis) {
        match staging {
            Staging::Background(art) => self.background.set(art.clone(), now),
            Staging::Transition(transition) => self.background.transition = Some(transition.clone()),
            Staging::Image(art) => self.image.set(art.clone(), now),
            Staging::Position(actor, position) => self.place_portrait(*actor, *position, now),
            Staging::Expression(actor, expression) => {
                self.find_or_add_portrait(*actor).expression.set_if_different(expression.clone(), now);
            }
            Staging::Speaker(actor) => self.speaker = *actor,
            Staging::Clear => {
                for portrait in &mut self.portraits {
                    portrait.position.set_if_different(None, now);
                }
            }
        }
    }

    /// Whoever else stands at the position leaves the stage.
    fn place_portrait(&mut self, actor: usize, position: Option<u8>, now: Millis) {
        for other in &mut self.portraits {
            if other.actor != actor && other.position.value == position {
                other.position.set_if_different(None, now);
            }
        }
        self.find_or_add_portrait(actor).position.set_if_different(position, now);
    }

    /// If the speaker is on the stage, their portrait comes to the front and the others listen.
    pub(super) fn bring_speaker_forward(&mut self, now: Millis) {
        let is_speaker_on_stage =
            |portrait: &Portrait| Some(portrait.actor) == self.speaker && portrait.position.value.is_some();
        let speaker_index = self.portraits.iter().position(is_speaker_on_stage);

        for (index, portrait) in self.portraits.iter_mut().enumerate() {
            let is_listening = speaker_index.is_some_and(|speaker| speaker != index);
            portrait.listening.set_if_different(is_listening, now);
        }
        if let Some(speaker) = speaker_index {
            self.portraits[speaker..].rotate_left(1);
        }
    }

    fn find_or_add_portrait(&mut self, actor: usize) -> &mut Portrait {
        if let Some(index) = self.portraits.iter().position(|portrait| portrait.actor == actor) {
            return &mut self.portraits[index];
        }

        let index = self.portraits.len();
        self.portraits.push(Portrait { actor, ..Portrait::default() });
        &mut self.portraits[index]
    }

    /// A title and a subtitle that are set in one moment share a card. At a later moment, a blank card begins.
    pub(super) fn show_title(&mut self, title: &Title, text: FilledText, now: Millis) {
        if self.card.since != now {
            self.card = TitleCard { since: now, ..TitleCard::default() };
        }

        let place_on_card = if title.is_subtitle { &mut self.card.subtitle } else { &mut self.card.title };
        *place_on_card = Some(Arc::new(text));
    }
}
