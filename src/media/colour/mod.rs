//! Converting the colours of a picture that has a profile to sRGB.
//!
//! `moxcms` reads the profile, and gives its curves, matrices and tables. They are applied here, since its ready-made
//! transforms come only all together, for every layout and processor, and would take 280 KB more of the executable.

mod curve;
mod inks;
mod lights;
mod profile;
mod srgb;

pub(super) use profile::{ColourModel, Profile};
