//! What the player asks of the mixer.

use crate::model::{Channel, Millis, Sound};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Tells one playing of a sound from all others in a session. A later one has a greater id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SoundId(pub(super) u64);

/// What the mixer is to do. Users hear of `Start`, `PlayOn` and `Stop`.
#[derive(Clone)]
pub(crate) enum SoundChange {
    Start {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    /// What is playing has been named again, and glides to the volume of that naming.
    PlayOn {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    Stop {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    /// Music fades out under the next, or a fade-out that has begun is to end sooner.
    GiveWay {
        id: SoundId,
        fade: Millis,
    },
    /// A skip has passed over some of a sound's keys, so they now count from this earlier moment.
    WindKeys {
        id: SoundId,
        sound: Arc<Sound>,
        origin: Millis,
    },
    /// Everything on this channel stops at once.
    Silence(Channel),
}
