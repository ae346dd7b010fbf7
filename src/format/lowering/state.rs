//! Gathering a file's entries, and making its `Document`.

use super::heading::Heading;
use super::name_uses::NameUses;
use super::text_files;
use super::translator::Translator;
use crate::format::load_options::LoadOptions;
use crate::format::shared_casts::SharedCast;
use crate::model::{
    Body, Document, Entry, EntryKind, FileContext, FileLanguage, Flow, ThemeFile, Theming, Uses, WrittenTheme,
};
use crate::source::files::PackStack;
use crate::source::{Asset, AssetKind, Code, Finder, Place, Report, Sorting, SourceFile, files, languages, names};
use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// One file on its way to the model. A format's module calls `begin_entry`, reads, and calls `end_entry`.
pub(in crate::format) struct Lowering<'a> {
    pub file: &'a Arc<SourceFile>,
    pub options: &'a LoadOptions,
    pub report: &'a Report,
    /// For the unknown names that have no allowance of hints of their own.
    pub hints: names::Hints,
    /// The speakers and actors that the whole file names.
    pub name_uses: NameUses,
    pub(super) finder: Finder,
    /// What the present entry uses. Between entries, it gathers what the file as a whole uses.
    pub(super) uses: Uses,
    /// The advice on the present entry.
    pub(super) advice: Report,
    /// What `art` has found for the present entry, by its kind and its name as written.
    pub(super) known_art: HashMap<(AssetKind, String), Asset>,
    /// The cast, if it is in a file of its own.
    pub(super) cast_file: Option<Rc<SharedCast>>,
    /// The file's own `"theme"`.
    theme: Option<WrittenTheme>,
    script: Option<Asset>,
    translator: Option<Translator>,
    languages_theme: Option<Arc<ThemeFile>>,
    file_uses: Uses,
    /// What is wrong with the file as a whole.
    file_report: Report,
    entries: Vec<LoweredEntry>,
}

/// An entry that lacks only its file's context, which is not complete until the whole file is read.
struct LoweredEntry {
    heading: Heading,
    body: Body,
    uses: Arc<Uses>,
}

impl<'a> Lowering<'a> {
    pub fn new(file: &'a Arc<SourceFile>, options: &'a LoadOptions, report: &'a Report) -> Self {
        let finder = Finder::around(&file.path, options.root.as_deref()).sharing(&options.listings);
        Self {
            file,
            options,
            report,
            hints: names::Hints::default(),
            name_uses: NameUses::default(),
            translator: Translator::new(finder.roots(), options),
            finder: finder.for_language(options.language.as_ref()),
            uses: Uses::default(),
            advice: Report::default(),
            known_art: HashMap::new(),
            cast_file: None,
            theme: None,
            languages_theme: None,
            script: text_files::default_script(file, options),
            file_uses: Uses::default(),
            file_report: Report::default(),
            entries: Vec::new(),
        }
    }

    pub fn set_theme(&mut self, theme: WrittenTheme) {
        self.theme = Some(theme);
    }

    pub fn set_languages_theme(&mut self, theme: Option<Arc<ThemeFile>>) {
        self.languages_theme = theme;
    }

    pub fn has_theme(&self) -> bool {
        self.theme.is_some()
    }

    /// The file's Lua, if it has any.
    pub fn script(&self) -> Option<&Asset> {
        self.script.as_ref()
    }

    /// Takes the Lua that the file names, unless the user gave another. It may lie beside the file or among assets.
    pub fn use_named_script(&mut self, name: &str, place: Place) {
        if self.options.script.is_some() {
            return;
        }

        let beside = text_files::find_beside(self.file, name, place.clone(), self.options);
        let script = if beside.file.is_some() { beside } else { self.finder.find(AssetKind::Text, name, place) };
        self.script = Some(script);
    }

    /// Sets aside what has been used and found wrong so far as the whole file's.
    pub fn begin_entry(&mut self) {
        self.file_report.extend(self.report.take());
        self.file_uses.assets.append(&mut self.uses.assets);
        self.known_art.clear();
    }

    /// Ends an entry that has its body to itself, and puts that into the language.
    pub fn end_entry(&mut self, heading: Heading, mut body: Body) {
        if let Some(translator) = &mut self.translator {
            translator.translate_body(&heading, &mut body);
        }
        self.end_entries([(heading, body)]);
    }

    /// Puts into the language the flow of a script, which its entries are about to share.
    pub fn translate_script(&mut self, flow: &mut Flow) {
        if let Some(translator) = &mut self.translator {
            translator.translate_script(&self.file.stem(), flow);
        }
    }

    /// Entries that are ended together share their faults.
    pub fn end_entries(&mut self, entries: impl IntoIterator<Item = (Heading, Body)>) {
        let mut uses = mem::take(&mut self.uses);
        // A number that is only odd plays as it is written, so its reader's warning counts as advice.
        let (odd_numbers, problems) = self.report.take().into_iter().partition(|problem| problem.code == Code::Units);
        uses.problems = problems;
        uses.advice = [self.advice.take(), odd_numbers].concat();

        let uses = Arc::new(uses);
        for (heading, body) in entries {
            self.entries.push(LoweredEntry { heading, body, uses: uses.clone() });
        }
    }

    /// For a file that holds only this theme: all that was used and found wrong is the theme's.
    pub fn into_theme_file(self, theme: WrittenTheme) -> ThemeFile {
        let awaited_folders = self.awaited_folders();
        ThemeFile { theme, awaited_folders, uses: Uses { problems: self.report.take(), ..self.uses } }
    }

    /// The folders where what the present entry lacks may turn up.
    pub(super) fn awaited_folders(&self) -> Vec<PathBuf> {
        let is_any_missing = self.uses.assets.iter().any(|asset| asset.file.is_none());
        if is_any_missing { self.finder.searched() } else { Vec::new() }
    }

    /// The document of a theme file, which has no entries.
    pub fn finish_as_theme(mut self, offered: Arc<ThemeFile>) -> Document {
        self.script = None;
        self.into_document(Theming::Offers(offered))
    }

    /// `beside` is the theme file for a file with no theme of its own.
    pub fn finish(self, beside: Option<Arc<ThemeFile>>) -> Document {
        if self.has_theme() {
            return self.into_document(Theming::HasOwn);
        }
        self.into_document(Theming::Takes { beside: beside.clone() }).with_theme_file(beside)
    }

    fn into_document(mut self, theming: Theming) -> Document {
        // Whatever has come up since the last entry is the whole file's.
        self.begin_entry();
        self.file_uses.problems = self.file_report.take();
        self.file_uses.advice = self.name_uses.slips();

        // A file's cutscenes and dialogues are read apart, but the first thing in it is the first that is written.
        self.entries.order_by_key(LoweredEntry::position_in_file);

        let awaited_paths = self.awaited_paths(&theming);
        let kind = self.entries.first().map_or(EntryKind::Cutscene, |entry| entry.heading.kind);
        let language = Arc::new(FileLanguage {
            asset_roots: self.finder.in_language().map(|finder| finder.roots().into()).unwrap_or_default(),
            theme_file: self.languages_theme,
            ..self.translator.map(Translator::finish).unwrap_or_default()
        });
        let context = Arc::new(FileContext {
            theme: language.with_its_fonts(kind.theme_from(&self.theme.unwrap_or_default())),
            language,
            theme_file: None,
            theming,
            script: self.script,
            roots: self.finder.roots().into(),
            awaited_paths,
            packs: [&self.file.path, &self.finder.roots()[0]]
                .into_iter()
                .filter_map(|path| PackStack::of(path))
                .collect(),
            uses: Arc::new(self.file_uses),
        });

        let entries = self.entries.into_iter().map(|entry| entry.with_context(&context)).collect();
        Document { path: self.file.path.clone(), is_named: false, entries, context }
    }

    /// The folders where an asset or a frame may turn up, and the files that would be used if they were there.
    fn awaited_paths(&self, theming: &Theming) -> Vec<PathBuf> {
        let entry_assets = self.entries.iter().flat_map(|entry| &entry.uses.assets);
        let assets = entry_assets.chain(&self.file_uses.assets).chain(&self.script);
        let is_any_missing = assets.clone().any(|asset| asset.file.is_none());

        // A language's asset may turn up even for one that is not missing.
        let has_language = self.options.language.is_some();
        let mut paths = if is_any_missing || has_language { self.finder.searched() } else { Vec::new() };
        if has_language {
            let lang_folders = self.finder.roots().iter().map(|root| languages::folder_in(root));
            paths.extend(lang_folders.filter(|path| files::is_folder(path)));
        }
        paths.extend(assets.filter_map(Asset::sequence).map(|frames| files::folder_of(&frames.files()[0]).into()));
        paths.extend(self.cast_file.iter().flat_map(|cast| &cast.awaited_folders).cloned());
        paths.extend(theming.file().iter().flat_map(|file| &file.awaited_folders).cloned());
        paths.push(self.file.path.with_file_name(ThemeFile::USUAL_NAME));
        paths.push(self.file.path.with_extension("lua"));
        paths.push(self.file.path.with_file_name("cast.json"));
        paths
    }
}

impl LoweredEntry {
    /// A cue script's entries have no position: they may stand in included files, and are in order already.
    fn position_in_file(&self) -> Option<usize> {
        (self.heading.kind != EntryKind::Script).then(|| self.heading.place.span().start)
    }

    fn with_context(self, context: &Arc<FileContext>) -> Arc<Entry> {
        let Heading { id, kind, place } = self.heading;
        Arc::new(Entry { id, kind, place, body: self.body, context: context.clone(), uses: self.uses })
    }
}
