//! The tags, escapes and braces of a text that a person will read.

mod parser;
mod tag;

pub(super) use parser::parse;
