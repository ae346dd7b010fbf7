//! What can be played, whichever format it came from. Plain data and arithmetic.

mod action;
mod cast;
mod colour;
mod easing;
mod entry;
mod expression;
mod flow;
mod framing;
mod geometry;
mod layer;
mod library;
mod line;
mod particles;
mod pose;
mod scene;
mod shot;
mod sound;
mod theme;
mod time;
mod track;
mod transform;
mod tree;
mod value;
mod variables;
mod wipe;
mod world;

pub(crate) use action::{Action, AnimationLength, Destination};
pub(crate) use cast::{Actor, Animation, Cast, named};
pub(crate) use colour::Colour;
pub(crate) use easing::Easing;
pub(crate) use entry::{Body, Document, Entry, EntryKind, FileContext, Mention, Uses};
pub(crate) use expression::{Expression, Failure, Instruction, Operator};
pub(crate) use flow::{
    Assignment, Change, Declaration, Flow, Label, Menu, MenuOption, Node, NodeExit, NodeRole, Op, Part, Staging, Step,
};
pub(crate) use framing::{Camera, CameraView, CoverFraming, Framing, Placement};
pub(crate) use geometry::{Axes, Point, Rect, Size, UvRect, xy};
pub(crate) use layer::{Blend, Content, Fade, Group, Layer, LayerPicture, Parent, sized};
pub(crate) use library::Library;
pub(crate) use line::{Line, Pace, braced_names};
pub(crate) use particles::{Particle, Particles, Preset};
pub(crate) use pose::Pose;
pub(crate) use scene::{FilledRole, Instance, Scene, StartingPlace};
pub(crate) use shot::{Fades, Shot, TimedSound};
pub(crate) use sound::{Channel, Effect, Sound};
pub(crate) use theme::{Align, Theme};
pub(crate) use time::Millis;
pub(crate) use track::{AnimatedNumber, Extremes, Key, Sway, Track};
pub(crate) use transform::Transform;
pub(crate) use tree::{GraphNode, GraphNodeKind, Tree};
pub(crate) use value::{Value, ValueType};
pub(crate) use variables::{Variable, Variables};
pub(crate) use wipe::{Direction, Wipe, WipeShape};
pub(crate) use world::{Literal, World};
