//! A session's sound on the audio device.

use crate::media::{AudioOutput, Playhead};
use crate::model::{ChannelLevels, Millis, Sound, Uses};
use crate::session::Session;
use crate::source::AssetKind;

pub(super) struct LiveSound {
    /// A device costs time to open and to feed, so there is none until a session may have sound.
    output: Option<AudioOutput>,
    volume: f64,
    /// Counts the jumps in time, after which nothing that was sounding goes on.
    jumps: u64,
    trims: u64,
    /// Sound fades on after the session's own clock has stopped.
    since_finish: Millis,
}

impl LiveSound {
    pub fn new(volume: f64) -> Self {
        Self { output: None, volume, jumps: 0, trims: 0, since_finish: Millis::ZERO }
    }

    pub fn set_volume(&mut self, volume: f64) {
        self.volume = volume;
    }

    /// Has the output start each sound anew, from its file.
    pub fn reopen_files(&mut self) {
        self.jumps += 1;
    }

    /// Has the output let go of the files that are not sounding, when it next follows a session.
    pub fn trim(&mut self) {
        self.trims += 1;
    }

    /// The session may be playing again, after it had finished.
    pub fn forget_finish(&mut self) {
        self.since_finish = Millis::ZERO;
    }

    pub fn pass_after_finish(&mut self, elapsed: Millis) {
        self.since_finish = self.since_finish + elapsed;
    }

    /// How long sound goes on fading, now that the session is over.
    pub fn fade_left(&self, session: &Session) -> Millis {
        let was_heard = self.output.is_some() && !session.soundtrack().cues.is_empty();
        if was_heard { Sound::LAST_FADE - self.since_finish } else { Millis::ZERO }
    }

    /// Tells the output where the session is, and that it may go on alone for `lead`.
    pub fn follow(&mut self, session: &Session, levels: ChannelLevels, lead: Millis) {
        if self.output.is_none() && self.volume > 0.0 && self.since_finish == Millis::ZERO && may_sound(session) {
            self.output = Some(AudioOutput::open());
        }
        let Some(output) = &self.output else { return };

        let now = session.now() + self.since_finish;
        output.follow(Playhead {
            soundtrack: session.soundtrack().clone(),
            jumps: self.jumps,
            trims: self.trims,
            now,
            until: if session.is_playing() { now + lead } else { Millis::NEVER },
            volume: self.volume,
            levels,
        });
    }
}

fn may_sound(session: &Session) -> bool {
    /// This is asked at every frame of a silent session.
    const ASSETS_LOOKED_AT: usize = 1000;

    let entry = session.entry();
    let assets = Uses::of(&[entry]).into_iter().flat_map(|uses| &uses.assets);
    let names_sound = assets.take(ASSETS_LOOKED_AT).any(|asset| asset.kind == AssetKind::Sound);
    names_sound || entry.context.script.is_some() || !session.soundtrack().cues.is_empty()
}
