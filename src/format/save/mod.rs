//! Save files, each of which holds one `Bookmark` as JSON.

mod reading;
mod version;
mod writing;

pub(crate) use reading::{find_asset, read};
pub(crate) use writing::write;
