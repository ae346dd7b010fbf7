//! All that a script can reach, copied out of Lua, so that two moments of it can be compared.

use super::chunks::file_index_of;
use super::sandbox::Sandbox;
use super::slots::{Plain, Slot};
use super::upvalues;
use crate::source::limits;
use mlua::{Lua, Table, Value};
use std::collections::{BTreeMap, HashMap};

/// The numbers of the two objects that all others are reached from.
pub(super) const GLOBALS: usize = 0;
pub(super) const MODULES: usize = 1;

/// A string is copied for each field that holds it, and so counts as a value for each so many of its bytes.
const TEXT_BYTES_A_VALUE: usize = 128;

/// A script's tables and functions, numbered in the order in which they were found.
pub(super) struct Heap {
    pub objects: Vec<Object>,
    /// How many files the script had compiled.
    pub file_count: usize,
    numbers: HashMap<usize, usize>,
    /// The objects themselves. While they are kept here, no other can come to have the address of one.
    kept: Table,
}

pub(super) struct Object {
    pub kind: ObjectKind,
    /// The object with a lower number that it was found in, and where. A root has none, and nor has a mere key.
    pub found_in: Option<(usize, Slot)>,
    /// Whether `found_in` leads all the way back to a root.
    pub has_path: bool,
    pub slots: BTreeMap<Slot, Plain>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ObjectKind {
    Table,
    /// A function, and which of the script's files it is written in, if any.
    Function(Option<usize>),
    Coroutine,
    Other,
}

impl Heap {
    pub fn of(sandbox: &Sandbox) -> mlua::Result<Self> {
        let mut walk = Walk::new(sandbox)?;
        walk.add(&Value::Table(sandbox.lua().globals()), None)?;
        walk.add(&Value::Table(sandbox.built_ins.modules.clone()), None)?;
        for root in &mut walk.heap.objects {
            root.has_path = true;
        }
        walk.read_from(GLOBALS)?;
        Ok(walk.heap)
    }

    /// The same script as it is now. The objects of this heap have the same numbers there.
    pub fn again(&self, sandbox: &Sandbox) -> mlua::Result<Self> {
        let mut walk = Walk::new(sandbox)?;
        for (number, object) in self.objects.iter().enumerate() {
            walk.add(&self.kept.raw_get(number + 1)?, object.found_in.clone())?;
            walk.heap.objects[number].has_path = object.has_path;
        }

        // A module that has been required since is to be found where requiring it again will put it.
        let mut first_unread = self.objects.len();
        for known in [MODULES..MODULES + 1, GLOBALS..MODULES, MODULES + 1..self.objects.len()] {
            for number in known {
                walk.read(number)?;
            }
            walk.read_from(first_unread)?;
            first_unread = walk.heap.objects.len();
        }
        Ok(walk.heap)
    }

    /// The last few names on the way to an object, such as `quest.next`, for a message.
    pub fn name_of(&self, number: usize) -> String {
        const MOST_NAMES: usize = 4;

        let way = std::iter::successors(self.objects[number].found_in.as_ref(), |(holder, _)| {
            self.objects[*holder].found_in.as_ref()
        });
        let mut names = Vec::new();
        for (_, slot) in way.take(MOST_NAMES) {
            match slot {
                Slot::Field(Plain::Text(name)) | Slot::Upvalue(name) => names.insert(0, name.clone()),
                Slot::Field(Plain::Integer(index)) => names.insert(0, index.to_string()),
                Slot::Field(_) | Slot::Metatable => names.insert(0, "?".into()),
            }
            if matches!(slot, Slot::Upvalue(_)) {
                break;
            }
        }
        names.join(".")
    }
}

/// A heap that is being read.
struct Walk<'a> {
    lua: &'a Lua,
    heap: Heap,
    /// The tables that have objects for keys. Those fields wait, since the keys may yet be found by their names.
    with_object_keys: Vec<usize>,
    /// A field is two values: its key, and what it holds.
    values_left: usize,
}

impl<'a> Walk<'a> {
    fn new(sandbox: &'a Sandbox) -> mlua::Result<Self> {
        let lua = sandbox.lua();
        let heap = Heap {
            objects: Vec::new(),
            file_count: sandbox.file_count(),
            numbers: HashMap::new(),
            kept: lua.create_table()?,
        };
        Ok(Self { lua, heap, with_object_keys: Vec::new(), values_left: 2 * limits::SAVED_LUA_FIELDS })
    }

    /// Reads the objects from this number on, and all that are found in them.
    fn read_from(&mut self, mut number: usize) -> mlua::Result<()> {
        loop {
            if number < self.heap.objects.len() {
                self.read(number)?;
                number += 1;
            } else if let Some(table) = self.with_object_keys.pop() {
                self.read_slots(table, true)?;
            } else {
                return Ok(());
            }
        }
    }

    fn read(&mut self, number: usize) -> mlua::Result<()> {
        if self.read_slots(number, false)? {
            self.with_object_keys.push(number);
        }
        Ok(())
    }

    /// Reads either the fields that have objects for keys, or the other slots. Tells whether it left any out.
    fn read_slots(&mut self, number: usize, of_object_keys: bool) -> mlua::Result<bool> {
        let object = self.heap.kept.raw_get(number + 1)?;
        let mut has_left_out = false;

        Slot::for_each(self.lua, &object, |slot, value| {
            if slot.key().is_some_and(is_object) != of_object_keys {
                has_left_out = true;
            } else if let Some(slot) = slot.map_key(|key| self.plain(key, None).map(Some))? {
                let value = self.plain(&value, Some((number, &slot)))?;
                self.heap.objects[number].slots.insert(slot, value);
            }
            Ok(())
        })?;
        Ok(has_left_out)
    }

    fn count(&mut self, value: &Value) -> mlua::Result<()> {
        let values = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / TEXT_BYTES_A_VALUE);
        let past_limit = || mlua::Error::runtime("its tables have more than 500,000 fields, the limit for saving");
        self.values_left = self.values_left.checked_sub(values).ok_or_else(past_limit)?;
        Ok(())
    }

    fn plain(&mut self, value: &Value, found_in: Option<(usize, &Slot)>) -> mlua::Result<Plain> {
        self.count(value)?;
        if let Some(plain) = Plain::of(value) {
            return Ok(plain);
        }
        Ok(Plain::Object(match self.heap.numbers.get(&value.to_pointer().addr()) {
            Some(number) => *number,
            None => self.add(value, found_in.map(|(holder, slot)| (holder, slot.clone())))?,
        }))
    }

    /// Gives the new object's number.
    fn add(&mut self, value: &Value, found_in: Option<(usize, Slot)>) -> mlua::Result<usize> {
        let objects = &self.heap.objects;
        let has_path = found_in.as_ref().is_some_and(|(holder, slot)| {
            objects[*holder].has_path && slot.key().and_then(Plain::object).is_none_or(|key| objects[key].has_path)
        });
        let number = objects.len();

        self.heap.objects.push(Object { kind: self.kind_of(value)?, found_in, has_path, slots: BTreeMap::new() });
        self.heap.numbers.insert(value.to_pointer().addr(), number);
        self.heap.kept.raw_set(number + 1, value)?;
        Ok(number)
    }

    fn kind_of(&self, value: &Value) -> mlua::Result<ObjectKind> {
        Ok(match value {
            Value::Table(_) => ObjectKind::Table,
            Value::Thread(_) => ObjectKind::Coroutine,
            Value::Function(function) => match file_index_of(function) {
                // This is what `coroutine.wrap` gives.
                None if matches!(upvalues::all(self.lua, function)?[..], [(_, Value::Thread(_))]) => {
                    ObjectKind::Coroutine
                }
                file => ObjectKind::Function(file),
            },
            _ => ObjectKind::Other,
        })
    }
}

fn is_object(value: &Value) -> bool {
    !matches!(value, Value::Boolean(_) | Value::Integer(_) | Value::Number(_) | Value::String(_))
}
