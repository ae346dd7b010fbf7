//! Keeps what frames are made of ready: the fonts, the sizes of pictures, and on the GPU the pictures that a frame
//! needs and those that the next ones will.

use crate::compose::{self, Canvas, Frame, Look, Ui};
use crate::media::{self, DecodeQueue, DecodedPicture, PictureCatalogue, PictureKey, Urgency, Waker};
use crate::model::{Millis, Size, Theme};
use crate::render::Renderer;
use crate::session::{Session, SessionSetup};
use crate::source::Problem;
use crate::text::{Atlas, Typesetter};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// The most that pictures which are not on screen yet may take.
const AHEAD_BYTES: usize = 128 << 20;

/// Lays frames out, and gets their pictures from the files to the GPU in time.
pub(crate) struct Streamer {
    look: Look,
    typesetter: Typesetter,
    catalogue: PictureCatalogue,
    decode_queue: DecodeQueue,
    /// The latest comes first.
    preloads: Vec<Preload>,
    is_preloaded: bool,
    /// Why the sizes of some pictures could not be read. Each reason is told once.
    unmeasured: Vec<Problem>,
    /// Why some pictures could not be decoded. Each reason is told once.
    undecoded: Vec<Problem>,
}

/// The pictures that an entry opens with, which are kept ready until it starts.
struct Preload {
    id: String,
    pictures: Vec<PictureKey>,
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

impl Streamer {
    pub fn new(look: Look, waker: Waker) -> Self {
        let world = look.world.clone();
        let mut streamer = Self {
            look,
            typesetter: Typesetter::default(),
            catalogue: PictureCatalogue::default(),
            decode_queue: DecodeQueue::new(waker),
            preloads: Vec::new(),
            is_preloaded: true,
            unmeasured: Vec::new(),
            undecoded: Vec::new(),
        };
        streamer.set_world(world);
        streamer
    }

    pub(super) fn look(&self) -> &Look {
        &self.look
    }

    pub(super) fn set_aspect(&mut self, aspect: Option<Size>) {
        self.look.aspect = aspect;
    }

    pub(super) fn set_world(&mut self, world: Option<Arc<Path>>) {
        if let Some(file) = &world {
            self.measure_picture(file);
        }
        self.look.world = world;
    }

    pub(super) fn picture_size(&self, file: &Path) -> Option<Size> {
        self.catalogue.size(file)
    }

    /// Makes a session's pictures known. Those that are not known are drawn as missing.
    pub(super) fn add_pictures_of(&mut self, setup: &SessionSetup) {
        for (file, size) in setup.picture_sizes.iter() {
            if self.catalogue.size(file) != Some(Size::from(*size)) {
                self.catalogue.add_version(file, Some(*size));
            }
        }

        for file in setup.saved_pictures() {
            if !self.catalogue.has(file) {
                self.measure_picture(file);
            }
        }
    }

    /// Reads a picture or a font anew, if it is in use.
    pub(super) fn refresh_file(&mut self, file: &Arc<Path>) {
        if self.catalogue.has(file) {
            self.measure_picture(file);
        }
        self.typesetter.refresh(file);
    }

    /// While a file cannot be read, what was drawn from it before stays.
    fn measure_picture(&mut self, file: &Arc<Path>) {
        match media::picture_size(file) {
            Ok(size) => {
                self.catalogue.add_version(file, Some(size));
                self.decode_queue.forget_failures(file);
            }
            Err(problem) => {
                self.unmeasured.push(problem);
                if !self.catalogue.has(file) {
                    self.catalogue.add_version(file, None);
                }
            }
        }
    }

    /// What has gone wrong with pictures, fonts and glyphs since this was last asked.
    pub(super) fn take_problems(&mut self) -> Vec<Problem> {
        let of_pictures = self.unmeasured.drain(..).chain(self.undecoded.drain(..));
        of_pictures.chain(self.typesetter.problems.drain(..)).collect()
    }

    /// A new session's pictures have just been checked, so what was wrong with a file before is no news to it.
    pub(super) fn forget_unmeasured(&mut self) {
        self.unmeasured.clear();
    }

    /// An empty canvas, with the theme's fonts loaded.
    pub(super) fn canvas<'a>(&'a mut self, size: [u32; 2], theme: &'a Theme, now: Millis) -> Canvas<'a> {
        self.typesetter.begin(self.look.fonts_for(theme));
        Canvas::new(&self.look, theme, size, now, &self.catalogue, &mut self.typesetter)
    }

    /// Lays out a session's present moment, or with none the world alone. `overlay` draws last, over everything.
    pub(super) fn lay_out(
        &mut self,
        session: Option<&Session>,
        ui: &Ui,
        size: [u32; 2],
        overlay: impl FnOnce(&mut Canvas),
    ) -> Frame {
        let view = session.map(|session| session.player().view());
        let default_theme = Theme::default();
        let theme = view.as_ref().and_then(|view| view.theme).unwrap_or(&default_theme);
        let mut canvas = self.canvas(size, theme, session.map_or(Millis::ZERO, Session::now));

        compose::draw_world(&mut canvas);
        if let (Some(session), Some(view)) = (session, &view) {
            compose::draw_view(&mut canvas, view, session.backlog(), ui);
        }
        overlay(&mut canvas);
        canvas.into_frame()
    }

    pub fn atlas(&mut self) -> &mut Atlas {
        &mut self.typesetter.atlas
    }

    /// Keeps the pictures and the font of an entry's first frame ready, until `end_preload`.
    pub(super) fn preload(&mut self, id: &str, first_frame: &Frame) {
        self.typesetter.warm_up();
        self.end_preload(id);
        let pictures = first_frame.needed().chain(&first_frame.upcoming).cloned().collect();
        self.preloads.insert(0, Preload { id: id.into(), pictures });
        self.is_preloaded = false;
    }

    pub(super) fn end_preload(&mut self, id: &str) {
        self.preloads.retain(|preload| preload.id != id);
    }

    /// Whether all that was to be preloaded has reached the GPU.
    pub(super) fn is_preloaded(&self) -> bool {
        self.is_preloaded
    }

    /// Has a frame's pictures decoded while the GPU is still starting.
    pub(super) fn start_decoding(&mut self, frame: &Frame) {
        self.decode_queue.request(frame.needed(), Urgency::Now);
    }

    /// Does beforehand what would otherwise make a frame late: the first use of the font and of each shader.
    pub fn warm_up(&mut self, renderer: &mut Renderer, format: wgpu::TextureFormat) {
        self.typesetter.warm_up();
        renderer.warm_up(format, &mut self.typesetter.atlas);
    }

    /// Moves pictures along towards the GPU, and waits for none.
    pub fn supply(&mut self, renderer: &mut Renderer, frame: &Frame) -> Readiness {
        renderer.warm_up_blends(&frame.upcoming_blends, self.atlas());
        let wanted = self.wanted_for(frame);
        let improved = self.upload_needed(renderer, &wanted);
        self.finish_supply(renderer, &wanted, improved)
    }

    /// As `supply`, but waits until the frame has every picture at its proper detail.
    pub(super) fn supply_in_full(&mut self, renderer: &mut Renderer, frame: &Frame) -> Readiness {
        renderer.warm_up_blends(&frame.upcoming_blends, self.atlas());
        let wanted = self.wanted_for(frame);
        let mut improved = self.upload_needed(renderer, &wanted);
        while wanted.needed.iter().any(|key| !renderer.textures.has(key) && !self.decode_queue.has_failed(key)) {
            if let Some(decoded) = self.decode_queue.wait_for_one() {
                self.accept(decoded, renderer, &wanted);
            }
            improved |= self.upload_needed(renderer, &wanted);
        }
        self.finish_supply(renderer, &wanted, improved)
    }

    fn wanted_for(&self, frame: &Frame) -> WantedPictures {
        let preloaded = self.preloads.iter().flat_map(|preload| &preload.pictures);
        let mut ahead = Vec::new();
        let mut ahead_bytes = 0;
        for key in frame.upcoming.iter().chain(preloaded) {
            if ahead_bytes >= AHEAD_BYTES {
                break;
            }
            ahead_bytes += key.bytes();
            ahead.push(key.clone());
        }

        let needed: Vec<_> = frame.needed().cloned().collect();
        let all = needed.iter().chain(&ahead).cloned().collect();
        WantedPictures { needed, ahead, all }
    }

    /// Takes in what has been decoded, asks for the rest, and tells whether a needed picture was uploaded.
    fn upload_needed(&mut self, renderer: &mut Renderer, wanted: &WantedPictures) -> bool {
        while let Some(decoded) = self.decode_queue.take_done() {
            self.accept(decoded, renderer, wanted);
        }

        let is_absent = |key: &&PictureKey| !renderer.textures.has(key);
        self.decode_queue.request(wanted.needed.iter().filter(is_absent), Urgency::Now);
        self.decode_queue.request(wanted.ahead.iter().filter(is_absent), Urgency::Later);

        let mut uploaded = false;
        for key in &wanted.needed {
            while renderer.textures.upload(&renderer.gpu, key) {
                uploaded = true;
            }
        }
        uploaded
    }

    fn accept(&mut self, DecodedPicture { key, outcome }: DecodedPicture, to: &mut Renderer, wanted: &WantedPictures) {
        match outcome {
            Ok(picture) if wanted.all.contains(&key) => to.textures.add(&to.gpu, key, picture),
            Err(problem) if self.catalogue.is_current(&key) => self.undecoded.push(problem),
            _ => {}
        }
    }

    /// Uploads a piece of a picture ahead if there is time, and frees those that are not wanted any more.
    fn finish_supply(&mut self, renderer: &mut Renderer, wanted: &WantedPictures, improved: bool) -> Readiness {
        let Renderer { textures, gpu, .. } = renderer;
        let uploaded_ahead = !improved && wanted.ahead.iter().any(|key| textures.upload(gpu, key));

        let substitutes: HashSet<_> = wanted.all.iter().filter_map(|key| textures.shown_for(key).cloned()).collect();
        textures.retain(|key| wanted.all.contains(key) || substitutes.contains(key));

        let has_failed = |key| self.decode_queue.has_failed(key);
        let drawable = wanted.needed.iter().all(|key| textures.shown_for(key).is_some() || has_failed(key));
        let is_all_ahead_ready = wanted.ahead.iter().all(|key| textures.shown_for(key) == Some(key) || has_failed(key));
        let finished_preload = !self.is_preloaded && is_all_ahead_ready;
        self.is_preloaded |= finished_preload;

        Readiness { drawable, improved, busy: uploaded_ahead || improved || finished_preload }
    }
}

/// The pictures that should be on the GPU for one frame.
struct WantedPictures {
    needed: Vec<PictureKey>,
    /// Those that will be needed soon, as far as the budget goes, the soonest first.
    ahead: Vec<PictureKey>,
    all: HashSet<PictureKey>,
}
