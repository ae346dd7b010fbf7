//! Reading and writing whole files. Those of the demo and of packs are read like any others, by their paths.

mod cache;
mod demo;
mod folders;
mod mapping;
mod pack;
mod packing;
mod paths;
mod reading;
mod system;
mod writing;

pub(crate) use cache::FileCache;
pub(crate) use demo::DEMO;
pub(crate) use folders::{is_folder, names_in, visible_files};
pub(crate) use mapping::Mapping;
pub(crate) use pack::{Archive, PackStack, is_pack};
pub(crate) use packing::write_pack;
pub(crate) use paths::{destination, ending, folder_of, identity_on_disk, way_from};
pub(crate) use reading::{Stamp, Stream, cannot_read, exists, identity, in_memory, is_packed, open, read, stamp};
pub(crate) use system::IGNORES_CASE;
pub(crate) use writing::{Draft, cannot_write, write};
