//! `cutscene play`.

use super::flags::{ContentFlags, DefaultSeed, PictureFlags, SoundFlags};
use super::reporter::Reporter;
use super::save_file::SaveFile;
use super::watch::Editor;
use super::window::{PendingWindow, WindowClient, WindowOptions, WindowRequest};
use super::{launch, terminal};
use crate::loading::Needs;
use crate::model::Millis;
use crate::playback::Command;
use crate::present::{Presenter, StartClock};
use crate::session::{Driver, Session};
use crate::source::{Problem, Problems};
use std::ops::Range;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Fill the screen; F11 or Alt+Enter switches
    #[arg(long)]
    fullscreen: bool,
    /// Start again at the end
    #[arg(long = "loop")]
    looped: bool,
    /// Reload on save, and show the artist's controls; F1 lists their keys
    #[arg(long)]
    watch: bool,
    /// Print events to stdout as they happen
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    content: ContentFlags,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    sound: SoundFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let Arguments { content, picture, .. } = arguments;
    let span = content.span()?;
    let shown = span.from..span.to.unwrap_or(Millis::NEVER);
    let reporter = Reporter { save_file: content.start.save_file(), prints_events: arguments.events, until: shown.end };

    let window = PendingWindow::begin();
    let session = launch::session(content, Needs::EVERYTHING, DefaultSeed::Random)?;
    let options = WindowOptions {
        title: session.entry().id.clone(),
        fullscreen: arguments.fullscreen,
        ..WindowOptions::default()
    };

    let mut presenter =
        Presenter::new(picture.look(content.start.settings())?, picture.size, arguments.sound.volume(), window.waker());
    presenter.start(played_unseen(session, shown.start, &reporter.save_file)?, StartClock::AtFirstPicture);

    if arguments.watch {
        let loop_from = arguments.looped.then_some(shown.start);
        let mut editor = Editor::new(content, reporter, loop_from, &presenter, window.waker());
        window.run(options, presenter, &mut editor)
    } else {
        window.run(options, presenter, &mut Viewer { reporter, shown, looped: arguments.looped })
    }
}

/// Plays what is before `time` with automatic input.
fn played_unseen(session: Session, time: Millis, save_file: &SaveFile) -> Result<Driver, Problem> {
    let mut driver = Driver::new(session, None);
    driver.play_unattended_until(time, &mut |event| {
        if let Err(problem) = save_file.note(&event) {
            terminal::tell(&problem.into_warning());
        }
        Ok(())
    })?;
    Ok(driver)
}

/// What the window does without `--watch`: it plays the span once, or in a loop.
struct Viewer {
    reporter: Reporter,
    /// From `--from` to `--to`.
    shown: Range<Millis>,
    looped: bool,
}

impl WindowClient for Viewer {
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        self.reporter.report(presenter)?;
        if let Some(failure) = presenter.take_failure() {
            return Err(failure.into());
        }
        let Some(session) = presenter.session() else { return Ok(WindowRequest::Quit) };

        let time_left = self.shown.end - session.now();
        if session.is_playing() && time_left > Millis::ZERO {
            return Ok(WindowRequest::Show { wake_in: time_left });
        }

        if self.looped && session.now() > self.shown.start {
            let again = Session::start(session.setup().clone())?;
            let driver = played_unseen(again, self.shown.start, &self.reporter.save_file)?;
            presenter.start(driver, StartClock::AtFirstPicture);
            return Ok(WindowRequest::Show { wake_in: Millis::ZERO });
        }

        let fade_left = if session.is_playing() { Millis::ZERO } else { presenter.sound_fade_left() };
        Ok(if fade_left > Millis::ZERO { WindowRequest::Hide { wake_in: fade_left } } else { WindowRequest::Quit })
    }

    fn close(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        presenter.obey(Command::Stop)?;
        self.reporter.report(presenter)?;
        Ok(WindowRequest::Quit)
    }

    fn drawing_failed(&mut self, presenter: &mut Presenter, problems: Vec<Problem>) -> Result<(), Problems> {
        // Before the first frame nothing is lost by stopping; after it, playing goes on.
        if presenter.awaits_first_picture() && problems.iter().any(Problem::is_error) {
            return Err(Problems(problems));
        }
        presenter.warn_of(&problems);
        Ok(())
    }
}
