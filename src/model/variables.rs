//! Values by name.

use super::{Value, ValueType};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How many variables are copied along with one that changes.
const SLOTS_PER_PAGE: usize = 32;

/// Values by name. Copies share them in pages, so it is cheap both to make a copy and to change one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "PlainVariables", into = "PlainVariables")]
pub(crate) struct Variables {
    /// Each name's slot, counted through all the pages. A name keeps its slot even when it is removed.
    slots: Arc<BTreeMap<Arc<str>, usize>>,
    pages: Arc<Vec<Arc<Page>>>,
    /// The type that a story or a save last gave each name.
    declared_types: Arc<BTreeMap<String, ValueType>>,
}

type Page = [Option<Arc<Variable>>; SLOTS_PER_PAGE];

#[derive(Debug, Hash)]
pub(crate) struct Variable {
    pub name: Arc<str>,
    pub value: Value,
}

impl Variables {
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        Some(&self.variable_in(*self.slots.get(name)?)?.value)
    }

    pub fn set(&mut self, name: &str, value: Value) {
        // A value that stays the same stays shared.
        if self.get(name) == Some(&value) {
            return;
        }

        let (name, slot) = match self.slots.get_key_value(name) {
            Some((name, slot)) => (name.clone(), *slot),
            None => self.add_slot(name),
        };
        *self.slot_mut(slot) = Some(Arc::new(Variable { name, value }));
    }

    /// Sets a variable on behalf of a story or a save.
    pub fn declare(&mut self, name: &str, value: Value) {
        if self.declared_types.get(name) != Some(&value.value_type()) {
            Arc::make_mut(&mut self.declared_types).insert(name.into(), value.value_type());
        }
        self.set(name, value);
    }

    /// Whether a variable has the type that a story or a save gave it, rather than one from the game or `--set`.
    pub fn is_as_declared(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| self.declared_types.get(name) == Some(&value.value_type()))
    }

    pub fn remove(&mut self, name: &str) {
        if let Some(&slot) = self.slots.get(name) {
            *self.slot_mut(slot) = None;
        }
    }

    /// The variables in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let variables = self.slots.values().filter_map(|slot| self.variable_in(*slot));
        variables.map(|variable| (&*variable.name, &variable.value))
    }

    /// The variables that this copy does not share with another. The pages that they share are not read.
    pub fn not_shared_with(&self, other: &Self) -> Vec<&Variable> {
        let mut unshared = Vec::new();
        if Arc::ptr_eq(&self.pages, &other.pages) {
            return unshared;
        }

        for (index, page) in self.pages.iter().enumerate() {
            let other_page = other.pages.get(index);
            if other_page.is_some_and(|other_page| Arc::ptr_eq(page, other_page)) {
                continue;
            }
            for (place, variable) in page.iter().enumerate() {
                let other_variable = other_page.and_then(|other_page| other_page[place].as_ref());
                if let Some(variable) = variable
                    && !other_variable.is_some_and(|other_variable| Arc::ptr_eq(variable, other_variable))
                {
                    unshared.push(&**variable);
                }
            }
        }
        unshared
    }

    pub fn to_json(&self) -> serde_json::Value {
        self.iter().map(|(name, value)| (name, value.to_json())).collect()
    }

    fn add_slot(&mut self, name: &str) -> (Arc<str>, usize) {
        let slot = self.slots.len();
        if slot.is_multiple_of(SLOTS_PER_PAGE) {
            Arc::make_mut(&mut self.pages).push(Arc::default());
        }

        let name = Arc::<str>::from(name);
        Arc::make_mut(&mut self.slots).insert(name.clone(), slot);
        (name, slot)
    }

    fn variable_in(&self, slot: usize) -> Option<&Variable> {
        self.pages[slot / SLOTS_PER_PAGE][slot % SLOTS_PER_PAGE].as_deref()
    }

    fn slot_mut(&mut self, slot: usize) -> &mut Option<Arc<Variable>> {
        let page = &mut Arc::make_mut(&mut self.pages)[slot / SLOTS_PER_PAGE];
        &mut Arc::make_mut(page)[slot % SLOTS_PER_PAGE]
    }
}

impl PartialEq for Variables {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

/// Variables as a saved state has them.
#[derive(Serialize, Deserialize)]
struct PlainVariables {
    values: BTreeMap<String, Value>,
    declared_types: BTreeMap<String, ValueType>,
}

impl From<Variables> for PlainVariables {
    fn from(variables: Variables) -> Self {
        let values = variables.iter().map(|(name, value)| (name.into(), value.clone())).collect();
        Self { values, declared_types: Arc::unwrap_or_clone(variables.declared_types) }
    }
}

impl From<PlainVariables> for Variables {
    fn from(plain: PlainVariables) -> Self {
        let mut variables = Self { declared_types: Arc::new(plain.declared_types), ..Self::default() };
        for (name, value) in plain.values {
            variables.set(&name, value);
        }
        variables
    }
}
