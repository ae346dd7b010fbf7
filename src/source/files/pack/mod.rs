//! Packs: zips that are read in place, as if they were folders.

mod archive;
mod member;
mod member_names;
mod stack;

pub(crate) use archive::{Archive, is_pack};
pub(super) use archive::{OWN_COMMENT, is_text};
pub(super) use member_names::is_hidden;
pub(crate) use stack::PackStack;
pub(super) use stack::PackedPath;
