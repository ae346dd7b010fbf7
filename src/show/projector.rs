//! Keeps the pictures that a frame needs, and those that the next ones will, on the GPU.

use crate::compose::{Composer, Frame, Look};
use crate::media::{PictureKey, Waker};
use crate::render::Renderer;
use std::collections::HashSet;

/// The most that pictures which are not on screen yet may take.
const AHEAD_BYTES: usize = 128 << 20;

pub(crate) struct Projector {
    pub composer: Composer,
    /// For each id that was preloaded, the pictures that it opens with; the latest first.
    held: Vec<(String, Vec<PictureKey>)>,
    preloaded: bool,
}

/// How far a frame's pictures have come.
#[derive(Clone, Copy)]
pub(crate) struct Readiness {
    /// Each has something to show, if only at another size.
    pub drawable: bool,
    /// One has just arrived.
    pub improved: bool,
    /// There is more to upload between the next frames.
    pub busy: bool,
}

fn affordable<'a>(keys: impl Iterator<Item = &'a PictureKey> + Clone) -> impl Iterator<Item = &'a PictureKey> + Clone {
    let within_budget = |spent: &mut usize, key| {
        let fits = *spent < AHEAD_BYTES;
        *spent += PictureKey::bytes(key);
        fits.then_some(key)
    };
    keys.scan(0, within_budget)
}

impl Projector {
    pub fn new(look: Look, waker: Waker) -> Self {
        Self { composer: Composer::new(look, waker), held: Vec::new(), preloaded: true }
    }

    /// Keeps a frame's pictures ready until `release`.
    pub fn hold(&mut self, id: &str, frame: &Frame) {
        self.release(id);
        self.held.insert(0, (id.into(), frame.needed().chain(&frame.upcoming).cloned().collect()));
        self.preloaded = false;
    }

    pub fn release(&mut self, id: &str) {
        self.held.retain(|(held, _)| held != id);
    }

    /// Whether all that is held has reached the GPU.
    pub fn is_preloaded(&self) -> bool {
        self.preloaded
    }

    /// Starts decoding while there is no GPU yet.
    pub fn warm_up(&mut self, frame: &Frame) {
        self.composer.pictures.request(frame.needed(), std::iter::empty());
    }

    /// Does before a run what would otherwise make a frame of it late: the first use of the font and of each shader.
    pub fn rehearse(&mut self, renderer: &mut Renderer, format: wgpu::TextureFormat) {
        self.composer.typesetter.warm_up();
        renderer.warm_up(format, &mut self.composer.typesetter.atlas);
    }

    /// Moves pictures along towards the GPU. With `wait`, until the frame has every one at its proper detail.
    pub fn supply(&mut self, renderer: &mut Renderer, frame: &Frame, wait: bool) -> Readiness {
        let (Renderer { textures, gpu, .. }, pictures) = (renderer, &mut self.composer.pictures);
        let (needed, ahead) =
            (frame.needed(), affordable(frame.upcoming.iter().chain(self.held.iter().flat_map(|held| &held.1))));
        let wanted: HashSet<_> = needed.clone().chain(ahead.clone()).collect();
        let (mut improved, mut block) = (false, false);
        loop {
            while let Some((key, picture)) = pictures.collect(std::mem::take(&mut block)) {
                if wanted.contains(&key) {
                    textures.add(gpu, key, picture);
                }
            }
            pictures.request(
                needed.clone().filter(|key| !textures.has(key)),
                ahead.clone().filter(|key| !textures.has(key)),
            );
            for key in needed.clone() {
                while textures.upload(gpu, key) {
                    improved = true;
                }
            }
            block = wait && needed.clone().any(|key| !textures.has(key) && !pictures.has_failed(key));
            if !block {
                break;
            }
        }
        let busy = !improved && ahead.clone().any(|key| textures.upload(gpu, key));
        let standing_in: HashSet<_> = wanted.iter().filter_map(|key| textures.shown_for(key).cloned()).collect();
        textures.retain(|key| wanted.contains(key) || standing_in.contains(key));
        let drawable = needed.clone().all(|key| textures.shown_for(key).is_some() || pictures.has_failed(key));
        let was_preloaded = self.preloaded;
        self.preloaded |= ahead.clone().all(|key| textures.shown_for(key) == Some(key) || pictures.has_failed(key));
        Readiness { drawable, improved, busy: busy || improved || was_preloaded != self.preloaded }
    }
}
