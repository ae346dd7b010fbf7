//! Naming the texts, speakers and assets of some content, and finding them again by those names.

use crate::model::{Actor, Cast, Entry, FilledText, Library, Line, Markup, Speaker, Uses, Value, Variables};
use crate::source::{Asset, AssetKind, limits};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

/// All that an entry can show or play, by the names that a snapshot has for it.
pub(crate) struct ContentIndex<'a> {
    /// The texts that are written alike, in the order of the content. Each may have a translation of its own.
    texts: HashMap<&'a str, Vec<WrittenText<'a>>>,
    /// By id and name, since two casts may share an id.
    actors: HashMap<(&'a str, &'a str), &'a Actor>,
    /// The assets that are named alike, each file once.
    assets: HashMap<(AssetKind, &'a str), Vec<&'a Asset>>,
    /// Finds what Lua has named, or what the content no longer does.
    seek_asset: Box<AssetSeeker<'a>>,
}

type AssetSeeker<'a> = dyn Fn(AssetKind, &str) -> Asset + 'a;

struct WrittenText<'a> {
    markup: &'a Markup,
    /// There is none for an option or a title.
    line: Option<&'a Line>,
    cast: Option<&'a Cast>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TextSnapshot {
    /// The text in the script's own language, with its tags and braces.
    pub(super) written: String,
    /// Which it is of the texts that are written so.
    rank: usize,
    /// Each variable that was filled in, as it showed.
    values: BTreeMap<String, String>,
    /// How it read, if that is not as it is written. This is what shows once the content has lost it.
    plain: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SpeakerSnapshot {
    id: Option<String>,
    name: String,
}

#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct AssetSnapshot {
    written: String,
    /// Which it is of the files that the content names so. There is none for one that only Lua names.
    rank: Option<usize>,
}

impl<'a> ContentIndex<'a> {
    pub fn new(library: &'a Library, entry: &'a Arc<Entry>, seek_asset: Box<AssetSeeker<'a>>) -> Self {
        let reachable = library.reachable_from(entry);
        let mut index = Self { texts: HashMap::new(), actors: HashMap::new(), assets: HashMap::new(), seek_asset };

        // The cutscenes of a script share one flow.
        let mut seen_uses = HashSet::new();
        for entry in reachable.iter().filter(|entry| seen_uses.insert(Arc::as_ptr(&entry.uses))) {
            index.add_words_of(entry);
        }
        for asset in Uses::of(&reachable).into_iter().flat_map(|uses| &uses.assets) {
            let alike = index.assets.entry((asset.kind, &asset.written)).or_default();
            if alike.iter().all(|known| known.file != asset.file) {
                alike.push(asset);
            }
        }
        index
    }

    fn add_words_of(&mut self, entry: &'a Entry) {
        let cast = entry.body.cast();
        // The lines come first among the texts.
        let lines = entry.body.lines().into_iter().map(Some).chain(std::iter::repeat(None));
        for ((markup, _), line) in entry.body.texts().zip(lines) {
            self.texts.entry(markup.source().written()).or_default().push(WrittenText { markup, line, cast });
        }
        for actor in cast.into_iter().flat_map(Cast::actors) {
            self.actors.entry((&actor.id, &actor.name)).or_insert(actor);
        }
    }

    pub(in crate::playback) fn text_snapshot(&self, text: &FilledText) -> TextSnapshot {
        let source = text.source();
        let written = source.markup.written();
        let mut alike = self.texts.get(written).into_iter().flatten();
        TextSnapshot {
            written: written.into(),
            rank: alike.position(|known| known.markup.is_copy_of(&text.markup)).unwrap_or(0),
            values: source.values().chain(text.values()).map(|(name, value)| (name.into(), value.into())).collect(),
            plain: (source.plain() != written).then(|| source.plain().into()),
        }
    }

    fn find_text(&self, saved: &TextSnapshot) -> Option<&WrittenText<'a>> {
        let alike = self.texts.get(saved.written.as_str())?;
        alike.get(saved.rank).or(alike.last())
    }

    /// `variables` fill in what only a translation names.
    pub(super) fn text(&self, saved: &TextSnapshot, variables: &Variables) -> Arc<FilledText> {
        let Some(WrittenText { markup, .. }) = self.find_text(saved) else {
            return Arc::new(Markup::of_plain(saved.plain.as_ref().unwrap_or(&saved.written)).unfilled());
        };

        let mut values = Variables::default();
        let in_source: HashSet<_> = markup.source().variable_names().collect();
        for name in markup.variable_names().chain(in_source.iter().copied()) {
            let as_shown = saved.values.get(name).cloned().map(Value::Text);
            let as_it_is = variables.get(name).filter(|_| !in_source.contains(name)).cloned();
            if let Some(value) = as_shown.or(as_it_is) {
                values.set(name, value);
            }
        }
        Arc::new(markup.fill_if_it_fits(&values, limits::BUILT_TEXT_BYTES))
    }

    /// Whoever said a text, with their name in the language that is played.
    pub(super) fn speaker(&self, SpeakerSnapshot { id, name }: &SpeakerSnapshot, text: &TextSnapshot) -> Speaker {
        let text = self.find_text(text);
        // A cast has the translated names only of those who speak in its own file.
        let in_own_cast = |id| text?.cast?.actors().get(text?.cast?.find(id)?).map(Arc::as_ref);
        let in_any_cast = |id| self.actors.get(&(id, name.as_str())).copied();
        let actor =
            id.as_deref().and_then(|id| in_own_cast(id).filter(|actor| actor.name == *name).or(in_any_cast(id)));
        if let Some(actor) = actor {
            return Speaker::of_actor(actor);
        }

        let line = text.and_then(|text| text.line).filter(|line| line.speaker == *name);
        Speaker::outside_cast(name, line.map_or(name, Line::shown_speaker))
    }

    pub(in crate::playback) fn asset_snapshot(&self, asset: &Asset) -> AssetSnapshot {
        let mut alike = self.assets.get(&(asset.kind, &*asset.written)).into_iter().flatten();
        AssetSnapshot { written: asset.written.to_string(), rank: alike.position(|known| known.file == asset.file) }
    }

    /// Whether an asset is neither to be found nor named by the content, as after it has been renamed.
    pub(in crate::playback) fn has_lost(&self, asset: &Asset) -> bool {
        asset.file.is_none() && !self.assets.contains_key(&(asset.kind, &*asset.written))
    }

    pub(in crate::playback) fn asset(&self, kind: AssetKind, saved: &AssetSnapshot) -> Asset {
        let alike = self.assets.get(&(kind, saved.written.as_str()));
        match alike.zip(saved.rank).and_then(|(alike, rank)| alike.get(rank).or(alike.last())) {
            Some(known) => (*known).clone(),
            None => (self.seek_asset)(kind, &saved.written),
        }
    }
}

impl SpeakerSnapshot {
    pub(super) fn of(speaker: &Speaker) -> Self {
        Self { id: speaker.id.as_deref().map(String::from), name: speaker.name.to_string() }
    }
}
