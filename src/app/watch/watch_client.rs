//! The window of `play --watch`, which shows why its content does not load until it does, and then is the editor.

use super::awaited_content::AwaitedContent;
use super::editor::{Editor, EditorSetup};
use crate::app::window::{UiEvent, WindowClient, WindowRequest};
use crate::compose::{Canvas, editor};
use crate::present::{Presenter, StartClock};
use crate::session::Driver;
use crate::source::{Code, Problem, Problems};

pub(in crate::app) struct WatchClient<'a> {
    setup: EditorSetup<'a>,
    /// Loads the content, and gives a driver that keeps an outline.
    launch: &'a dyn Fn() -> Result<Driver, Problems>,
    state: State,
}

enum State {
    Awaiting(Box<AwaitedContent>),
    Editing(Box<Editor>),
}

impl<'a> WatchClient<'a> {
    /// Fails only for a fault of the command line, which no save can mend.
    pub fn new(
        setup: EditorSetup<'a>,
        launch: &'a dyn Fn() -> Result<Driver, Problems>,
        presenter: &mut Presenter,
    ) -> Result<Self, Problems> {
        let state = match launch() {
            Ok(driver) => State::editing(driver, &setup, presenter),
            Err(problems) if problems.0.iter().any(|problem| problem.code == Code::Usage) => return Err(problems),
            Err(problems) => {
                let mut awaited = AwaitedContent::new(setup.waker.clone());
                awaited.note_failure(problems, setup.content);
                State::Awaiting(awaited.into())
            }
        };
        Ok(Self { setup, launch, state })
    }

    /// Fails if the content has never loaded.
    pub fn finish(self) -> Result<(), Problems> {
        match self.state {
            State::Awaiting(awaited) => Err(Problems(awaited.errors().into())),
            State::Editing(_) => Ok(()),
        }
    }
}

impl State {
    fn editing(driver: Driver, setup: &EditorSetup, presenter: &mut Presenter) -> Self {
        presenter.start(driver, StartClock::AtFirstPicture);
        Self::Editing(Editor::new(setup, presenter).into())
    }
}

impl WindowClient for WatchClient<'_> {
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        if let State::Awaiting(awaited) = &mut self.state
            && awaited.has_changed()
        {
            match (self.launch)() {
                Ok(driver) => self.state = State::editing(driver, &self.setup, presenter),
                Err(problems) => awaited.note_failure(problems, self.setup.content),
            }
        }

        let wake_in = match &mut self.state {
            State::Awaiting(awaited) => awaited.wake_in(),
            State::Editing(editor) => editor.update(presenter)?,
        };
        Ok(WindowRequest::Show { wake_in })
    }

    fn close(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        if let State::Editing(editor) = &mut self.state {
            editor.close(presenter)?;
        }
        Ok(WindowRequest::Quit)
    }

    fn drawing_failed(&mut self, presenter: &mut Presenter, mut problems: Vec<Problem>) -> Result<(), Problems> {
        if let State::Editing(editor) = &mut self.state {
            // A missing glyph comes with the advice, and there it has a place.
            problems.retain(Problem::is_error);
            editor.reloader.note_unreadable(problems, presenter);
        }
        Ok(())
    }

    fn handle(&mut self, presenter: &mut Presenter, event: UiEvent) {
        if let State::Editing(editor) = &mut self.state {
            editor.handle(presenter, event);
        }
    }

    fn overlay(&mut self, canvas: &mut Canvas) {
        match &mut self.state {
            State::Awaiting(awaited) => editor::draw_errors(canvas, &awaited.errors().iter().collect::<Vec<_>>()),
            State::Editing(editor) => editor.draw(canvas),
        }
    }
}
