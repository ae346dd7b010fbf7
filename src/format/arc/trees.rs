//! Having the arc's script build an instance's tree, and turning that into the model's.

use super::plan::PlannedInstance;
use super::rules::{ArcRules, TreeFunction};
use super::written_literal::{WrittenLiteral, spell_fact};
use crate::format::lowering::Lowering;
use crate::format::markup;
use crate::lua::{LuaAction, LuaCameraTarget, LuaTree, Script};
use crate::model::{
    Action, AnimationLength, CameraMove, CameraTarget, Destination, Line, Literal, Pace, Tree, Variables,
};
use crate::source::{Code, Place, Problem, SourceFile, names};

/// The tree of an event that is instant and unseen.
pub(super) const EMPTY_TREE: Tree = Tree::Sequence(Vec::new());

/// Builds the trees of an arc's instances.
pub(super) struct ArcTreeBuilder<'a, 'b> {
    rules: &'a ArcRules,
    lowering: &'a Lowering<'b>,
    /// The script is loaded for the first tree that needs it, since an arc without trees need not have one.
    script: Option<Script>,
}

impl<'a, 'b> ArcTreeBuilder<'a, 'b> {
    pub fn new(rules: &'a ArcRules, lowering: &'a Lowering<'b>) -> Self {
        Self { rules, lowering, script: None }
    }

    /// The instance must have no open role.
    pub fn build(&mut self, instance: &PlannedInstance) -> Result<Tree, Problem> {
        let Some(function) = &self.rules.events[instance.event].tree_function else {
            return Ok(EMPTY_TREE);
        };
        let script = match &self.script {
            Some(script) => script,
            None => self.script.insert(load_script(self.lowering, &function.place)?),
        };

        call_tree_function(script, function, instance, self.rules).map_err(|problem| Problem {
            message: format!("the tree of `{}` cannot be built: {}", instance.id, problem.message),
            place: problem.place.or_else(|| Some(function.place.clone())),
            ..problem
        })
    }
}

fn load_script(lowering: &Lowering, needed_at: &Place) -> Result<Script, Problem> {
    let no_script = || {
        Problem::error(Code::MissingAsset, "this tree needs a Lua script, and there is none")
            .at(needed_at.clone())
            .cure("name it with \"script\" at the top of the file")
    };
    let asset = lowering.script().ok_or_else(no_script)?;
    let Some(path) = &asset.file else {
        return Err(asset.problem.as_deref().cloned().unwrap_or_else(no_script));
    };

    let file = SourceFile::read(path, lowering.report)?;
    let (script, _commands) = Script::load(&file, lowering.options.seed, &Variables::default(), lowering.roots())?;
    Ok(script)
}

fn call_tree_function(
    script: &Script,
    function: &TreeFunction,
    instance: &PlannedInstance,
    rules: &ArcRules,
) -> Result<Tree, Problem> {
    let actor_ids = instance.objects().map(|object| rules.object_name(object).to_owned()).collect();
    let tree = script.tree(&function.name, actor_ids)?;
    LuaTreeConverter { rules, place: &function.place }.tree(tree)
}

/// Turns a script's tree into the model's, finding the objects that it names.
struct LuaTreeConverter<'a> {
    rules: &'a ArcRules,
    /// The place that the tree's lines are said to be at.
    place: &'a Place,
}

impl LuaTreeConverter<'_> {
    fn tree(&self, tree: LuaTree) -> Result<Tree, Problem> {
        match tree {
            LuaTree::Sequence(children) => self.trees(children).map(Tree::Sequence),
            LuaTree::Selector(children) => self.trees(children).map(Tree::Selector),
            LuaTree::Parallel(children) => self.trees(children).map(Tree::Parallel),
            LuaTree::Race(children) => self.trees(children).map(Tree::Race),
            LuaTree::Loop { child, times } => Ok(Tree::Loop(Box::new(self.tree(*child)?), times)),
            LuaTree::Holds { literal } => self.literal(&names::composed(&literal)).map(Tree::Holds),
            LuaTree::Use { actor, target, name } => self.use_and_gesture(&actor, &target, &name),
            LuaTree::Act(action) => self.action(action).map(Tree::Act),
            LuaTree::Malformed { kind } => Err(malformed_node(&kind)),
            LuaTree::Altered { node, actor_ids, unused_children } => {
                for id in &actor_ids {
                    self.actor(id)?;
                }
                self.trees(unused_children)?;
                self.tree(*node)
            }
        }
    }

    fn trees(&self, trees: Vec<LuaTree>) -> Result<Vec<Tree>, Problem> {
        trees.into_iter().map(|tree| self.tree(tree)).collect()
    }

    fn literal(&self, text: &str) -> Result<Literal, Problem> {
        let Some(written) = WrittenLiteral::parse(text) else {
            return Err(Problem::error(Code::BadValue, format!("`{text}` is no fact")));
        };
        for name in &written.arguments {
            self.actor(name)?;
        }
        Ok(Literal { fact: spell_fact(written.predicate, &written.arguments), is_true: written.is_true })
    }

    fn use_and_gesture(&self, actor: &str, target: &str, name: &str) -> Result<Tree, Problem> {
        let actor = self.actor(actor)?;
        let target = self.actor(target)?;
        let name = names::composed(name);

        let tell_game = Action::Use { actor, target, name: name.clone() };
        let gesture = Action::Animate { actor, name, lasts: AnimationLength::OnePass };
        Ok(Tree::Sequence(vec![Tree::Act(tell_game), Tree::Act(gesture)]))
    }

    fn action(&self, action: LuaAction) -> Result<Action, Problem> {
        Ok(match action {
            LuaAction::Wait(length) => Action::Wait(length),
            LuaAction::GoToActor { actor, target } => {
                Action::Move { actor: self.actor(&actor)?, to: Destination::Actor(self.actor(&target)?), speed: None }
            }
            LuaAction::GoToPoint { actor, point } => {
                Action::Move { actor: self.actor(&actor)?, to: Destination::Point(point), speed: None }
            }
            LuaAction::TurnTo { actor, target } => Action::Turn {
                actor: self.actor(&actor)?,
                target: self.actor(&target)?,
                speed: Action::USUAL_TURN_SPEED,
            },
            LuaAction::Say { actor, text, length } => {
                let actor = actor.map(|id| self.actor(&id)).transpose()?;
                let pace = length.map_or(Pace::Reading, Pace::Timed);
                let line = Line::plain(markup::parse(&names::composed(&text)), pace, self.place.clone());
                Action::Say { actor, line: Box::new(line) }
            }
            LuaAction::Gesture { actor, name, length } => {
                let lasts = length.map_or(AnimationLength::OnePass, AnimationLength::For);
                Action::Animate { actor: self.actor(&actor)?, name: names::composed(&name), lasts }
            }
            LuaAction::Icon { actor, name } => {
                Action::Icon { actor: self.actor(&actor)?, name: name.as_deref().map(names::composed) }
            }
            LuaAction::Camera { target, zoom, length } => {
                let target = target.map(|target| self.camera_target(target)).transpose()?;
                Action::Camera(CameraMove { target, zoom, length })
            }
        })
    }

    fn camera_target(&self, target: LuaCameraTarget) -> Result<CameraTarget, Problem> {
        match target {
            LuaCameraTarget::Point(point) => Ok(CameraTarget::Point(point)),
            LuaCameraTarget::Actor(id) => self.actor(&id).map(CameraTarget::Actor),
        }
    }

    /// The index in the cast of the object with this id.
    fn actor(&self, id: &str) -> Result<usize, Problem> {
        let objects = &self.rules.objects;
        if let Some(object) = objects.iter().find(|object| object.name == id) {
            return Ok(object.actor);
        }

        let known = objects.iter().map(|object| object.name.as_str());
        Err(Problem::error(Code::UnknownId, format!("there is no object `{id}`")).cure(names::suggest(id, known)))
    }
}

fn malformed_node(kind: &str) -> Problem {
    Problem::error(Code::Lua, format!("a node of the kind `{kind}` makes no sense"))
        .cure("build trees with `sequence` and its kin, and leave their tables as they are")
}
