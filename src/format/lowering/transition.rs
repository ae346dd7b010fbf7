//! A transition, which cue scripts and story graphs name alike.
//!
//! A game may have a signal of the same name, so arguments that make no transition are no error.

use super::state::Lowering;
use crate::format::{ranges, units};
use crate::model::{Millis, Transition, TransitionStyle};
use crate::source::{Asset, AssetKind, BadValue, Place, names};

/// A transition's arguments, as they are written.
pub(in crate::format) struct WrittenTransition<'a> {
    /// A style's name, or a mask's path.
    pub name: &'a str,
    pub seconds: Option<&'a str>,
    pub place: Place,
}

impl Lowering<'_> {
    /// The transition that some arguments make, if they make one. `find_mask` is called only if they name a picture.
    pub fn transition(
        &mut self,
        written: &WrittenTransition,
        find_mask: impl FnOnce(&mut Self) -> Option<Asset>,
    ) -> Option<Transition> {
        let named = TransitionStyle::named(written.name);
        if named.is_none() && !self.names_picture(written) {
            self.advise_of_misspelt_style(written);
            return None;
        }

        let length = match written.seconds {
            Some(seconds) => Some(self.transition_length(seconds, &written.place)?),
            None => None,
        };
        let style = named.or_else(|| find_mask(self).map(TransitionStyle::masked))?;
        Some(Transition::new(style, length))
    }

    /// A mask that has yet to be painted is told from a word of the game's own by its ending.
    fn names_picture(&self, WrittenTransition { name, place, .. }: &WrittenTransition) -> bool {
        AssetKind::Picture.is_named_by(name) || self.has_art(AssetKind::Picture, name, &[], place)
    }

    fn transition_length(&mut self, text: &str, place: &Place) -> Option<Millis> {
        let BadValue { fault, cure } = match BadValue::number(text) {
            Ok(seconds) if ranges::TRANSITION_SECONDS.contains(&seconds) => return Some(Millis(seconds * 1000.0)),
            Ok(seconds) => {
                let mut cure = format!("give it in seconds, from 0 to {}", ranges::TRANSITION_SECONDS.end());
                if ranges::TRANSITION_SECONDS.contains(&(seconds / 1000.0)) {
                    cure += &format!("; {}", units::cure_for_millis(seconds));
                }
                BadValue::new(format!("cannot be {seconds}"), cure)
            }
            Err(bad_value) => units::written_time(text, Millis(1000.0)).unwrap_or(bad_value),
        };

        // A word such as `slow` is the game's own.
        if text.contains(|letter: char| letter.is_ascii_digit()) {
            self.advise_of_mere_signal(&format!("the transition's time {fault}"), cure, place);
        }
        None
    }

    fn advise_of_misspelt_style(&mut self, WrittenTransition { name, place, .. }: &WrittenTransition) {
        let typed = names::folded(name);
        let without_wipe = typed.replace("wipe", "");
        let without_time = typed.trim_end_matches(|sign: char| !sign.is_alphabetic());

        let cure_by = |known: &str| {
            if known == without_time {
                Some(format!("give `{known}` and its time apart, as in `*TRANSITION: {known}, 1`"))
            } else {
                let is_near = known == without_wipe || strsim::osa_distance(known, &typed) == 1;
                is_near.then(|| format!("did you mean `{known}`?"))
            }
        };
        if let Some(cure) = TransitionStyle::with_names().find_map(|(known, _)| cure_by(known)) {
            self.advise_of_mere_signal(&format!("`{name}` is no transition"), cure, place);
        }
    }
}
