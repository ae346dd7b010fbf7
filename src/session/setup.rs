//! What a session starts from.

use super::SessionSnapshot;
use crate::format::save;
use crate::loading::{CheckedEntry, PictureHeaders};
use crate::media::Soundtrack;
use crate::model::{Entry, Library, Transition, Variables};
use crate::playback::{Bookmark, ContentIndex, LineLengths, PastLine, Player, PlayerSnapshot};
use crate::source::{Asset, Finder, Problem};
use std::collections::{HashSet, VecDeque};
use std::path::Path;
use std::sync::Arc;

/// All that decides a session, besides its inputs.
#[derive(Clone)]
pub(crate) struct SessionSetup {
    pub library: Arc<Library>,
    pub entry: Arc<Entry>,
    /// The headers that the entry's pictures had when it was checked.
    pub picture_headers: Arc<PictureHeaders>,
    pub seed: u64,
    pub variables: Variables,
    /// The episode to begin with, if not the story's own first.
    pub episode: Option<String>,
    /// The place in a save file to go on from.
    pub bookmark: Option<Bookmark>,
    /// The moment of a saved state to go on from. It overrules the variables, the episode and the bookmark.
    pub snapshot: Option<Arc<SessionSnapshot>>,
    /// Whether a snapshot may be taken, which costs each script some time as it loads.
    pub can_be_saved: bool,
    /// Whether the person who is watching may skip, if the game has said.
    pub skippable: Option<bool>,
    /// The speed of typing that the person has chosen.
    pub type_speed: Option<f64>,
    /// Whether there is a `Checkpoint` event at each menu and episode.
    pub tells_checkpoints: bool,
}

/// The parts of a session that a rewind puts back.
pub(super) struct Beginning {
    pub player: Player,
    pub soundtrack: Soundtrack,
    pub backlog: VecDeque<PastLine>,
}

impl SessionSetup {
    pub fn new(checked: CheckedEntry, seed: u64, variables: Variables) -> Self {
        Self {
            library: checked.library,
            entry: checked.entry,
            picture_headers: Arc::new(checked.picture_headers),
            seed,
            variables,
            episode: None,
            bookmark: None,
            snapshot: None,
            can_be_saved: false,
            skippable: None,
            type_speed: None,
            tells_checkpoints: false,
        }
    }

    /// `checked` is the entry that has the snapshot's id.
    pub fn restoring(checked: CheckedEntry, snapshot: SessionSnapshot) -> Self {
        let PlayerSnapshot { seed, skippable, .. } = snapshot.player;
        Self { snapshot: Some(Arc::new(snapshot)), skippable, ..Self::new(checked, seed, Variables::default()) }
    }

    /// The same setup, for the entry as an edit or a change of language has left it.
    pub fn with_entry(&self, checked: CheckedEntry) -> Self {
        let find_again = |old: &Asset| save::find_asset(&checked.library, old.kind, &old.written, old.place.clone());
        Self {
            bookmark: self.bookmark.clone().map(|bookmark| bookmark.with_assets(find_again)),
            library: checked.library,
            entry: checked.entry,
            picture_headers: Arc::new(checked.picture_headers),
            ..self.clone()
        }
    }

    /// The same entry from its very start, with no save. Its pictures may have been saved again since it was checked,
    /// so their headers are left out.
    pub fn restarted(&self) -> Self {
        Self {
            picture_headers: Arc::default(),
            episode: None,
            bookmark: None,
            tells_checkpoints: false,
            ..self.clone()
        }
    }

    /// The pictures that the save file shows.
    pub(super) fn saved_pictures(&self) -> impl Iterator<Item = &Arc<Path>> {
        let saved_runs = self.bookmark.iter().flat_map(|bookmark| &bookmark.runs);
        let art = saved_runs.flat_map(|run| {
            [run.background.as_ref(), run.image.as_ref(), run.transition.as_ref().and_then(Transition::mask)]
        });
        art.flatten().filter_map(|art| art.file.as_ref())
    }

    pub(super) fn content_index(&self) -> ContentIndex<'_> {
        let mut seen_roots = HashSet::new();
        let roots = self.library.reachable_from(&self.entry).into_iter().flat_map(|entry| entry.context.asset_roots());
        let finder = Finder::new(roots.filter(|root| seen_roots.insert(root.clone())).collect());
        let seek_asset = move |kind, written: &str| finder.guess(kind, written, &[], self.entry.place.clone());
        ContentIndex::new(&self.library, &self.entry, Box::new(seek_asset))
    }

    /// The session at its start, before any Lua has run. Its first lines last as `line_lengths` says.
    pub(super) fn beginning(&self, line_lengths: LineLengths) -> Result<Beginning, Problem> {
        let mut player = Player::new(self.library.clone(), self.variables.clone(), self.seed);
        player.keep_to(line_lengths);
        player.set_skippable(self.skippable);
        player.set_type_speed(self.type_speed);

        let Some(snapshot) = &self.snapshot else {
            self.start(&mut player)?;
            return Ok(Beginning { player, soundtrack: Soundtrack::default(), backlog: VecDeque::new() });
        };

        let index = self.content_index();
        player.restore(&self.entry, &snapshot.player, &index);
        let backlog = snapshot.backlog.iter().map(|line| line.restore(&index, player.variables())).collect();
        Ok(Beginning { player, soundtrack: snapshot.soundtrack.restore(&index), backlog })
    }

    fn start(&self, player: &mut Player) -> Result<(), Problem> {
        player.start(&self.entry)?;
        if let Some(bookmark) = &self.bookmark {
            player.resume(bookmark)?;
        } else if let Some(id) = &self.episode {
            let part = self.entry.episode(id)?;
            if let Some(run) = player.flow_mut() {
                run.at = run.flow.step_at(run.flow.parts[part].start);
            }
        }
        Ok(())
    }
}
