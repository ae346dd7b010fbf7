//! What can be played, whichever format it came from. Plain data and arithmetic.

mod cast;
mod colour;
mod easing;
mod expression;
mod flow;
mod geometry;
mod library;
mod line;
mod pose;
mod scene;
mod shot;
mod sound;
mod theme;
mod time;
mod value;

pub(crate) use cast::{Actor, Animation, Cast, named};
pub(crate) use colour::Colour;
pub(crate) use easing::Easing;
pub(crate) use expression::{Expression, Instruction, Operator};
pub(crate) use flow::{
    Assignment, Change, Declaration, Flow, Label, Menu, MenuOption, Node, NodeRole, Op, Part, Staging, Step,
};
pub(crate) use geometry::{Point, Rect, Size, UvRect, xy};
pub(crate) use library::{Body, Document, Entry, EntryKind, FileContext, Library, Uses};
pub(crate) use line::{Line, Pace, braced_names};
pub(crate) use pose::Pose;
pub(crate) use scene::{Action, Destination, GraphNode, GraphNodeKind, Instance, Lasts, Literal, Scene, Tree, World};
pub(crate) use shot::{Fades, Layer, Shot};
pub(crate) use sound::{Channel, Effect, Sound};
pub(crate) use theme::{Align, Theme};
pub(crate) use time::Millis;
pub(crate) use value::{Value, ValueType, Variables};
