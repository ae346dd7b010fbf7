//! Reading expressions and assignments, and checking their types against the declared variables.

mod parser;
mod scope;
mod syntax;
mod types;

pub(super) use scope::Scope;
pub(super) use syntax::{ASSIGNMENT_SIGNS, is_name_letter};
