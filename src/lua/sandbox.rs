//! A Lua state that cannot reach outside, run for ever or eat the machine's memory.

use crate::source::{AssetKind, Code, Finder, Place, Problem, Report, SourceFile, files};
use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Variadic, VmState};
use std::cell::{Cell, RefCell};
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

const MEMORY_BYTES: usize = 64 << 20;
/// Counted in instructions rather than time, so that a script fares the same on every machine.
const INSTRUCTIONS: u32 = 50_000_000;
const INSTRUCTIONS_A_CHECK: u32 = 10_000;

pub(super) struct Sandbox {
    pub lua: Lua,
    budget: Rc<Budget>,
    /// The script and what it has required. A chunk is named by its index here, since Lua cuts long names.
    files: Rc<RefCell<Vec<Arc<SourceFile>>>>,
    /// About the files that it has required.
    pub warnings: Rc<Report>,
}

#[derive(Default)]
struct Budget {
    spent: Cell<u32>,
    /// Where it ran out, as Lua writes a place.
    ran_out_at: RefCell<Option<String>>,
}

impl Budget {
    fn check(&self) -> mlua::Result<()> {
        match &*self.ran_out_at.borrow() {
            Some(place) => {
                Err(mlua::Error::runtime(format!("{place} it ran past 50 million instructions, and seems endless")))
            }
            None => Ok(()),
        }
    }
}

impl Sandbox {
    pub fn new(script: &Arc<SourceFile>, seed: u64) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.set_memory_limit(MEMORY_BYTES)?;
        let sandbox = Self { lua, budget: Rc::default(), files: Rc::default(), warnings: Rc::default() };
        sandbox.limit_instructions()?;
        let (lua, budget) = (&sandbox.lua, sandbox.budget.clone());
        lua.globals().set("print", lua.create_function(print)?)?;
        lua.load(format!("math.randomseed({})", seed as i64)).exec()?;
        let helpers = (lua.create_function(move |_, ()| budget.check())?, sandbox.module_finder(script)?);
        lua.load(include_str!("prelude.lua")).set_name("=sandbox").call::<()>(helpers)?;
        Ok(sandbox)
    }

    fn limit_instructions(&self) -> mlua::Result<()> {
        let budget = self.budget.clone();
        // Only a global hook reaches coroutines.
        self.lua.set_global_hook(HookTriggers::new().every_nth_instruction(INSTRUCTIONS_A_CHECK), move |lua, _| {
            budget.spent.set(budget.spent.get().saturating_add(INSTRUCTIONS_A_CHECK));
            if budget.spent.get() > INSTRUCTIONS {
                budget.ran_out_at.borrow_mut().get_or_insert_with(|| here(lua));
            }
            budget.check().map(|()| VmState::Continue)
        })
    }

    fn module_finder(&self, script: &Arc<SourceFile>) -> mlua::Result<Function> {
        let (finder, files) = (Finder::new(vec![files::folder_of(&script.path).into()]), self.files.clone());
        let (script, warnings) = (script.place(0..0), self.warnings.clone());
        self.lua.create_function(move |lua, name: String| {
            let parts: Vec<_> = name.trim_end_matches(".lua").split(['.', '/', '\\']).collect();
            if parts.iter().any(|part| part.is_empty() || part.contains(':')) {
                return Err(refusal(lua, format!("`require` finds only files beside the script, not `{name}`")));
            }
            let path = parts.join("/") + ".lua";
            let found = finder.find(AssetKind::Text, &path, script.clone()).file;
            let found = found.ok_or_else(|| refusal(lua, format!("there is no `{path}` beside the script")))?;
            let file = SourceFile::read(&found, &warnings).map_err(|problem| refusal(lua, problem.one_line()))?;
            compile(lua, &files, &file)
        })
    }

    pub fn compile(&self, file: &Arc<SourceFile>) -> mlua::Result<Function> {
        compile(&self.lua, &self.files, file)
    }

    pub fn files(&self) -> Vec<Arc<SourceFile>> {
        self.files.borrow().clone()
    }

    /// Gives the next call its full share of instructions.
    pub fn refill(&self) {
        self.budget.spent.set(0);
        self.budget.ran_out_at.take();
    }

    /// Lua's error as a problem at the line that it names, or else at the start of `function`.
    pub fn problem(&self, error: &mlua::Error, function: Option<&Function>) -> Problem {
        let words = words_of(error);
        let defined = function
            .map(Function::info)
            .map(|info| format!("{}:{}:", info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(1)));
        let mut problem = Problem::error(Code::Lua, words.clone());
        if let Some((place, rest)) = self.locate(&words) {
            problem = Problem::error(Code::Lua, rest).at(place);
        } else if let Some((place, _)) = self.locate(&error.to_string()).or_else(|| self.locate(&defined?)) {
            problem = problem.at(place);
        }
        if matches!(error, mlua::Error::MemoryError(_)) {
            let _ = self.lua.gc_collect();
        }
        problem
    }

    /// Finds the last `#file:line:` that opens a message, or the first anywhere, and gives what follows it.
    fn locate(&self, words: &str) -> Option<(Place, String)> {
        words.match_indices('#').find_map(|(at, _)| {
            let mut parts = words[at + 1..].splitn(3, ':');
            let file = self.files.borrow().get(parts.next()?.parse::<usize>().ok()?)?.clone();
            let line = file
                .text
                .split('\n')
                .nth(parts.next()?.parse::<usize>().ok()?.saturating_sub(1))
                .unwrap_or(&file.text[..0])
                .trim();
            let (start, rest) = (line.as_ptr() as usize - file.text.as_ptr() as usize, parts.next()?.trim());
            let inner = self.locate(rest).filter(|_| rest.starts_with('#'));
            inner.or_else(|| Some((file.place(start..start + line.len()), rest.into())))
        })
    }
}

fn compile(lua: &Lua, files: &RefCell<Vec<Arc<SourceFile>>>, file: &Arc<SourceFile>) -> mlua::Result<Function> {
    let name = format!("=#{}", files.borrow().len());
    files.borrow_mut().push(file.clone());
    // No-break spaces come with code pasted from a chat or a word processor.
    let unindented = |line: &str| line.trim_start_matches(['\u{a0}', ' ', '\t']).to_owned();
    let code: String = file
        .text
        .split_inclusive('\n')
        .map(|line| if line.contains('\u{a0}') { unindented(line) } else { line.into() })
        .collect();
    lua.load(code).set_name(name).set_mode(ChunkMode::Text).into_function()
}

fn words_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => words_of(cause),
        mlua::Error::MemoryError(_) => "it needs more than 64 MB, the limit for a script".into(),
        mlua::Error::RuntimeError(words) | mlua::Error::SyntaxError { message: words, .. } => words
            .split("\nstack traceback")
            .next()
            .unwrap_or_default()
            .replace("runtime error: ", "")
            .chars()
            .take(2000)
            .collect(),
        other => other.to_string(),
    }
}

/// The line of the script that is running, as Lua writes a place.
fn here(lua: &Lua) -> String {
    let frame = |level| {
        lua.inspect_stack(level, |frame| {
            let name = frame.source().short_src.filter(|name| name.starts_with('#'))?;
            Some(format!("{name}:{}:", frame.current_line()?))
        })
    };
    (0..8).find_map(|level| frame(level).flatten()).unwrap_or_default()
}

/// An error at the line of the script that called into the player.
pub(super) fn refusal(lua: &Lua, words: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(format!("{} {words}", here(lua)))
}

fn print(_: &Lua, values: Variadic<mlua::Value>) -> mlua::Result<()> {
    let words = values.iter().map(mlua::Value::to_string).collect::<mlua::Result<Vec<_>>>()?;
    let _ = writeln!(std::io::stderr(), "{}", words.join("\t"));
    Ok(())
}
