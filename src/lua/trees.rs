//! Calling the function that builds an event's tree, and taking the tree out of Lua.

use super::Script;
use super::script::function;
use crate::source::{Code, Problem, limits};
use mlua::{Function, Lua, Table, Variadic};

const MOST_NODES: usize = 100_000;
const ACTOR_MAKER: &str = "actor";

/// A node of a tree, as `trees.lua` writes it.
pub(crate) struct LuaTree {
    pub kind: String,
    pub children: Vec<LuaTree>,
    pub actor: Option<String>,
    pub target: Option<String>,
    pub name: Option<String>,
    pub number: Option<f64>,
    pub point: Option<(f64, f64)>,
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    lua.set_named_registry_value(
        ACTOR_MAKER,
        lua.load(include_str!("trees.lua")).set_name("=trees").call::<Function>(())?,
    )
}

impl Script {
    /// Calls a function with an actor for each of these ids.
    pub fn tree(&self, name: &str, actors: Vec<String>) -> Result<LuaTree, Problem> {
        let name = name.to_owned();
        self.ask(move |machine| {
            let sandbox = &machine.sandbox;
            let builder = function(sandbox, &name)
                .map_err(|cure| Problem::error(Code::Lua, format!("the script has no function `{name}`")).cure(cure))?;
            let build = || {
                let actor: Function = sandbox.lua.named_registry_value(ACTOR_MAKER)?;
                let tree: mlua::Value = builder
                    .call(actors.into_iter().map(|id| actor.call(id)).collect::<mlua::Result<Variadic<Table>>>()?)?;
                let tree = tree.as_table().filter(|tree| tree.contains_key("kind").unwrap_or(false));
                sketch(
                    tree.ok_or_else(|| {
                        mlua::Error::runtime(format!("`{name}` returns no tree; is a `return` missing?"))
                    })?,
                    0,
                    &mut 0,
                )
            };
            build().map_err(|error| sandbox.problem(&error, Some(&builder)))
        })?
    }
}

/// A subtree that is used twice counts twice.
fn sketch(tree: &Table, depth: usize, nodes: &mut usize) -> mlua::Result<LuaTree> {
    let name: Option<String> = tree.raw_get("name")?;
    *nodes += 1 + name.as_ref().map_or(0, |name| name.len() / 256);
    if depth >= limits::NESTING || *nodes > MOST_NODES {
        return Err(mlua::Error::runtime("the tree is past a limit: 100 deep, and 100,000 nodes"));
    }
    Ok(LuaTree {
        kind: tree.raw_get("kind")?,
        children: tree.sequence_values().map(|child| sketch(&child?, depth + 1, nodes)).collect::<mlua::Result<_>>()?,
        actor: tree.raw_get("actor")?,
        target: tree.raw_get("target")?,
        number: tree.raw_get("number")?,
        point: tree.raw_get::<Option<f64>>("x")?.zip(tree.raw_get("y")?),
        name,
    })
}
