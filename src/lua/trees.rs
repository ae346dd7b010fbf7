//! Calling the function that builds an event's tree, and taking the tree out of Lua.

use super::camera_word;
use super::lua_tree::{LuaAction, LuaCameraTarget, LuaTree};
use super::sandbox::Sandbox;
use crate::model::{Millis, Point, xy};
use crate::source::{Code, Problem, limits};
use mlua::{Function, Lua, Table, Variadic};
use std::mem;

const MOST_NODES: usize = 100_000;
/// A long name counts as several nodes, since each use of it is a copy outside Lua's limit on memory.
const NAME_BYTES_A_NODE: usize = 256;
/// How far from the origin an actor may be sent, in stage pixels.
const MOST_DISTANCE: f64 = 2e6;
/// The key in Lua's registry of the function that makes an actor from an id.
const MAKE_ACTOR_KEY: &str = "actor";

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let words = lua.load(include_str!("trees.lua")).set_name("=trees");
    let (make_actor, camera): (Function, Function) = words.call(limits::STAGE_ZOOM as u32)?;
    camera_word::install(lua, camera)?;
    lua.set_named_registry_value(MAKE_ACTOR_KEY, make_actor)
}

/// Calls the function `name` with an actor for each id, and gives the tree that it returns.
pub(super) fn build(sandbox: &Sandbox, name: &str, actor_ids: Vec<String>) -> Result<LuaTree, Problem> {
    let function = sandbox
        .function(name)
        .map_err(|cure| Problem::error(Code::Lua, format!("the script has no function `{name}`")).cure(cure))?;
    call_and_read(sandbox.lua(), &function, name, actor_ids).map_err(|error| sandbox.problem(&error, Some(&function)))
}

fn call_and_read(lua: &Lua, function: &Function, name: &str, actor_ids: Vec<String>) -> mlua::Result<LuaTree> {
    let make_actor: Function = lua.named_registry_value(MAKE_ACTOR_KEY)?;
    let mut actors = Variadic::<Table>::new();
    for id in actor_ids {
        actors.push(make_actor.call(id)?);
    }

    let returned: mlua::Value = function.call(actors)?;
    let Some(root) = returned.as_table().filter(|table| table.contains_key("kind").unwrap_or(false)) else {
        return Err(mlua::Error::runtime(format!("`{name}` returns no tree; is a `return` missing?")));
    };

    let mut node_count = 0;
    read_tree(root, 0, &mut node_count)
}

/// A subtree that is used twice adds to `node_count` twice.
fn read_tree(table: &Table, depth: usize, node_count: &mut usize) -> mlua::Result<LuaTree> {
    let name: Option<String> = table.raw_get("name")?;
    *node_count += 1 + name.as_ref().map_or(0, |name| name.len() / NAME_BYTES_A_NODE);
    if depth >= limits::NESTING || *node_count > MOST_NODES {
        return Err(mlua::Error::runtime("the tree is past a limit: 100 deep, and 100,000 nodes"));
    }

    let kind: String = table.raw_get("kind")?;
    let mut children = Vec::new();
    for child in table.sequence_values() {
        children.push(read_tree(&child?, depth + 1, node_count)?);
    }

    let fields = LuaNodeFields {
        children,
        actor: table.raw_get("actor")?,
        target: table.raw_get("target")?,
        name,
        number: table.raw_get("number")?,
        x: table.raw_get("x")?,
        y: table.raw_get("y")?,
        zoom: table.raw_get("zoom").unwrap_or_default(),
    };
    Ok(fields.into_tree(kind))
}

/// What a node's table holds. A script can change the table, so any field may be there or missing.
struct LuaNodeFields {
    children: Vec<LuaTree>,
    actor: Option<String>,
    target: Option<String>,
    name: Option<String>,
    number: Option<f64>,
    x: Option<f64>,
    y: Option<f64>,
    zoom: Option<f64>,
}

impl LuaNodeFields {
    fn into_tree(mut self, kind: String) -> LuaTree {
        let actor_ids = self.actor.iter().chain(&self.target).cloned().collect();
        let node = self.take_node(&kind);

        let is_all_used = self.actor.is_none() && self.target.is_none() && self.children.is_empty();
        let node = match node {
            Some(node) if is_all_used => return node,
            Some(node) => node,
            None => LuaTree::Malformed { kind },
        };
        LuaTree::Altered { node: Box::new(node), actor_ids, unused_children: self.children }
    }

    /// Takes out the fields that a node of this kind needs, if they are there.
    fn take_node(&mut self, kind: &str) -> Option<LuaTree> {
        Some(match kind {
            "sequence" => LuaTree::Sequence(mem::take(&mut self.children)),
            "selector" => LuaTree::Selector(mem::take(&mut self.children)),
            "parallel" => LuaTree::Parallel(mem::take(&mut self.children)),
            "race" => LuaTree::Race(mem::take(&mut self.children)),
            "loop" if self.children.len() == 1 => {
                let child = Box::new(self.children.remove(0));
                LuaTree::Loop { child, times: self.number.map(|times| times as u64) }
            }
            "holds" => LuaTree::Holds { literal: self.name.take()? },
            "use" => LuaTree::Use { actor: self.actor.take()?, target: self.target.take()?, name: self.name.take()? },
            _ => LuaTree::Act(self.take_action(kind)?),
        })
    }

    fn take_action(&mut self, kind: &str) -> Option<LuaAction> {
        let length = self.number.and_then(|ms| Millis::checked(ms).ok());

        Some(match kind {
            "wait" => LuaAction::Wait(length.unwrap_or_default()),
            "go_to" => match self.target.take() {
                Some(target) => LuaAction::GoToActor { actor: self.actor.take()?, target },
                None => LuaAction::GoToPoint { actor: self.actor.take()?, point: self.point()? },
            },
            "turn_to" => LuaAction::TurnTo { actor: self.actor.take()?, target: self.target.take()? },
            "say" => LuaAction::Say { actor: self.actor.take(), text: self.name.take()?, length },
            "gesture" => LuaAction::Gesture { actor: self.actor.take()?, name: self.name.take()?, length },
            "icon" => LuaAction::Icon { actor: self.actor.take()?, name: self.name.take() },
            "camera" => LuaAction::Camera {
                target: self.take_camera_target(),
                zoom: self.zoom.filter(|zoom| (1.0..=limits::STAGE_ZOOM).contains(zoom)),
                length: length.unwrap_or_default(),
            },
            _ => return None,
        })
    }

    fn take_camera_target(&mut self) -> Option<LuaCameraTarget> {
        let actor = self.target.take().map(LuaCameraTarget::Actor);
        actor.or(self.point().map(LuaCameraTarget::Point))
    }

    fn point(&self) -> Option<Point> {
        let point = xy(self.x?, self.y?);
        (point.x.hypot(point.y) <= MOST_DISTANCE).then_some(point)
    }
}
