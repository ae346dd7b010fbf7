//! Keeps what frames are made of ready: the fonts, the sizes of pictures, and on the GPU the pictures that a frame
//! needs and those that the next ones will.

use super::reels::{self, KeptLoops};
use crate::compose::{self, Canvas, Frame, Look, PlayingReel, Ui};
use crate::media::{self, DecodeQueue, DecodedPicture, PictureCatalogue, PictureKey, Urgency, Waker};
use crate::model::{Layout, Millis, Settings, Size, Theme};
use crate::render::Renderer;
use crate::session::{Session, SessionSetup};
use crate::source::Problem;
use crate::text::{Atlas, Curves, Typesetter};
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
    waker: Waker,
    /// The latest comes first.
    preloads: Vec<Preload>,
    is_preloaded: bool,
    /// Why the sizes of some pictures could not be read. Each reason is told once.
    unmeasured: Vec<Problem>,
    /// Why some pictures could not be decoded. Each reason is told once.
    undecoded: Vec<Problem>,
    /// What has been told of frames, since all that follow a damaged one in its file fail with it.
    told_of_frames: HashSet<String>,
    /// The frames of moving pictures that were last chosen to show.
    shown_frames: HashSet<PictureKey>,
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
    /// Each is there as it should be, or never will be.
    pub complete: bool,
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
            decode_queue: DecodeQueue::new(waker.clone()),
            waker,
            preloads: Vec::new(),
            is_preloaded: true,
            unmeasured: Vec::new(),
            undecoded: Vec::new(),
            told_of_frames: HashSet::new(),
            shown_frames: HashSet::new(),
        };
        streamer.set_world(world);
        streamer
    }

    pub(super) fn waker(&self) -> &Waker {
        &self.waker
    }

    pub(super) fn atlas_generation(&self) -> u64 {
        self.typesetter.atlas_generation
    }

    /// The preloaded pictures go with the next `supply`.
    pub(super) fn trim(&mut self) {
        self.preloads.clear();
        self.typesetter.trim();
    }

    pub(super) fn look(&self) -> &Look {
        &self.look
    }

    pub(super) fn set_settings(&mut self, settings: Settings) {
        self.look.settings = settings;
    }

    pub(super) fn set_area(&mut self, aspect: Option<Size>, room_below: f64) {
        self.look.aspect = aspect;
        self.look.room_below = room_below;
    }

    pub(super) fn keep_paint_maps(&mut self) {
        self.catalogue.paint_maps.begin_keeping();
    }

    pub(super) fn set_world(&mut self, world: Option<Arc<Path>>) {
        if let Some(file) = &world {
            self.measure_picture(file);
        }
        self.look.world = world;
    }

    pub(super) fn pictures(&self) -> &PictureCatalogue {
        &self.catalogue
    }

    /// Makes a session's pictures known, and its text layers' fonts. Pictures that are not known are drawn as missing.
    pub(super) fn add_pictures_of(&mut self, session: &Session) {
        let setup = session.setup();
        for (file, header) in setup.picture_headers.iter() {
            if !self.catalogue.agrees_with(file, header) {
                self.catalogue.add_version(file, Some(header.clone()));
            }
        }

        for file in session.saved_pictures() {
            if !self.catalogue.has(file) {
                self.measure_picture(file);
            }
        }
        self.load_layer_fonts_of(setup);
    }

    /// That takes longer than a frame, so it is not left until a layer enters.
    fn load_layer_fonts_of(&mut self, setup: &SessionSetup) {
        for entry in setup.library.reachable_from(&setup.entry) {
            for (text, _) in entry.body.layer_texts() {
                let fonts = self.look.fonts_for_layer(text, &entry.context.theme);
                self.typesetter.load(&fonts);
                self.typesetter.warm_up_for(&fonts, &text.words.unfilled().styled, Curves::Fine);
            }
        }
    }

    /// Reads a picture or a font anew, if it is in use.
    pub(super) fn refresh_file(&mut self, file: &Arc<Path>) {
        media::forget_painting(file);
        for picture in self.catalogue.pictures_in(file) {
            self.measure_picture(&picture);
        }
        self.typesetter.refresh(file);
    }

    /// While a file cannot be read, what was drawn from it before stays.
    fn measure_picture(&mut self, file: &Arc<Path>) {
        match media::measure_picture(file) {
            Ok(header) => {
                self.catalogue.add_version(file, Some(header));
                self.decode_queue.forget_failures(file);
                self.told_of_frames.clear();
            }
            Err(problem) => {
                // All the planes of a painting fail alike.
                if self.unmeasured.last().is_none_or(|last| last.message != problem.message) {
                    self.unmeasured.push(problem);
                }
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
        let default_theme = Theme::plain(Layout::Subtitle);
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
        let pictures = first_frame.needed().chain(first_frame.soon_needed()).cloned().collect();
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
        self.request(frame.needed(), [].iter());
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

    fn wanted_for<'a>(&self, frame: &'a Frame) -> WantedPictures<'a> {
        let needed: Vec<_> = frame.needed().cloned().collect();
        let mut all: HashSet<_> = needed.iter().cloned().collect();

        let preloaded = self.preloads.iter().flat_map(|preload| &preload.pictures);
        let mut ahead = Vec::new();
        let mut ahead_bytes = 0;
        for key in frame.soon_needed().chain(preloaded) {
            if ahead_bytes >= AHEAD_BYTES {
                break;
            }
            if all.insert(key.clone()) {
                ahead_bytes += key.bytes();
                ahead.push(key.clone());
            }
        }
        WantedPictures { needed, ahead, all, playing: &frame.reels, loops: KeptLoops::among(&frame.reels) }
    }

    /// Takes in what has been decoded, asks for the rest, and tells whether a picture to show was uploaded.
    fn upload_needed(&mut self, renderer: &mut Renderer, wanted: &WantedPictures) -> bool {
        while let Some(decoded) = self.decode_queue.take_done() {
            self.accept(decoded, renderer, wanted);
        }

        let Renderer { textures, gpu, .. } = renderer;
        let is_absent = |key: &&PictureKey| !textures.has(key);
        self.request(wanted.needed.iter().filter(is_absent), wanted.ahead.iter().filter(is_absent));

        let late_frames = reels::substitutes(wanted.playing, textures, &self.shown_frames);
        let mut uploaded = false;
        for key in wanted.needed.iter().chain(late_frames.values()) {
            while textures.upload(gpu, key) {
                uploaded = true;
            }
        }
        textures.late_frames = late_frames;

        let shown_frames = wanted.playing.iter().filter_map(|reel| textures.shown_for(&reel.due));
        self.shown_frames = shown_frames.cloned().collect();
        uploaded
    }

    fn request<'a>(
        &mut self,
        needed: impl Iterator<Item = &'a PictureKey>,
        ahead: impl Iterator<Item = &'a PictureKey>,
    ) {
        let is_a_frame = |key: &&PictureKey| key.frame.is_some();
        let (needed_frames, needed_stills): (Vec<_>, Vec<_>) = needed.partition(is_a_frame);
        let (frames_ahead, stills_ahead): (Vec<_>, Vec<_>) = ahead.partition(is_a_frame);

        self.decode_queue.request(needed_stills.into_iter(), Urgency::Now);
        self.decode_queue.request(needed_frames.into_iter().chain(frames_ahead), Urgency::Streamed);
        self.decode_queue.request(stills_ahead.into_iter(), Urgency::Later);
    }

    fn accept(&mut self, DecodedPicture { key, outcome }: DecodedPicture, to: &mut Renderer, wanted: &WantedPictures) {
        // A frame that comes too late is still better than the one before it.
        let is_late = || wanted.playing.iter().any(|reel| reels::has_reached(reel, &key));
        match outcome {
            Ok(picture) if wanted.all.contains(&key) || is_late() => {
                self.catalogue.paint_maps.add(&key, &picture);
                to.textures.add(&to.gpu, key, picture);
            }
            Err(problem) if self.catalogue.is_current(&key) => {
                let is_news = key.frame.is_none() || self.told_of_frames.insert(problem.message.clone());
                self.undecoded.extend(is_news.then_some(problem));
            }
            _ => {}
        }
    }

    /// Uploads a piece of a picture ahead if there is time, and frees those that are not wanted any more.
    fn finish_supply(&mut self, renderer: &mut Renderer, wanted: &WantedPictures, improved: bool) -> Readiness {
        let Renderer { textures, gpu, .. } = renderer;
        let uploaded_ahead = !improved && wanted.ahead.iter().any(|key| textures.upload(gpu, key));

        let substitutes: HashSet<_> = wanted.all.iter().filter_map(|key| textures.shown_for(key).cloned()).collect();
        let is_of_kept_loop = |key: &PictureKey| wanted.loops.has(key) && self.catalogue.is_current(key);
        textures.retain(|key| wanted.all.contains(key) || substitutes.contains(key) || is_of_kept_loop(key));
        self.catalogue.paint_maps.retain(|key| textures.has(key));
        self.decode_queue.keep_open_for(wanted.all.iter());

        let has_failed = |key| self.decode_queue.has_failed(key);
        let drawable = wanted.needed.iter().all(|key| textures.shown_for(key).is_some() || has_failed(key));
        let is_ready = |key| textures.shown_for(key) == Some(key) || has_failed(key);
        let complete = wanted.needed.iter().all(is_ready);
        let is_all_ahead_ready = wanted.ahead.iter().all(is_ready);
        let finished_preload = !self.is_preloaded && drawable && is_all_ahead_ready;
        self.is_preloaded |= finished_preload;

        Readiness { drawable, complete, improved, busy: uploaded_ahead || improved || finished_preload }
    }
}

/// The pictures that should be on the GPU for one frame.
struct WantedPictures<'a> {
    needed: Vec<PictureKey>,
    /// Those that will be needed soon, as far as the budget goes, the soonest first.
    ahead: Vec<PictureKey>,
    all: HashSet<PictureKey>,
    playing: &'a [PlayingReel],
    loops: KeptLoops<'a>,
}
