//! The artist's mouse.

use super::editor::{Drag, DragKind, Editor};
use super::editor_drawing::room_above;
use super::posing::PoseDrag;
use super::retiming::{Precision, Retiming};
use super::timeline_panel::screen_of;
use crate::compose::editor::{BarIndex, Grip, Handles, TimelinePart};
use crate::compose::{self, SubjectPlace};
use crate::model::{Millis, Point, Subject};
use crate::present::Presenter;

/// A press that moves fewer pixels than this is a click.
const SHORTEST_DRAG: f64 = 4.0;
/// What one notch of the wheel does.
const ENLARGEMENT_A_NOTCH: f64 = 1.05;
const ZOOM_A_NOTCH: f64 = 1.25;
const SLIDE_A_NOTCH: f64 = 0.1;
const ROWS_A_NOTCH: f64 = 2.0;

/// Each of these tells whether the event was the artist's. The others are for the story.
impl Editor {
    pub(super) fn press(&mut self, presenter: &mut Presenter) -> bool {
        self.notice = None;
        let was_paused = presenter.is_paused();
        let kind = match self.timeline_part(presenter) {
            Some(part) => Some(self.press_timeline(part, presenter)),
            None => self.press_picture(presenter),
        };

        if matches!(kind, Some(DragKind::Scrub | DragKind::Retime(_) | DragKind::Picture { .. })) {
            presenter.set_paused(true);
        }
        self.drag = kind.map(|kind| Drag { kind, pressed_at: self.pointer, has_moved: false, was_paused });
        self.drag.is_some()
    }

    pub(super) fn point(&mut self, presenter: &Presenter, point: Point) -> bool {
        self.pointer = point;
        let Some(mut drag) = self.drag.take() else { return false };
        drag.has_moved |= (point - drag.pressed_at).length() >= SHORTEST_DRAG;
        if drag.has_moved {
            self.follow_drag(&mut drag.kind, point - drag.pressed_at, presenter);
        }
        self.drag = Some(drag);
        true
    }

    pub(super) fn release(&mut self, presenter: &mut Presenter) -> bool {
        let Some(Drag { kind, has_moved, was_paused, .. }) = self.drag.take() else { return false };
        match kind {
            DragKind::Retime(retiming) if has_moved => self.write_retiming(&retiming, presenter),
            // Playing on would drop the pose.
            DragKind::Picture { pose: Some(_), .. } if has_moved => return true,
            DragKind::Picture { clicked, .. } => self.select(clicked, false, presenter),
            DragKind::Height(_) | DragKind::Done => return true,
            DragKind::Scrub | DragKind::Retime(_) => {}
        }
        presenter.set_paused(was_paused || self.time_controls.is_at_end());
        true
    }

    /// Ends a drag, and writes nothing.
    pub(super) fn cancel_drag(&mut self, presenter: &mut Presenter) -> bool {
        let Some(drag) = &mut self.drag else { return false };
        if matches!(drag.kind, DragKind::Retime(_)) {
            drag.has_moved = false;
        }
        self.release(presenter)
    }

    pub(super) fn wheel(&mut self, presenter: &mut Presenter, notches: f64) -> bool {
        if self.drag.is_some() {
            return true;
        }
        if self.timeline_part(presenter).is_none() {
            let is_editing = presenter.is_paused() && self.shown.is_some();
            if is_editing {
                self.enlarge(ENLARGEMENT_A_NOTCH.powf(notches), presenter);
            }
            return is_editing;
        }

        let layout = self.panel.layout(presenter);
        let length = self.panel.timeline.length.max(presenter.now());
        let time = layout.time_at(self.pointer.x);
        if layout.is_over_names(self.pointer) {
            self.panel.view = layout.scrolled(&self.panel.view, -notches * ROWS_A_NOTCH);
        } else if self.modifiers.shift_key() {
            self.panel.view.slide(-notches * SLIDE_A_NOTCH, length);
        } else {
            self.panel.view.zoom(ZOOM_A_NOTCH.powf(notches), time, length);
        }
        true
    }

    fn follow_drag(&mut self, kind: &mut DragKind, way: Point, presenter: &Presenter) {
        match kind {
            DragKind::Height(at_press) => self.panel.view.set_height(*at_press - way.y / screen_of(presenter).size().y),
            DragKind::Scrub => self.scrub(presenter),
            DragKind::Retime(retiming) => {
                retiming.move_by(self.panel.layout(presenter).time_of(way.x), self.precision(presenter));
            }
            DragKind::Picture { pose: Some(pose), .. } => {
                if let Some(values) = pose.move_to(self.pointer, self.modifiers.shift_key())
                    && let Some((selection, shown)) = self.selection.as_mut().zip(self.shown.as_ref())
                {
                    selection.hold(&values, shown, presenter.now());
                }
            }
            DragKind::Picture { pose: None, .. } | DragKind::Done => {}
        }
    }
}

/// On the timeline.
impl Editor {
    fn timeline_part(&self, presenter: &Presenter) -> Option<TimelinePart> {
        self.panel.layout(presenter).part_at(self.pointer).filter(|_| !self.is_hidden)
    }

    fn press_timeline(&mut self, part: TimelinePart, presenter: &Presenter) -> DragKind {
        match part {
            TimelinePart::Heading => return DragKind::Height(self.panel.view.height),
            TimelinePart::Bar(index, grip) => return self.press_bar(index, grip, presenter),
            TimelinePart::Time => return self.begin_scrub(presenter),
            TimelinePart::Name(row) => self.select(self.subject_of(row), true, presenter),
            TimelinePart::Fold(row) => {
                self.panel.toggle_fold(&self.subject_of(row).map(|group| group.path).unwrap_or_default());
                self.show_subjects();
            }
            TimelinePart::Nothing => {}
        }
        DragKind::Done
    }

    fn subject_of(&self, row: usize) -> Option<Subject> {
        self.panel.timeline.rows[row].subject.clone()
    }

    fn press_bar(&mut self, index: BarIndex, grip: Grip, presenter: &Presenter) -> DragKind {
        let timeline = &self.panel.timeline;
        let retiming = Retiming::begin(timeline, index, grip, self.modifiers.shift_key(), presenter.now());
        let Some(subject) = self.subject_of(index.row) else {
            return retiming.map_or_else(|| self.begin_scrub(presenter), |retiming| DragKind::Retime(retiming.into()));
        };

        self.select(Some(subject), true, presenter);
        let Some((mut retiming, selection)) = retiming.zip(self.selection.as_mut()) else { return DragKind::Done };
        selection.key = retiming.moved_key().map(|[key, _]| key);
        // The row of a group's camera may have gone with its selection.
        retiming.index.row = self.panel.timeline.row_of(&selection.subject).unwrap_or(index.row);
        DragKind::Retime(retiming.into())
    }

    fn begin_scrub(&mut self, presenter: &Presenter) -> DragKind {
        self.scrub(presenter);
        DragKind::Scrub
    }

    /// The playhead snaps to the keys and the ends of what is selected.
    fn scrub(&mut self, presenter: &Presenter) {
        let timeline = &self.panel.timeline;
        let row = self.selection.as_ref().and_then(|selection| timeline.row_of(&selection.subject));
        let bars = row.iter().flat_map(|row| &timeline.rows[*row].bars);
        let targets: Vec<_> = bars.flat_map(|bar| bar.times()).collect();

        let precision = self.precision(presenter);
        let time = self.panel.layout(presenter).time_at(self.pointer.x);
        self.scrub_to = Some(precision.snap(&[time], &targets).map_or(precision.rounded(time), |(target, _)| target));
    }

    fn precision(&self, presenter: &Presenter) -> Precision {
        let layout = self.panel.layout(presenter);
        let reach = if self.modifiers.control_key() { Millis::ZERO } else { layout.snapping_reach() };
        Precision { reach, pixel: layout.time_of(1.0) }
    }
}

/// On the picture.
impl Editor {
    /// A line that waits takes the click, unless the session is paused.
    fn press_picture(&mut self, presenter: &mut Presenter) -> Option<DragKind> {
        let waits = presenter.session()?.player().waiting().is_some();
        if self.shown.is_none() || (waits && !presenter.is_paused()) {
            return None;
        }

        let places = presenter.lay_out(|_| {}).places;
        let under = self.layer_under_pointer(&places, presenter);
        let handle = self.handles(&places, presenter).and_then(|handles| handles.at(self.pointer));
        if handle.is_none() && !self.keeps_selection(under.as_ref(), &places, presenter) {
            self.select(under.clone(), false, presenter);
        }

        let selection = self.selection.as_ref();
        let clicked = if handle.is_some() { selection.map(|selection| selection.subject.clone()) } else { under };
        let pose = || {
            let values = selection?.values(self.shown.as_ref()?, presenter.now())?;
            let pivot = self.handles(&places, presenter)?.pivot;
            Some(Box::new(PoseDrag::new(handle, self.selected_place(&places)?.clone(), values, pivot, self.pointer)))
        };
        Some(DragKind::Picture { pose: pose(), clicked })
    }

    /// A drag moves what is selected if it begins beside the picture, or in its box and not on a layer above it.
    fn keeps_selection(&self, under: Option<&Subject>, places: &[SubjectPlace], presenter: &Presenter) -> bool {
        let Some((selection, handles)) = self.selection.as_ref().zip(self.handles(places, presenter)) else {
            return false;
        };
        let is_covered = !selection.is_pinned && under.is_some_and(|under| under.path > selection.subject.path);
        let is_in_its_box = selection.subject.is_camera || handles.enclose(self.pointer);
        !self.is_over_picture(presenter) || (is_in_its_box && !is_covered)
    }

    fn is_over_picture(&self, presenter: &Presenter) -> bool {
        presenter.look().area(presenter.size()).contains(self.pointer)
    }

    fn layer_under_pointer(&self, places: &[SubjectPlace], presenter: &Presenter) -> Option<Subject> {
        let place = compose::layer_at(places, self.pointer).filter(|_| self.is_over_picture(presenter))?;
        Some(place.subject.clone())
    }

    fn selected_place<'a>(&self, places: &'a [SubjectPlace]) -> Option<&'a SubjectPlace> {
        let selection = self.selection.as_ref()?;
        places.iter().find(|place| place.subject == selection.subject)
    }

    fn handles(&self, places: &[SubjectPlace], presenter: &Presenter) -> Option<Handles> {
        let room = room_above(self.panel.layout(presenter).whole);
        Some(Handles::of(self.selected_place(places)?, screen_of(presenter), room))
    }

    /// With nothing on screen selected, it is the layer under the pointer.
    fn enlarge(&mut self, times: f64, presenter: &mut Presenter) -> Option<()> {
        let places = presenter.lay_out(|_| {}).places;
        if self.selected_place(&places).is_none() {
            self.select(self.layer_under_pointer(&places, presenter), false, presenter);
        }

        let kind = self.selected_place(&places)?.kind;
        let (selection, shown) = self.selection.as_mut().zip(self.shown.as_ref())?;
        let values = selection.values(shown, presenter.now())?;
        selection.hold(&values.enlarged(times, kind), shown, presenter.now());
        Some(())
    }
}
