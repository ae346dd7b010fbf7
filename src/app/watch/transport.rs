//! Moving about in time under `--watch`: seeking, looping, and resting on the last picture.

use crate::compose::studio::{Bar, Lane, Timeline};
use crate::media;
use crate::model::{Body, Entry, Millis};
use crate::playback::AutoInput;
use crate::show::{Outline, Show, Theatre};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// The timeline reaches no further than this past the present, since a story may never end.
const HORIZON: Millis = Millis(3_600_000.0);

/// A layer of one playing of a cutscene.
#[derive(Clone)]
pub(super) struct LayerAt {
    pub entry: Arc<Entry>,
    pub began: Millis,
    pub index: usize,
}

#[derive(Default)]
pub(super) struct Transport {
    pub timeline: Timeline,
    /// The timeline's first bars.
    pub layers: Vec<LayerAt>,
    pub loop_from: Option<Millis>,
    pub loop_to: Option<Millis>,
    /// The run is over, and rests on its last picture.
    pub ended: bool,
    /// How many sounds the run had played when it was last laid out.
    sounds_played: usize,
}

impl Transport {
    /// Lays out the run as it has gone so far, and as it would go on with a stand-in.
    pub fn survey(&mut self, show: &Show) {
        let (mut outline, Ok(mut rehearsal)) = (Outline::default(), show.rehearsal()) else { return };
        // If it is going to fail, the timeline ends there.
        let _ = outline.follow(&mut rehearsal, show.now() + HORIZON, |_| {});
        let mut bars = Vec::new();
        self.layers.clear();
        for (began, entry) in &outline.shots {
            let Body::Shot(shot) = &entry.body else { continue };
            for (index, layer) in shot.layers.iter().enumerate() {
                let (span, label) = (*began + layer.start..*began + layer.end, file_name(&layer.picture.written));
                bars.push(Bar { lane: Lane::Layer, span, fades: [layer.fade_in, layer.fade_out], label });
                self.layers.push(LayerAt { entry: entry.clone(), began: *began, index });
            }
        }
        let plain = |lane, span, label| Bar { lane, span, fades: [Millis::ZERO; 2], label };
        bars.extend(outline.lines.iter().map(|line| plain(Lane::Line, line.since..line.until, line.caption())));
        // What Lua plays is known only as far as it has happened.
        let by_lua = show.soundtrack.cues.iter().filter(|cue| {
            !rehearsal.soundtrack.cues.iter().any(|other| (other.start, &other.file) == (cue.start, &cue.file))
        });
        let mut lengths = HashMap::new();
        for cue in rehearsal.soundtrack.cues.iter().chain(by_lua).take(500) {
            let length = if cue.looped {
                Millis::NEVER
            } else {
                *lengths.entry(&cue.file).or_insert_with(|| media::sound_length(&cue.file).unwrap_or_default())
            };
            bars.push(plain(
                Lane::Sound,
                cue.start..cue.silent_from.min(cue.start + length).min(outline.length),
                file_name(&cue.file.to_string_lossy()),
            ));
        }
        (self.timeline, self.sounds_played) = (Timeline::new(outline.length, bars), show.soundtrack.cues.len());
    }

    /// A seek tells no events, though it may pass sounds that the timeline does not know of.
    pub fn lacks_sounds_of(&self, show: &Show) -> bool {
        show.soundtrack.cues.len() > self.sounds_played
    }

    /// Goes to a moment, telling no event. With `answer`, a stand-in answers what waits on the way.
    pub fn seek(&mut self, theatre: &mut Theatre, time: Millis, answer: bool) {
        let told = theatre.events.len();
        theatre.show.iter_mut().for_each(|show| show.auto_input = answer.then(AutoInput::default));
        theatre.seek(time.max(Millis::ZERO));
        theatre.show.iter_mut().for_each(|show| show.auto_input = None);
        theatre.events.truncate(told);
        self.ended = false;
    }

    pub fn looped(&self) -> Option<Range<Millis>> {
        self.loop_from
            .or(self.loop_to)
            .map(|_| self.loop_from.unwrap_or_default()..self.loop_to.unwrap_or(Millis::NEVER))
            .filter(|span| !span.is_empty())
    }

    /// Loops, or rests on the last picture, where the time has come to. Gives how soon that may be so again.
    pub fn keep_in_bounds(&mut self, theatre: &mut Theatre, to: Millis) -> Millis {
        let Some(show) = theatre.show.as_ref().filter(|_| !self.ended) else { return Millis::NEVER };
        let (now, looped) = (show.now(), self.looped().filter(|_| !theatre.paused));
        let end = looped.as_ref().map_or(to, |looped| looped.end.min(to));
        if theatre.is_playing() && now < end {
            return if theatre.paused { Millis::NEVER } else { end - now };
        }
        let fades = match &show.programme.entry.body {
            Body::Shot(shot) if !theatre.is_playing() => shot.closing.length(),
            _ => Millis::ZERO,
        };
        if let Some(looped) = looped.filter(|looped| looped.start < now.min(end)) {
            self.seek(theatre, looped.start, true);
            return Millis::ZERO;
        }
        self.seek(theatre, (now.min(end) - fades).just_before(), false);
        (self.ended, theatre.paused) = (true, true);
        Millis::NEVER
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).into()
}
