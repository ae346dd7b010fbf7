//! Story arcs: events with preconditions and effects, whose instances are laid out into beats, filled in, and if
//! need be mended.

mod beats;
mod budget;
mod endings;
mod fill;
mod mend;
mod plan;
mod read;
mod remedies;
mod rules;
mod scene;
mod solve;
mod trees;
mod vocabulary;
mod written_literal;

pub(super) use scene::lower;
