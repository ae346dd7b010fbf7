//! A Lua state that cannot reach outside, run for ever or use up the machine's memory.

use super::chunks::{ChunkFiles, file_index_of};
use super::errors::{self, error_at_running_line};
use super::instruction_limit::InstructionLimit;
use super::printing::print;
use crate::source::{AssetKind, Finder, Place, Problem, Report, SourceFile, files, names};
use mlua::{Function, Lua, LuaOptions, StdLib, Table};
use std::rc::Rc;
use std::sync::Arc;

const MEMORY_BYTES: usize = 64 << 20;

/// The Lua state of one script, with its limits and the files that it has compiled.
pub(super) struct Sandbox {
    lua: Lua,
    instruction_limit: Rc<InstructionLimit>,
    files: Arc<ChunkFiles>,
    /// The warnings about the files that the script has required.
    warnings: Rc<Report>,
    pub built_ins: BuiltIns,
}

/// Parts of a sandbox as they were before its script ran, which may have replaced them among the globals.
pub(super) struct BuiltIns {
    /// What each module has returned, by its name.
    pub modules: Table,
    pub require: Function,
    pub load: Function,
    pub random: Function,
}

impl Sandbox {
    pub fn new(script: &Arc<SourceFile>, seed: u64, files: Arc<ChunkFiles>) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        lua.set_memory_limit(MEMORY_BYTES)?;
        let instruction_limit = InstructionLimit::install(&lua)?;

        lua.globals().set("print", lua.create_function(print)?)?;

        let warnings = Rc::<Report>::default();
        let modules = ModuleLoader {
            finder: Finder::new(vec![files::folder_of(&script.path).into()]),
            script: script.place(0..0),
            files: files.clone(),
            warnings: warnings.clone(),
        };
        let built_ins = run_prelude(&lua, instruction_limit.clone(), modules, seed)?;
        Ok(Self { lua, instruction_limit, files, warnings, built_ins })
    }

    /// How many files have been compiled: the script, and the modules so far.
    pub fn file_count(&self) -> usize {
        self.files.all().len()
    }

    pub fn lua(&self) -> &Lua {
        &self.lua
    }

    pub fn compile(&self, file: &Arc<SourceFile>) -> mlua::Result<Function> {
        self.files.compile(&self.lua, file)
    }

    pub fn take_warnings(&self) -> Vec<Problem> {
        self.warnings.take()
    }

    /// Gives the next call its full share of instructions.
    pub fn reset_instruction_limit(&self) {
        self.instruction_limit.reset();
    }

    /// Lua's error as a problem at the line that it names, or else at the start of `function`.
    /// After a lack of memory, this also frees what the failed call has left behind.
    pub fn problem(&self, error: &mlua::Error, function: Option<&Function>) -> Problem {
        let problem = errors::to_problem(error, function, &self.files);
        if matches!(error, mlua::Error::MemoryError(_)) {
            let _ = self.lua.gc_collect();
        }
        problem
    }

    /// A global function, or else the cure for its absence.
    pub fn function(&self, name: &str) -> Result<Function, String> {
        self.lua.globals().raw_get(name).map_err(|_| self.cure_for_missing_function(name))
    }

    fn cure_for_missing_function(&self, name: &str) -> String {
        if name.contains('(') {
            return "give the function's name alone, with no brackets".into();
        }

        let known = self.script_function_names();
        match names::nearest(name, known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add `function {name}() ... end`, without `local`"),
        }
    }

    /// The sorted names of the global functions that the script and its modules define.
    fn script_function_names(&self) -> Vec<String> {
        let globals = self.lua.globals();
        let mut names: Vec<_> = globals
            .pairs::<mlua::Value, mlua::Value>()
            .flatten()
            .filter(|(_, value)| is_script_function(value))
            .filter_map(|(name, _)| Some(name.as_string()?.to_string_lossy()))
            .collect();
        names.sort();
        names
    }
}

fn run_prelude(lua: &Lua, limit: Rc<InstructionLimit>, modules: ModuleLoader, seed: u64) -> mlua::Result<BuiltIns> {
    let check_limit = lua.create_function(move |_, ()| limit.check())?;
    let load_module = lua.create_function(move |lua, name: String| modules.load(lua, &name))?;
    let prelude = lua.load(include_str!("prelude.lua")).set_name("=sandbox");

    let globals = lua.globals();
    Ok(BuiltIns {
        modules: prelude.call((check_limit, load_module, seed as i64))?,
        require: globals.get("require")?,
        load: globals.get("load")?,
        random: globals.get::<Table>("math")?.get("random")?,
    })
}

fn is_script_function(value: &mlua::Value) -> bool {
    value.as_function().and_then(file_index_of).is_some()
}

/// Finds and compiles the files that `require` names.
struct ModuleLoader {
    /// Looks only in the script's own folder.
    finder: Finder,
    script: Place,
    files: Arc<ChunkFiles>,
    warnings: Rc<Report>,
}

impl ModuleLoader {
    fn load(&self, lua: &Lua, name: &str) -> mlua::Result<Function> {
        let file = self.read(name).map_err(|message| error_at_running_line(lua, message))?;
        self.files.compile(lua, &file)
    }

    fn read(&self, name: &str) -> Result<Arc<SourceFile>, String> {
        let parts: Vec<_> = name.trim_end_matches(".lua").split(['.', '/', '\\']).collect();
        if parts.iter().any(|part| part.is_empty() || part.contains(':')) {
            return Err(format!("`require` finds only files beside the script, not `{name}`"));
        }

        let path = parts.join("/") + ".lua";
        let asset = self.finder.find(AssetKind::Text, &path, self.script.clone());
        let found = asset.file.ok_or_else(|| format!("there is no `{path}` beside the script"))?;
        SourceFile::read(&found, &self.warnings).map_err(|problem| problem.one_line())
    }
}
