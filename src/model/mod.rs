//! What can be played, whichever format it came from. Plain data and arithmetic.

mod action;
mod cast;
mod colour;
mod easing;
mod effect;
mod entry;
mod expression;
mod flow;
mod frame_times;
mod framing;
mod geometry;
mod layer;
mod layer_text;
mod library;
mod line;
mod markup;
mod particles;
mod passage;
mod pose;
mod scene;
mod settings;
mod shot;
mod sound;
mod styled_text;
mod subject;
mod theme;
mod time;
mod track;
mod transform;
mod transition;
mod tree;
mod typing;
mod value;
mod variables;
mod wipe;
mod world;

pub(crate) use action::{Action, AnimationLength, CameraMove, CameraTarget, Destination};
pub(crate) use cast::{Actor, Animation, Cast, named};
pub(crate) use colour::Colour;
pub(crate) use easing::Easing;
pub(crate) use effect::{Effect, EffectSettings};
pub(crate) use entry::{
    Body, Document, Entry, EntryKind, FileContext, FileLanguage, Mention, ThemeFile, Theming, Uses,
};
pub(crate) use expression::{Expression, Failure, Instruction, Operator};
pub(crate) use flow::{
    Assignment, Change, Declaration, Flow, Label, Menu, MenuOption, Node, NodeExit, NodeRole, Op, Part, Staging, Step,
    Title,
};
pub(crate) use frame_times::{Cadence, FrameTimes};
pub(crate) use framing::{Camera, CameraView, CoverFraming, Framing, Placement};
pub(crate) use geometry::{Axes, Point, Rect, Size, UvRect, xy};
pub(crate) use layer::{Blend, Content, Fade, Group, Layer, LayerPicture, Parent, sized};
pub(crate) use layer_text::LayerText;
pub(crate) use library::Library;
pub(crate) use line::{Line, Pace, Speaker};
pub(crate) use markup::{FilledText, Markup, Piece, TagFault};
pub(crate) use particles::{Particle, Particles, Preset};
pub(crate) use passage::{Passage, PassageKind, Translation};
pub(crate) use pose::Pose;
pub(crate) use scene::{FilledRole, Instance, Scene, StartingPlace};
pub(crate) use settings::{InterfacePart, Settings, SkipGesture};
pub(crate) use shot::{Fades, Shot, TimedAction, TimedEvent, TimedLine, TimedSound};
pub(crate) use sound::{Channel, ChannelLevels, LoopPoints, Sound, SoundStop};
pub(crate) use styled_text::{Style, StyledText};
pub(crate) use subject::{Arrangement, Property, Subject};
pub(crate) use theme::{Align, BoxArt, Fonts, Height, Layout, Outline, Theme, WrittenTheme};
pub(crate) use time::Millis;
pub(crate) use track::{AnimatedNumber, Extremes, Gradual, Key, Sway, Track};
pub(crate) use transform::Transform;
pub(crate) use transition::{Transition, TransitionStyle};
pub(crate) use tree::{GraphNode, GraphNodeKind, Tree};
pub(crate) use typing::{Typing, continues_letter, is_invisible};
pub(crate) use value::{Value, ValueType};
pub(crate) use variables::{Variable, Variables};
pub(crate) use wipe::{Direction, Wipe, WipeShape};
pub(crate) use world::{Literal, World};
