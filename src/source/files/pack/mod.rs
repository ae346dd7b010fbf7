//! Packs: zips that are read in place, as if they were folders.

mod archive;
mod member;
mod member_names;
mod stack;
mod writing;

pub(crate) use archive::{Archive, is_pack};
pub(crate) use stack::PackStack;
pub(super) use stack::PackedPath;
pub(crate) use writing::write_pack;
