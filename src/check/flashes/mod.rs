//! Flashing that could cause a seizure, after WCAG 2.3.1. This is the one check that draws, and so needs a GPU.

mod area;
mod culprit;
mod drawing;
mod stretches;
mod transitions;

pub(crate) use drawing::flashes;
