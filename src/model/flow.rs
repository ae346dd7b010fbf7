//! Steps and jumps, with variables and choices: what dialogues, story graphs and cue scripts all become.

use super::{Cast, Effect, Expression, Line, Millis, Operator, Sound, Value};
use crate::source::{Asset, Code, Place, Problem};

#[derive(Default)]
pub(crate) struct Flow {
    /// Each goes on to the next, unless it jumps. Past the last, the run ends.
    pub steps: Vec<Step>,
    /// The step that each `Label` stands for.
    pub labels: Vec<usize>,
    pub nodes: Vec<Node>,
    pub parts: Vec<Part>,
    pub variables: Vec<Declaration>,
    pub cast: Cast,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label(pub usize);

/// An episode of a story, or a cutscene of a script.
pub(crate) struct Part {
    pub id: String,
    pub name: String,
    pub description: String,
    pub start: Label,
}

/// What an author sees as one thing: a graph's node, or a script's line.
pub(crate) struct Node {
    /// Empty for a script's line.
    pub id: String,
    pub role: NodeRole,
    /// The author's own title for it, or a comment's text.
    pub title: String,
    /// Where it leads, each way with its words, for diagrams.
    pub exits: Vec<(String, Label)>,
    pub part: Option<usize>,
    pub first_step: usize,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NodeRole {
    Start,
    End,
    Dialogue,
    Condition,
    Random,
    SetVariable,
    Event,
    Comment,
    /// The entrance of an episode or of a script's cutscene.
    Part,
    /// Steps that join others, and that the author did not write.
    Joint,
}

pub(crate) struct Declaration {
    pub name: String,
    pub default: Value,
    /// Whether entering an episode resets it.
    pub per_episode: bool,
    pub place: Place,
}

pub(crate) struct Step {
    pub op: Op,
    pub node: usize,
}

pub(crate) enum Op {
    /// By the actor whom `Staging::Speaker` named, if it did.
    Say(Line),
    Menu(Menu),
    /// Makes the options of a menu that asks several times unused again.
    Refill(Label),
    Jump(Label),
    If {
        condition: Expression,
        then: Label,
    },
    /// Weights and where they lead.
    Roll(Vec<(f64, Label)>),
    /// All or none, each reading the values from before any.
    Assign(Vec<Assignment>),
    Stage(Staging),
    Play(Sound),
    StopMusic,
    Effect(Effect, Millis),
    Signal {
        name: String,
        params: serde_json::Value,
    },
    Call(String),
    Wait(Millis),
    /// A nested run, of anything in the library.
    Start(String),
    /// A nested run of one of this script's own cutscenes.
    Chapter(usize),
    /// Finishes a chapter, and has its script go on from `script`. A cutscene that plays alone jumps to `alone`.
    Leave {
        script: Label,
        alone: Label,
    },
    Episode(usize),
    End,
}

pub(crate) struct Menu {
    pub options: Vec<MenuOption>,
    /// How many times it asks, without the options already used, before it goes on to `after`.
    pub asks: usize,
    pub after: Label,
}

pub(crate) struct MenuOption {
    pub label: String,
    pub condition: Option<Expression>,
    pub target: Label,
    pub place: Place,
}

pub(crate) struct Assignment {
    pub variable: String,
    pub change: Change,
}

pub(crate) enum Change {
    Set(Expression),
    By(Operator, Expression),
    Toggle,
}

/// A change to what is on screen. Actors are indices in the cast.
pub(crate) enum Staging {
    Background(Option<Asset>),
    /// A picture over the background and the portraits.
    Image(Option<Asset>),
    /// From 1 to 5, or off the stage.
    Position(usize, Option<u8>),
    Expression(usize, String),
    /// Who speaks from now on.
    Speaker(Option<usize>),
    /// Everyone leaves.
    Clear,
    Title(String),
    Subtitle(String),
}

impl Flow {
    pub fn step_at(&self, label: Label) -> usize {
        self.labels[label.0]
    }

    pub fn node_of(&self, step: usize) -> &Node {
        &self.nodes[self.steps[step].node]
    }

    pub fn menus(&self) -> impl Iterator<Item = &Menu> {
        self.steps.iter().filter_map(|step| if let Op::Menu(menu) = &step.op { Some(menu) } else { None })
    }

    /// The steps that may come right after one.
    pub fn successors(&self, step: usize) -> Vec<usize> {
        let at = |label: &Label| self.step_at(*label);
        match &self.steps[step].op {
            Op::Menu(menu) => menu
                .options
                .iter()
                .map(|option| &option.target)
                .chain((menu.asks > 1).then_some(&menu.after))
                .map(at)
                .collect(),
            Op::Jump(label) | Op::Leave { alone: label, .. } => vec![at(label)],
            Op::If { then, .. } => vec![at(then), step + 1],
            Op::Roll(outputs) => outputs.iter().map(|(_, label)| at(label)).collect(),
            Op::Chapter(part) => vec![at(&self.parts[*part].start), step + 1],
            Op::End => Vec::new(),
            _ => vec![step + 1],
        }
    }
}

impl Node {
    /// As a message names it.
    pub fn name(&self) -> String {
        match self.role {
            NodeRole::Joint => "the close".into(),
            _ if self.id.is_empty() => format!("line {}", self.place.line_and_column().0),
            _ => format!("`{}`", self.id),
        }
    }
}

impl Declaration {
    /// A value from outside the story, if it is of this variable's type. Anything will do for a text.
    pub fn admit(&self, value: &Value) -> Result<Value, Problem> {
        match &self.default {
            default if default.value_type() == value.value_type() => Ok(value.clone()),
            Value::Text(_) => Ok(Value::Text(value.to_string())),
            default => {
                let message =
                    format!("`{}` holds {}, and cannot be set to {}", self.name, default.value_type(), value.to_json());
                Err(Problem::error(Code::Type, message)
                    .at(self.place.clone())
                    .cure(format!("give it a value like {default}")))
            }
        }
    }
}
