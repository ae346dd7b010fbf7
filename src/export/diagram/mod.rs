//! Diagrams of a story's or a scene's structure, as SVG and as DOT.
//!
//! The `of_` modules make a `Diagram`, which has no positions yet. `dot` leaves those to Graphviz, and `svg` gets them
//! from `layout`.

mod content;
mod dot;
mod layout;
mod of_action_graph;
mod of_arc;
mod of_entry;
mod of_nodes;
mod of_parts;
mod svg;

pub(crate) use content::Diagram;
