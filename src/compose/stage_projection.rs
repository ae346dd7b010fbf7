//! Where the stage and its actors are on the screen, as the scene's camera sees them.

use super::{Canvas, stand_ins};
use crate::model::{Actor, Animation, Cast, Millis, Point, Rect, Scene, Size, named, xy};
use crate::playback::{StageState, WeightedFraming};

/// The share of the view's height that is left above an actor whom the camera follows, for icons and bubbles.
const HEADROOM: f64 = 0.3;
/// How far up an actor their face is, as a share of their height. The closest view has its middle there.
const FACE_HEIGHT: f64 = 0.78;
/// The factor between the zooms at which art is decoded. Decoding it for every zoom would be too slow.
const DETAIL_STEP: f64 = 1.5;

/// Where the stage is on the screen.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// The part of the screen that the stage is seen in.
    pub window: Rect,
    /// The whole stage, which reaches past the window when the camera has zoomed in.
    pub place: Rect,
    /// Screen pixels to a stage pixel.
    pub zoom: f64,
    /// The camera's part in `zoom`.
    camera_zoom: f64,
}

impl Projection {
    fn of_whole_stage(canvas: &Canvas, cast: &Cast) -> Self {
        let window = canvas.area.fitting(cast.stage);
        Self { window, place: window, zoom: cast.stage.scale_to_fit(canvas.area.size()), camera_zoom: 1.0 }
    }

    /// Each framing keeps within the stage, and so does any mix of them.
    pub fn of(canvas: &Canvas, cast: &Cast, state: &StageState, time: Millis) -> Self {
        let mut corner = Point::default();
        let mut share_seen = 0.0;
        for framing in state.camera.framings(&state.figures, time) {
            corner = corner + framed_part(canvas, cast, framing).min * framing.weight;
            share_seen += framing.weight / framing.zoom;
        }

        let zoomed = Self::of_whole_stage(canvas, cast).zoomed(1.0 / share_seen);
        Self { place: zoomed.place.moved(corner * -zoomed.zoom), ..zoomed }
    }

    /// The whole stage's projection, enlarged about its top left corner.
    fn zoomed(self, camera_zoom: f64) -> Self {
        if camera_zoom <= 1.0 + 1e-9 {
            return self;
        }
        let place = Rect::at(self.window.min, self.window.size() * camera_zoom);
        Self { window: self.window, place, zoom: self.zoom * camera_zoom, camera_zoom }
    }

    pub fn is_zoomed(self) -> bool {
        self.camera_zoom > 1.0
    }

    pub fn on_screen(self, on_stage: Point) -> Point {
        self.place.min + on_stage * self.zoom
    }

    /// The projection that art is decoded for, which is the very same for all the zooms of one step.
    pub fn for_decoding(self, canvas: &Canvas, cast: &Cast) -> Self {
        Self::of_whole_stage(canvas, cast).zoomed(DETAIL_STEP.powi(detail_steps(self.camera_zoom)))
    }

    /// Every projection that a scene's art may be decoded for.
    pub fn all_for_decoding(canvas: &Canvas, scene: &Scene) -> Vec<Self> {
        let whole = Self::of_whole_stage(canvas, &scene.cast);
        (0..=detail_steps(scene.closest_zoom)).map(|steps| whole.zoomed(DETAIL_STEP.powi(steps))).collect()
    }
}

fn detail_steps(camera_zoom: f64) -> i32 {
    (camera_zoom.log(DETAIL_STEP) - 1e-9).ceil() as i32
}

/// The part of the stage that a framing shows.
fn framed_part(canvas: &Canvas, cast: &Cast, framing: WeightedFraming) -> Rect {
    let size = cast.stage / framing.zoom;
    let mut center = framing.point;
    if let Some(actor) = framing.actor {
        // An actor who is too tall for the view loses their feet rather than their head.
        let height = standing_size(canvas, &cast.actors()[actor]).y;
        center.y -= (height - size.y * (0.5 - HEADROOM)).clamp(height / 2.0, height * FACE_HEIGHT);
    }
    Rect::around(center, size).kept_inside(Rect::at(Point::default(), cast.stage))
}

/// The size in stage pixels that holds an actor who stands or walks. It does not change as they start and stop.
pub(super) fn standing_size(canvas: &Canvas, actor: &Actor) -> Size {
    let frame_of = |name| frame_size(canvas, named(&actor.animations, name)?);
    let image = actor.image.as_ref().and_then(|art| canvas.pictures.size(art.file.as_ref()?));

    let still = frame_of("idle").or(image).unwrap_or(stand_ins::FIGURE_SIZE);
    still.max(frame_of("walk").unwrap_or_default()) * actor.scale
}

/// The size of one frame in its sheet's pixels, if the animation has art.
pub(super) fn frame_size(canvas: &Canvas, animation: &Animation) -> Option<Size> {
    let sheet = canvas.pictures.size(animation.sheet.file.as_ref()?)?;
    Some(sheet / xy(animation.frames.into(), 1.0))
}
