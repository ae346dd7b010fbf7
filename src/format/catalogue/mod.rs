//! Gettext catalogues: reading one, bringing it up to date with the content, and writing it.

mod charset;
mod edited;
mod escapes;
mod header;
mod merge;
mod message;
mod reading;
mod scenes;
mod template;
mod update;
mod writing;

pub(super) use message::{MessageKey, PlacedMessage};
pub(super) use reading::read;
pub(crate) use update::{UpdatedCatalogue, update};
