//! Writing what an artist has done by hand into a layered cutscene's file, in the layout that is there.

mod change;
mod keys;
mod layout;
mod members;

pub(crate) use change::{Numbers, ObjectChange, write_change};
