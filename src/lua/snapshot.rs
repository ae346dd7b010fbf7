//! What callbacks have changed in a script since it loaded.
//!
//! A snapshot holds no code. The script is loaded again, and the snapshot names its functions and its own tables by
//! the paths that lead to them. What no callback has touched is as the script now has it, so a patch takes effect.

use super::heap::{GLOBALS, Heap, MODULES, ObjectKind};
use super::sandbox::Sandbox;
use super::slots::{Plain, Slot};
use super::upvalues;
use mlua::{Lua, Table, Value};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Objects go by their numbers in the `Heap`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct ScriptSnapshot {
    /// The halves of the state of `math.random`, the lower of each number first.
    dice: [[u32; 2]; 4],
    /// The modules that callbacks have required.
    late_modules: Vec<String>,
    /// How many objects there were once the script had loaded.
    loaded_count: usize,
    /// For each object that is to be found again, the one that it is in, and where.
    paths: BTreeMap<usize, (usize, Slot)>,
    objects: BTreeMap<usize, ObjectSnapshot>,
}

#[derive(Clone, Serialize, Deserialize)]
struct ObjectSnapshot {
    origin: ObjectOrigin,
    changes: Vec<(Slot, Plain)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum ObjectOrigin {
    MadeByCallback,
    /// If an edit has taken the table away, an empty one stands for it.
    TableOfScript,
    FunctionOfScript,
}

/// A snapshot, and the name of the first value that it could not keep.
pub(crate) struct TakenSnapshot {
    pub snapshot: ScriptSnapshot,
    pub left_out: Option<String>,
}

pub(super) fn take(sandbox: &Sandbox, loaded: &Heap) -> mlua::Result<TakenSnapshot> {
    let now = loaded.again(sandbox)?;
    let mut taking =
        Taking { loaded, now: &now, snapshot: ScriptSnapshot::default(), unread: Vec::new(), left_out: Vec::new() };
    taking.add_changed_objects();

    let coroutines = (0..now.objects.len()).filter(|number| now.objects[*number].kind == ObjectKind::Coroutine);
    let left_out = taking.left_out.into_iter().chain(coroutines).map(|number| now.name_of(number)).min();

    let mut snapshot = taking.snapshot;
    snapshot.loaded_count = loaded.objects.len();
    for slot in now.objects[MODULES].slots.keys().filter(|slot| !loaded.objects[MODULES].slots.contains_key(slot)) {
        if let Slot::Field(Plain::Text(name)) = slot {
            snapshot.late_modules.push(name.clone());
        }
    }
    upvalues::with_random_state(sandbox.lua(), &sandbox.built_ins.random, |dice| {
        snapshot.dice = dice.map(|number| [number as u32, (number >> 32) as u32]);
    })?;
    Ok(TakenSnapshot { snapshot, left_out })
}

struct Taking<'a> {
    loaded: &'a Heap,
    now: &'a Heap,
    snapshot: ScriptSnapshot,
    /// The objects of the snapshot whose changes have yet to be listed.
    unread: Vec<usize>,
    left_out: Vec<usize>,
}

impl Taking<'_> {
    fn add_changed_objects(&mut self) {
        for (number, object) in self.loaded.objects.iter().enumerate() {
            if object.slots != self.now.objects[number].slots {
                self.add_object(number);
            }
        }
        while let Some(number) = self.unread.pop() {
            let changes = self.changes_of(number);
            self.snapshot.objects.entry(number).and_modify(|object| object.changes = changes);
        }
    }

    /// Tells whether the object can be kept.
    fn add_object(&mut self, number: usize) -> bool {
        if self.snapshot.objects.contains_key(&number) {
            return true;
        }
        let Some(origin) = self.origin_of(number) else {
            self.left_out.push(number);
            return false;
        };

        if origin != ObjectOrigin::MadeByCallback {
            self.add_path_to(number);
        }
        self.snapshot.objects.insert(number, ObjectSnapshot { origin, changes: Vec::new() });
        self.unread.push(number);
        true
    }

    /// There is none for what neither the script nor its modules would make again, and is not a table.
    fn origin_of(&self, number: usize) -> Option<ObjectOrigin> {
        let object = &self.now.objects[number];
        let was_loaded = number < self.loaded.objects.len();
        match object.kind {
            ObjectKind::Table if !was_loaded => Some(ObjectOrigin::MadeByCallback),
            _ if !object.has_path => None,
            ObjectKind::Table => Some(ObjectOrigin::TableOfScript),
            ObjectKind::Function(Some(file)) if file >= self.loaded.file_count => Some(ObjectOrigin::FunctionOfScript),
            _ => was_loaded.then_some(ObjectOrigin::FunctionOfScript),
        }
    }

    fn add_path_to(&mut self, number: usize) {
        let mut pathless = vec![number];
        while let Some(number) = pathless.pop() {
            if let Some((holder, slot)) = &self.now.objects[number].found_in
                && self.snapshot.paths.insert(number, (*holder, slot.clone())).is_none()
            {
                pathless.push(*holder);
                pathless.extend(slot.key().and_then(Plain::object));
            }
        }
    }

    fn changes_of(&mut self, number: usize) -> Vec<(Slot, Plain)> {
        let no_slots = BTreeMap::new();
        let before = self.loaded.objects.get(number).map_or(&no_slots, |object| &object.slots);
        let after = &self.now.objects[number].slots;
        let emptied = before.keys().filter(|slot| !after.contains_key(slot)).map(|slot| (slot, &Plain::Nil));
        let filled = after.iter().filter(|(slot, value)| before.get(slot) != Some(value));

        let mut changes = Vec::new();
        for (slot, value) in emptied.chain(filled) {
            let mut objects = slot.key().into_iter().chain([value]).filter_map(Plain::object);
            if objects.all(|object| self.add_object(object)) {
                changes.push((slot.clone(), value.clone()));
            }
        }
        changes
    }
}

/// Makes the changes in a script that has just loaded. Those that an edit has made senseless are left out.
pub(super) fn restore(sandbox: &Sandbox, saved: &ScriptSnapshot) -> mlua::Result<()> {
    let lua = sandbox.lua();
    let found = FoundObjects { lua, sandbox, by_number: lua.create_table()? };
    found.by_number.raw_set(GLOBALS, lua.globals())?;
    found.by_number.raw_set(MODULES, &sandbox.built_ins.modules)?;

    found.follow(saved.paths.range(..saved.loaded_count))?;
    for name in &saved.late_modules {
        // If it no longer loads, the callback that needs it will tell.
        let _ = sandbox.built_ins.require.call::<()>(name.as_str());
    }
    found.follow(saved.paths.range(saved.loaded_count..))?;

    for (&number, ObjectSnapshot { origin, .. }) in &saved.objects {
        let is_lacking = *origin == ObjectOrigin::TableOfScript && found.get(number).is_none();
        if is_lacking || *origin == ObjectOrigin::MadeByCallback {
            found.by_number.raw_set(number, lua.create_table()?)?;
        }
    }
    for (&number, object) in &saved.objects {
        found.change(number, &object.changes)?;
    }

    upvalues::with_random_state(lua, &sandbox.built_ins.random, |dice| {
        *dice = saved.dice.map(|[low, high]| u64::from(high) << 32 | u64::from(low));
    })
}

/// The objects that a snapshot's numbers stand for.
struct FoundObjects<'a> {
    lua: &'a Lua,
    sandbox: &'a Sandbox,
    by_number: Table,
}

impl FoundObjects<'_> {
    fn get(&self, number: usize) -> Option<Value> {
        self.by_number.raw_get(number).ok().filter(|object: &Value| !object.is_nil())
    }

    fn value(&self, plain: &Plain) -> mlua::Result<Option<Value>> {
        plain.to_lua(self.lua, |number| self.get(number))
    }

    fn follow<'a>(&self, paths: impl Iterator<Item = (&'a usize, &'a (usize, Slot))>) -> mlua::Result<()> {
        for (&number, (holder, slot)) in paths {
            let Some((holder, slot)) = self.get(*holder).zip(slot.map_key(|key| self.value(key))?) else { continue };
            let object = slot.get(self.lua, &holder)?;
            // Put in another function's place, `load` would make code of a text that the state brings.
            if Plain::of(&object).is_none() && object.as_function() != Some(&self.sandbox.built_ins.load) {
                self.by_number.raw_set(number, object)?;
            }
        }
        Ok(())
    }

    fn change(&self, number: usize, changes: &[(Slot, Plain)]) -> mlua::Result<()> {
        let Some(object) = self.get(number) else { return Ok(()) };
        for (slot, value) in changes {
            if let Some((slot, value)) = slot.map_key(|key| self.value(key))?.zip(self.value(value)?) {
                slot.set(self.lua, &object, value)?;
            }
        }
        Ok(())
    }
}
