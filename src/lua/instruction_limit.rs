//! Ending a call that runs for too long.

use super::errors::running_line;
use mlua::{HookTriggers, Lua, VmState};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The limit is in instructions rather than time, so that a script fares the same on every machine.
const MOST_INSTRUCTIONS: u32 = 50_000_000;
const INSTRUCTIONS_A_CHECK: u32 = 10_000;

/// Counts the instructions of the present call.
#[derive(Default)]
pub(super) struct InstructionLimit {
    spent: Cell<u32>,
    /// The line at which the call passed the limit, as Lua writes a place.
    passed_at: RefCell<Option<String>>,
}

impl InstructionLimit {
    pub fn install(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let limit = Rc::new(Self::default());
        let hook_limit = limit.clone();

        // Only a global hook reaches coroutines.
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_A_CHECK);
        lua.set_global_hook(triggers, move |lua, _| {
            hook_limit.count(lua);
            hook_limit.check()?;
            Ok(VmState::Continue)
        })?;
        Ok(limit)
    }

    fn count(&self, lua: &Lua) {
        let spent = self.spent.get().saturating_add(INSTRUCTIONS_A_CHECK);
        self.spent.set(spent);

        if spent > MOST_INSTRUCTIONS && self.passed_at.borrow().is_none() {
            self.passed_at.replace(Some(running_line(lua)));
        }
    }

    /// Fails from when the limit is passed until `reset`.
    pub fn check(&self) -> mlua::Result<()> {
        if let Some(line) = &*self.passed_at.borrow() {
            return Err(mlua::Error::runtime(format!("{line} it ran past 50 million instructions, and seems endless")));
        }
        Ok(())
    }

    pub fn reset(&self) {
        self.spent.set(0);
        self.passed_at.replace(None);
    }
}
