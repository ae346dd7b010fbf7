//! Reading and writing whole files. The demo's files are read like any others, from a folder inside the executable.

mod cache;
mod demo;
mod mapping;
mod paths;
mod reading;
mod writing;

pub(crate) use cache::FileCache;
pub(crate) use demo::DEMO;
pub(crate) use mapping::Mapping;
pub(crate) use paths::{destination, ending, folder_of, identity};
pub(crate) use reading::{Stream, cannot_read, exists, names_in, open, read};
pub(crate) use writing::{Draft, cannot_write, write};
