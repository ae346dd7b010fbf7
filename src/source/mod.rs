//! Files as people really save them: bytes to text, JSON with positions, finding assets, and telling what is wrong.

mod assets;
mod code;
mod edit;
mod encoding;
mod fields;
pub(crate) mod files;
mod json;
pub(crate) mod limits;
pub(crate) mod names;
mod panics;
mod problem;
mod text;

pub(crate) use assets::{Asset, AssetKind, Finder};
pub(crate) use code::Code;
pub(crate) use edit::{Edit, Splice};
pub(crate) use fields::{BadValue, Fields, FromJson, Reader};
pub(crate) use json::{Json, JsonValue};
pub(crate) use panics::without_panic;
pub(crate) use problem::{Problem, Problems, Report};
pub(crate) use text::{Excerpt, Place, SourceFile};
