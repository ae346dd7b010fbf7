//! The work in hand while one file is lowered: its entries so far, and what the present one uses.

mod assets;

use super::{LoadOptions, theme};
use crate::model::{Body, Document, Entry, EntryKind, FileContext, Line, Millis, Op, Pace, Theme, Uses};
use crate::source::{Asset, AssetKind, Code, Fields, Finder, Place, Problem, Report, SourceFile};
use std::collections::HashMap;
use std::sync::Arc;

pub(super) struct Lowering<'a> {
    pub file: &'a Arc<SourceFile>,
    pub options: &'a LoadOptions,
    pub report: &'a Report,
    finder: Finder,
    theme: Theme,
    script: Option<Asset>,
    /// Of the present entry, or of the file while there is none.
    uses: Uses,
    file_uses: Uses,
    /// What the present entry has asked `art` for.
    art: HashMap<(AssetKind, String), Asset>,
    entries: Vec<(Heading, Body, Arc<Uses>)>,
}

/// What an entry is called, and where that is said.
pub(super) struct Heading {
    pub id: String,
    pub kind: EntryKind,
    pub place: Place,
}

impl Heading {
    /// Of a whole file, which has its own name for an id unless `key` gives another.
    pub fn or_file(top: &Fields, key: &'static str, kind: EntryKind) -> Self {
        Self { id: top.name(key).unwrap_or_else(|| top.reader.file.stem()), kind, place: top.place_of(key) }
    }

    /// Of an object that must have an `id`.
    pub fn of(fields: &Fields, kind: EntryKind) -> Self {
        Self { id: fields.require("id").name("id").unwrap_or_default(), kind, place: fields.place_of("id") }
    }
}

impl<'a> Lowering<'a> {
    pub fn new(file: &'a Arc<SourceFile>, options: &'a LoadOptions, report: &'a Report) -> Self {
        let finder = Finder::around(&file.path, options.root.as_deref());
        let (theme, script, uses, file_uses, art, entries) = Default::default();
        let mut lowering = Self { file, options, report, finder, theme, script, uses, file_uses, art, entries };
        lowering.script = match &options.script {
            Some(path) => {
                Some(Finder::new(vec![".".into()]).find(AssetKind::Text, &path.to_string_lossy(), Place::whole(path)))
            }
            None => [
                file.path.with_extension("lua").file_name().unwrap_or_default().to_string_lossy().into(),
                file.stem() + ".lua",
            ]
            .iter()
            .map(|name| lowering.beside(name, file.place(0..0)))
            .find(|script| script.file.is_some()),
        };
        lowering
    }

    /// Reads the keys that any JSON file may have at its top.
    pub fn read_context(&mut self, top: &Fields) {
        if let Some(fields) = top.object("theme") {
            self.theme = theme::read(&fields, self);
        }
        if let Some(name) = top.name("script").filter(|_| self.options.script.is_none()) {
            let beside = Some(self.beside(&name, top.place_of("script"))).filter(|script| script.file.is_some());
            self.script = beside.or_else(|| Some(self.finder.find(AssetKind::Text, &name, top.place_of("script"))));
        }
    }

    /// Sets aside what has been used and found wrong so far as the whole file's.
    pub fn begin_entry(&mut self) {
        self.file_uses.problems.extend(self.report.take());
        self.art.clear();
        self.file_uses.assets.append(&mut self.uses.assets);
    }

    /// Entries that are ended together share their faults.
    pub fn end_entries(&mut self, entries: impl IntoIterator<Item = (Heading, Body)>) {
        let uses = Arc::new(Uses { problems: self.report.take(), ..std::mem::take(&mut self.uses) });
        self.entries.extend(entries.into_iter().map(|(heading, body)| (heading, body, uses.clone())));
    }

    pub fn finish(mut self) -> Document {
        self.begin_entry();
        // A file's cutscenes and dialogues are read apart, but the first thing in it is the first that is written.
        self.entries
            .sort_by_key(|(heading, ..)| (heading.kind != EntryKind::Script).then(|| heading.place.span().start));
        let mut assets =
            self.entries.iter().flat_map(|(.., uses)| &uses.assets).chain(&self.file_uses.assets).chain(&self.script);
        let mut awaited_paths =
            if assets.any(|asset| asset.file.is_none()) { self.finder.searched() } else { Vec::new() };
        awaited_paths.extend([self.file.path.with_extension("lua"), self.file.path.with_file_name("cast.json")]);
        let roots = self.finder.roots().into();
        let context = Arc::new(FileContext {
            theme: self.theme,
            script: self.script,
            roots,
            awaited_paths,
            uses: self.file_uses,
        });
        let entry = |(Heading { id, kind, place }, body, uses)| {
            Arc::new(Entry { id, kind, place, body, context: context.clone(), uses })
        };
        Document { path: self.file.path.clone(), entries: self.entries.into_iter().map(entry).collect(), context }
    }

    pub fn script(&self) -> Option<&Asset> {
        self.script.as_ref()
    }

    pub fn advise(&mut self, problem: Problem) {
        self.uses.advice.push(problem);
    }

    /// For a name that goes to the game as a signal, but is one slip away from one that the player knows.
    pub fn advise_of_slip<const N: usize>(&mut self, name: &str, known: [&str; N], place: Place) {
        if let Some(near) =
            known.into_iter().find(|known| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase()) == 1)
        {
            let problem = Problem::warning(
                Code::NearMiss,
                format!("`{name}` is not known to the player, and goes to the game as a signal"),
            );
            self.advise(problem.at(place).cure(format!("did you mean `{near}`?")));
        }
    }

    pub fn callback(&mut self, function: &str, place: Place) -> String {
        self.uses.callbacks.push((function.into(), place));
        function.into()
    }

    /// The Lua function that a key names, or `""`.
    pub fn callback_at(&mut self, fields: &Fields, key: &'static str) -> String {
        fields.name(key).map(|function| self.callback(&function, fields.place_of(key))).unwrap_or_default()
    }

    /// A step that starts another entry.
    pub fn start(&mut self, id: String, place: Place) -> Op {
        self.uses.starts.extend((!id.is_empty()).then(|| (id.clone(), place)));
        Op::Start(id)
    }

    /// A line as every JSON format writes it. Without `durationMs` it has the `usual` pace.
    pub fn line(&mut self, fields: &Fields, usual: Pace) -> Line {
        let timed = fields.get("durationMs").filter(|length| *length > Millis::ZERO).map(Pace::Timed);
        Line {
            speaker: fields.or_default("speaker"),
            text: fields.or_default("text"),
            pace: if fields.or_default("waitForConfirm") { Pace::Confirm } else { timed.unwrap_or(usual) },
            // A conversation is written before its voices are recorded.
            voice: if usual == Pace::Confirm {
                self.art_of(AssetKind::Sound, fields, "voice")
            } else {
                self.asset_at(AssetKind::Sound, fields, "voice")
            },
            callback: self.callback_at(fields, "luaCallback"),
            place: fields.place_of("text"),
        }
    }
}
