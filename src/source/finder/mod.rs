//! Finding the files that content names, however their paths were typed.

mod frames;
mod guessing;
mod search;

pub(crate) use search::Finder;
