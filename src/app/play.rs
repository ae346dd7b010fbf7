//! `cutscene play`.

use super::flags::{ContentFlags, DefaultSeed, PictureFlags, SoundFlags};
use super::reporter::Reporter;
use super::save_file::SaveFile;
use super::watch::{EditorSetup, WatchClient};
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
    let launch = || {
        let mut driver = Driver::new(launch::session(content, Needs::EVERYTHING, DefaultSeed::Random)?, None);
        if arguments.watch {
            driver.begin_outline();
        }
        Ok(played_unseen(driver, shown.start, &reporter.save_file)?)
    };

    if !arguments.watch {
        let driver = launch()?;
        let mut presenter = arguments.presenter(&window)?;
        presenter.start(driver, StartClock::AtFirstPicture);
        let mut viewer = Viewer { reporter, shown, looped: arguments.looped };
        return window.run(arguments.window_options(&presenter), presenter, &mut viewer);
    }

    let mut presenter = arguments.presenter(&window)?;
    let loop_from = arguments.looped.then_some(shown.start);
    let setup =
        EditorSetup { content, reporter: reporter.clone(), loop_from, size: picture.size, waker: window.waker() };
    let mut client = WatchClient::new(setup, &launch, &mut presenter)?;
    let outcome = window.run(arguments.window_options(&presenter), presenter, &mut client);
    client.finish().and(outcome)
}

impl Arguments {
    fn presenter(&self, window: &PendingWindow) -> Result<Presenter, Problem> {
        let look = self.picture.look(self.content.start.settings())?;
        Ok(Presenter::new(look, self.picture.size, self.sound.volume(), window.waker()))
    }

    fn window_options(&self, presenter: &Presenter) -> WindowOptions {
        let title = presenter.session().map(|session| session.entry().id.clone()).unwrap_or_default();
        WindowOptions { title, fullscreen: self.fullscreen, ..WindowOptions::default() }
    }
}

/// Plays what is before `time` with automatic input.
fn played_unseen(mut driver: Driver, time: Millis, save_file: &SaveFile) -> Result<Driver, Problem> {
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
            let again = Driver::new(Session::start(session.setup().clone())?, None);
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
