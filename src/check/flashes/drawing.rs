//! Drawing each layered cutscene, and telling where it flashes.

use super::stretches::{Stretch, StretchFinder, time_of};
use super::transitions::{FRAMES_A_SECOND, Measure};
use super::{area, culprit};
use crate::compose::Look;
use crate::loading::{self, CheckedEntry, Needs};
use crate::model::{Body, Content, Entry, Layer, Library, Millis, Settings, Shot, Variables};
use crate::playback::AutoInput;
use crate::present::{Capture, Recorder};
use crate::session::{Driver, Session, SessionSetup, Span, ignore_event};
use crate::source::{Code, Problem, Problems, Report};
use std::sync::Arc;

/// How much of a cutscene is drawn.
const MOST_MINUTES: u32 = 10;
/// How long a line is left waiting: long enough for what loops behind it to show its flashing.
const CONFIRM_AFTER: Millis = Millis(3000.0);

/// Where the layered cutscenes flash. One that has errors is passed over, since the other checks tell of those.
pub(crate) fn flashes(library: &Arc<Library>, look: &Look) -> Vec<Problem> {
    let report = Report::default();
    for entry in library.entries().filter(|entry| !entry.place.allowed.has(Code::Flashes)) {
        let Body::Shot(shot) = &entry.body else { continue };
        let Ok(checked) = loading::preflight(library, entry, Needs::PICTURES) else { continue };

        let shot = Arc::new(Shot { layers: not_allowed(&shot.layers), ..Shot::clone(shot) });
        let entry = Arc::new(Entry { body: Body::Shot(shot.clone()), ..Entry::clone(entry) });
        let mut finder = StretchFinder::new();
        let outcome = draw(CheckedEntry { entry: entry.clone(), ..checked }, look, &mut finder);
        report.extend(finder.stretches.iter().map(|stretch| warning(stretch, &entry, &shot)));

        if let Err(Problems(problems)) = outcome {
            let lacks_gpu = problems.iter().any(|problem| problem.code == Code::NoGpu);
            report.extend(problems);
            if lacks_gpu {
                break;
            }
        }
    }
    report.take()
}

/// The layers that allow flashes are left out, so that they cannot hide those of others.
fn not_allowed(layers: &[Layer]) -> Vec<Layer> {
    let mut kept: Vec<_> = layers.iter().filter(|layer| !layer.place.allowed.has(Code::Flashes)).cloned().collect();
    for layer in &mut kept {
        if let Content::Group(group) = &mut layer.content {
            group.layers = not_allowed(&group.layers);
        }
    }
    kept
}

/// Gives the finder a cutscene's frames, or fails with why it did not get them all.
fn draw(checked: CheckedEntry, look: &Look, finder: &mut StretchFinder) -> Result<(), Problems> {
    let entry = checked.entry.clone();
    let session = Session::start(SessionSetup::new(checked, 0, Variables::default()))?;
    let auto_input = AutoInput { confirm_after: CONFIRM_AFTER, ..AutoInput::default() };
    let driver = Driver::new(session.without_sounds(), Some(auto_input));

    // Whatever the screen is, no setting may calm the effects.
    let look = Look { settings: Settings::default(), ..look.clone() };
    let listener = &mut ignore_event;
    let mut recorder = Recorder::new(driver, Span::UNBOUNDED, listener, look, area::FRAME, Capture::begin());

    let mut last_drawn = None;
    for frame in 0..=MOST_MINUTES * 60 * FRAMES_A_SECOND {
        if !recorder.advance(time_of(frame))? {
            return Ok(());
        }
        recorder.draw_if_new(&mut last_drawn, &mut |rgba| {
            finder.add(frame, rgba);
            Ok(())
        })?;
        if let Some(error) = recorder.take_problems().into_iter().find(Problem::is_error) {
            return Err(error.into());
        }
    }

    let message = format!("only the first {MOST_MINUTES} minutes of `{}` were searched for flashes", entry.id);
    Err(Problem::warning(Code::Limit, message).at(entry.place.clone()).cure("split it into shorter cutscenes").into())
}

fn warning(stretch: &Stretch, entry: &Entry, shot: &Shot) -> Problem {
    let [start, end] = [stretch.first_frame, stretch.last_frame].map(time_of);
    let what = match stretch.measure {
        Measure::Luminance => "flashes",
        Measure::Red => "flashes red",
    };
    let message = format!(
        "from {} ms to {} ms, `{}` {what} more than three times a second, which could cause a seizure",
        start.whole(),
        end.whole(),
        entry.id
    );

    // What a frame shows may have begun just after the frame before it.
    let place = culprit::place(shot, &(start - time_of(1)..=end)).unwrap_or(&entry.place);
    let cure = "make it slower, fainter or smaller";
    Problem::warning(Code::Flashes, message).at(place.clone()).cure(cure)
}
