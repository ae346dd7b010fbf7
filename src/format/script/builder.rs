//! The work in hand while a script's tree becomes a flow. The files beside this one add its steps.

use super::cue::ScriptCue;
use super::cue_words::CueWord;
use super::exits::CutsceneExits;
use super::portraits::PortraitRequests;
use crate::format::expression::Scope;
use crate::format::flow_builder::FlowBuilder;
use crate::format::lowering::Lowering;
use crate::format::node_ids::Ids;
use crate::model::{Cast, Expression, Label, NodeRole, Op};
use crate::source::{Place, names};
use std::collections::HashSet;

/// Writes the one flow that all the cutscenes of a cue script share.
pub(super) struct CueScriptBuilder<'a, 'b> {
    pub lowering: &'a mut Lowering<'b>,
    pub out: FlowBuilder,
    pub scope: Scope,
    pub cutscene_ids: Ids,
    /// For each cutscene, the step of the file's own run that starts it.
    pub cutscene_starters: Vec<Label>,
    /// For each menu that is open, where the run goes on after it. The innermost is last.
    pub menu_ends: Vec<Label>,
    /// The ways out of the cutscene in hand.
    pub exits: CutsceneExits,
    pub portraits: PortraitRequests,
    /// How many actors the cast named, before the script added its own.
    cast_size: usize,
    /// The names that have been compared with the cast's, though they are not taken for actors.
    compared_names: HashSet<String>,
}

impl<'a, 'b> CueScriptBuilder<'a, 'b> {
    pub fn new(lowering: &'a mut Lowering<'b>, cast: Cast) -> Self {
        lowering.name_uses.set_cast(&cast);

        let cast_size = cast.actors().len();
        let mut out = FlowBuilder::default();
        out.flow.cast = cast;

        Self {
            lowering,
            out,
            scope: Scope::default(),
            cutscene_ids: Ids::new("cutscene"),
            cutscene_starters: Vec::new(),
            menu_ends: Vec::new(),
            exits: CutsceneExits::default(),
            portraits: PortraitRequests::default(),
            cast_size,
            compared_names: HashSet::new(),
        }
    }

    /// Begins the node of a line. Unlike a graph's node, it has no id.
    pub fn begin_node(&mut self, role: NodeRole, place: &Place) {
        self.out.begin_node("", role, place.clone());
    }

    /// Adds a step that the writer did not write.
    pub fn add_generated(&mut self, op: Op, place: &Place) {
        self.begin_node(NodeRole::Generated, place);
        self.out.add(op);
    }

    /// A cue's arguments as a condition. If they are none, that is reported.
    pub fn read_condition(&self, cue: &ScriptCue) -> Option<Expression> {
        let condition = self.scope.condition(&cue.arguments, &cue.place);
        self.lowering.report.keep(condition)
    }

    /// Whether a cue goes to the game: it has a colon, and neither the player nor the cast knows its name.
    pub fn is_signal(&self, cue: &ScriptCue) -> bool {
        cue.word == CueWord::Unknown && cue.has_colon && !self.is_named_by_cast(&cue.name)
    }

    fn is_named_by_cast(&self, name: &str) -> bool {
        self.out.flow.cast.find(name).is_some_and(|actor| actor < self.cast_size)
    }

    /// The actor of the cast whose id a name is probably a slip for. Only a name's first use gets an answer.
    pub fn misspelt_actor(&mut self, name: &str) -> Option<String> {
        if !self.compared_names.insert(name.into()) {
            return None;
        }

        let mut ids = self.out.flow.cast.actors()[..self.cast_size].iter().map(|actor| &actor.id);
        self.lowering.hints.give(|| ids.find(|id| names::is_slip_for(name, id)).cloned())
    }

    /// Whether the cast or an earlier cue has an actor of this name.
    pub fn has_actor(&self, name: &str) -> bool {
        self.out.flow.cast.find(name).is_some()
    }

    /// `*ANNA: Hello.` is how a play is written, but here it says nothing. `instead` tells what becomes of the text.
    pub fn advise_of_unspoken_text(&mut self, cue: &ScriptCue, instead: &str) {
        self.lowering.advise(cue.unspoken_text(instead));
    }
}
