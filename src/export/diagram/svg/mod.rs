//! A diagram as SVG.

mod cards;
mod document;
mod elements;
mod links;
mod portraits;
mod wrapping;
