//! Filling open roles: the first way, in the order of beats, instances, roles and objects, that makes the arc valid.
//!
//! Open roles are tried in that order. Each failure names the earlier roles to blame, and the search jumps straight
//! back to the last of them, so that roles which have nothing to do with it are not tried again in vain.

mod backjump;
mod constraints;
mod matching;
mod narrow;
mod search;
mod stages;

pub(super) use constraints::FillFailure;
pub(super) use stages::fill;
