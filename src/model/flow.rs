//! Steps and jumps, with variables and choices: what dialogues, story graphs and cue scripts all become.

use super::{
    Cast, Effect, Expression, Line, Markup, Millis, Operator, Sound, SoundStop, Transition, Value, ValueType, Variables,
};
use crate::source::{Asset, Code, Place, Problem};
use std::sync::Arc;
use std::sync::OnceLock;

/// A program of steps, which a dialogue, a story graph or a cue script is lowered to.
#[derive(Default)]
pub(crate) struct Flow {
    /// Each step goes on to the next, unless it jumps. Past the last, the run ends.
    pub steps: Vec<Step>,
    /// The index of the step that each `Label` stands for.
    pub labels: Vec<usize>,
    pub nodes: Vec<Node>,
    pub parts: Vec<Part>,
    /// The variables that the flow declares, in order of name.
    pub variables: Vec<Declaration>,
    pub cast: Cast,
    defaults: OnceLock<Variables>,
}

/// The target of a jump, as an index in `Flow::labels`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label(pub usize);

/// An episode of a story, or a cutscene of a script.
pub(crate) struct Part {
    pub id: String,
    pub name: String,
    pub description: String,
    pub start: Label,
}

/// What an author sees as one thing: a graph's node, or a script's line. It is lowered to a row of steps.
pub(crate) struct Node {
    /// The node's id in its graph. A script's line has an empty one.
    pub id: String,
    pub role: NodeRole,
    /// The author's own title for the node, or a comment's text.
    pub title: String,
    /// The ways that lead on from the node, each with the words that a diagram writes on it.
    pub exits: Vec<NodeExit>,
    /// The index of the part that the node is in.
    pub part: Option<usize>,
    /// The index of the first of the node's steps.
    pub first_step: usize,
    pub place: Place,
}

/// What kind of thing a node is to its author.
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
    Generated,
}

/// A variable that a flow declares.
pub(crate) struct Declaration {
    pub name: String,
    /// The value that the variable starts with, which also fixes its type.
    pub default: Value,
    /// Whether entering an episode resets the variable.
    pub per_episode: bool,
    pub place: Place,
}

pub(crate) struct Step {
    pub op: Op,
    /// The index of the node that the step comes from.
    pub node: usize,
}

/// What a step does.
pub(crate) enum Op {
    /// Shows a line. If `Staging::Speaker` has named an actor, that actor says it.
    Say(Line),
    /// Shows options, and waits for one to be taken.
    Menu(Menu),
    /// Makes the options of the menu at this label unused again. It is for a menu that asks several times.
    ResetMenu(Label),
    Jump(Label),
    /// Jumps to `then` if the condition holds.
    If {
        condition: Expression,
        then: Label,
    },
    /// Jumps to one of these labels by the dice. Each is as likely as its weight's share of all the weights.
    Roll(Vec<(f64, Label)>),
    /// Makes all of these assignments, or none if one fails. Their expressions read the values from before any.
    Assign(Vec<Assignment>),
    Stage(Staging),
    /// Shows a title card. A title and a subtitle that are set in the same moment share the card.
    Title(Title),
    Play(Arc<Sound>),
    StopSound(SoundStop),
    /// Gives the next line this voice.
    Voice(Asset),
    /// Begins a screen effect of this length, and does not wait for it.
    Effect(Effect, Millis),
    /// Tells the game something, in a `signal` event.
    Signal {
        name: String,
        params: serde_json::Value,
    },
    /// Calls the Lua function of this name.
    Call(String),
    Wait(Millis),
    /// Starts the library's entry with this id as a nested run.
    Start(String),
    /// Starts a chapter: a nested run of one of this script's own cutscenes, given by its index in `Flow::parts`.
    Chapter(usize),
    /// Finishes a chapter, and has its script go on from `script`. A cutscene that plays alone jumps to `alone`.
    Leave {
        script: Label,
        alone: Label,
    },
    /// Enters the episode with this index in `Flow::parts`.
    Episode(usize),
    /// Finishes the run.
    End,
}

/// Options to choose from.
pub(crate) struct Menu {
    pub options: Vec<MenuOption>,
    /// How many times the menu asks, each time without the options already used.
    pub asks: usize,
    /// Where a menu that asks several times goes on to, once it has nothing left to ask.
    pub after: Label,
}

pub(crate) struct MenuOption {
    /// The option's text, before variables are filled in.
    pub label: Markup,
    /// The option is hidden unless this holds.
    pub condition: Option<Expression>,
    /// Where taking the option leads.
    pub target: Label,
    pub place: Place,
}

/// One of the two texts of a title card.
pub(crate) struct Title {
    pub text: Markup,
    pub is_subtitle: bool,
    pub place: Place,
}

/// A change to the variable of one name.
pub(crate) struct Assignment {
    pub variable: String,
    pub change: Change,
}

/// How an assignment gets its variable's new value.
pub(crate) enum Change {
    Set(Expression),
    /// Applies the operator to the present value and the expression's value, as `+=` does.
    By(Operator, Expression),
    /// Turns true to false, and false to true.
    Toggle,
}

/// A change to what is on screen. Actors are indices in the cast.
pub(crate) enum Staging {
    /// Sets or removes the background.
    Background(Option<Asset>),
    /// Sets how the following backgrounds come in.
    Transition(Transition),
    /// Sets or removes a picture over the background and the portraits.
    Image(Option<Asset>),
    /// Puts an actor's portrait at a position from 1 to 5, or takes it off the stage.
    Position(usize, Option<u8>),
    /// Gives an actor the expression of this name.
    Expression(usize, String),
    /// Names the actor who speaks from now on, or nobody.
    Speaker(Option<usize>),
    /// Takes every portrait off the stage.
    Clear,
}

/// A way that leads from a node to another, as a diagram shows it.
pub(crate) struct NodeExit {
    pub words: String,
    pub target: Label,
}

impl Flow {
    pub fn step_at(&self, label: Label) -> usize {
        self.labels[label.0]
    }

    pub fn node_of(&self, step: usize) -> &Node {
        &self.nodes[self.steps[step].node]
    }

    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        let index = self.variables.binary_search_by_key(&name, |declaration| &declaration.name).ok()?;
        Some(&self.variables[index])
    }

    /// The declared variables at their defaults. They are gathered once, since each cutscene of a script needs all.
    pub fn defaults(&self) -> &Variables {
        self.defaults.get_or_init(|| {
            let mut defaults = Variables::default();
            for declaration in &self.variables {
                defaults.declare(&declaration.name, declaration.default.clone());
            }
            defaults
        })
    }

    pub fn menus(&self) -> impl Iterator<Item = &Menu> {
        self.steps.iter().filter_map(|step| match &step.op {
            Op::Menu(menu) => Some(menu),
            _ => None,
        })
    }

    /// The steps that may come right after one.
    pub fn successors(&self, step: usize) -> Vec<usize> {
        match &self.steps[step].op {
            Op::Menu(menu) => menu.exits().map(|label| self.step_at(label)).collect(),
            Op::Jump(label) | Op::Leave { alone: label, .. } => vec![self.step_at(*label)],
            Op::If { then, .. } => vec![self.step_at(*then), step + 1],
            Op::Roll(outputs) => outputs.iter().map(|(_, label)| self.step_at(*label)).collect(),
            Op::Chapter(part) => vec![self.step_at(self.parts[*part].start), step + 1],
            Op::End => Vec::new(),
            _ => vec![step + 1],
        }
    }
}

impl Op {
    /// Whether the step waits until a background has come in. All do that show something new, or that end the run.
    pub fn waits_for_transition(&self) -> bool {
        match self {
            Self::Stage(Staging::Transition(_) | Staging::Speaker(_) | Staging::Clear | Staging::Position(_, None)) => {
                false
            }
            Self::Stage(_) | Self::Say(_) | Self::Menu(_) | Self::Start(_) | Self::Leave { .. } | Self::End => true,
            _ => false,
        }
    }
}

impl Menu {
    /// Every label that the menu may go on to.
    fn exits(&self) -> impl Iterator<Item = Label> {
        let targets = self.options.iter().map(|option| option.target);
        let after = (self.asks > 1).then_some(self.after);
        targets.chain(after)
    }
}

impl Node {
    /// What a message calls the node.
    pub fn name(&self) -> String {
        if self.role == NodeRole::Generated {
            "the close".into()
        } else if self.id.is_empty() {
            let (line, _) = self.place.line_and_column();
            format!("line {line}")
        } else {
            format!("`{}`", self.id)
        }
    }
}

impl Declaration {
    pub fn suits(&self, value: &Value) -> bool {
        value.value_type() == self.default.value_type()
    }

    /// Fits a value from outside the story to this variable. It must be of the variable's type, except that any value
    /// can become a text.
    pub fn admit(&self, value: &Value) -> Result<Value, Problem> {
        if self.suits(value) {
            return Ok(value.clone());
        }
        let declared_type = self.default.value_type();
        if declared_type == ValueType::Text {
            return Ok(Value::Text(value.to_string()));
        }

        let message = format!("`{}` holds {declared_type}, and cannot be set to {}", self.name, value.to_json());
        let problem = Problem::error(Code::Type, message).at(self.place.clone());
        Err(problem.cure(format!("give it a value like {}", self.default)))
    }
}
