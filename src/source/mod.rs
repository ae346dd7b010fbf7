//! Files as people really save them: bytes to text, JSON with positions, finding assets, and telling what is wrong.

pub(crate) mod as_text;
mod asset;
mod bad_value;
mod code;
mod code_page;
mod edit;
mod encoding;
mod fields;
pub(crate) mod files;
mod finder;
mod from_json;
mod json;
mod json_parser;
pub(crate) mod languages;
pub(crate) mod limits;
mod listings;
pub(crate) mod names;
mod numbered;
mod panics;
mod problem;
mod report;
mod source_file;

pub(crate) use asset::{Asset, AssetKind, Frames};
pub(crate) use bad_value::BadValue;
pub(crate) use code::Code;
pub(crate) use edit::{Edit, Splice};
pub(crate) use fields::{Fields, Reader};
pub(crate) use finder::Finder;
pub(crate) use from_json::FromJson;
pub(crate) use json::{Json, JsonValue};
pub(crate) use listings::Listings;
pub(crate) use numbered::{NumberedName, Sequence};
pub(crate) use panics::without_panic;
pub(crate) use problem::{Problem, Problems};
pub(crate) use report::Report;
pub(crate) use source_file::{Excerpt, Place, SourceFile};
