//! `cutscene play`.

use super::options::{Content, Loudness, Picture};
use super::terminal;
use super::watch::Studio;
use super::window::{self, Driver, Opening, Wish};
use crate::model::Millis;
use crate::playback::{AutoInput, Command};
use crate::show::{Needs, Show, Theatre};
use crate::source::{Problem, Problems};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Fill the screen; F11 switches
    #[arg(long)]
    fullscreen: bool,
    /// Start again at the end
    #[arg(long = "loop")]
    pub looped: bool,
    /// Reload on save, and show the artist's controls; F1 lists their keys
    #[arg(long)]
    watch: bool,
    /// Print events to stdout as they happen
    #[arg(long)]
    events: bool,
    #[command(flatten)]
    pub content: Content,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    loudness: Loudness,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    arguments.content.span()?;
    let opening = Opening::begin();
    let show = arguments.content.start(Needs::EVERYTHING, true)?;
    let mut theatre =
        Theatre::new(arguments.picture.look()?, arguments.picture.size, arguments.loudness.level(), opening.waker());
    let title = show.programme.entry.id.clone();
    theatre.present(wound_to(show, arguments.content.from)?);
    let options = window::Options { title, fullscreen: arguments.fullscreen, parent: None };
    if arguments.watch {
        let mut studio = Studio::new(&arguments, &theatre, opening.waker());
        return opening.run(options, theatre, &mut studio);
    }
    opening.run(options, theatre, &mut { arguments })
}

/// Runs what is before `time` unseen, with a stand-in giving the input.
fn wound_to(mut show: Show, time: Millis) -> Result<Show, Problem> {
    if time > Millis::ZERO {
        show.auto_input = Some(AutoInput::default());
        show.advance(time.just_before(), drop)?;
        show.auto_input = None;
    }
    Ok(show)
}

impl Arguments {
    /// Tells the events so far.
    pub fn report(&self, theatre: &mut Theatre) -> Result<(), Problem> {
        let to = self.content.to.unwrap_or(Millis::NEVER);
        for event in theatre.events.drain(..).filter(|event| !to.is_due(event.at)) {
            event.warning().iter().for_each(terminal::tell);
            if let Some(json) = event.to_json().filter(|_| self.events) {
                terminal::print(format!("{json}\n"))?;
            }
        }
        Ok(())
    }
}

/// Plain playing, for someone who only watches.
impl Driver for Arguments {
    fn update(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        self.report(theatre)?;
        theatre.failure.take().map_or(Ok(()), Err)?;
        let Some(show) = &theatre.show else { return Ok(Wish::Quit) };
        let left = self.content.to.unwrap_or(Millis::NEVER) - show.now();
        if theatre.is_playing() && left > Millis::ZERO {
            return Ok(Wish::Show { wake_in: left });
        }
        if self.looped && show.now() > self.content.from {
            let (again, _) = Show::start(show.programme.clone())?;
            theatre.present(wound_to(again, self.content.from)?);
            return Ok(Wish::Show { wake_in: Millis::ZERO });
        }
        let ringing = if theatre.is_playing() { Millis::ZERO } else { theatre.rings_for() };
        Ok(if ringing > Millis::ZERO { Wish::Hide { wake_in: ringing } } else { Wish::Quit })
    }

    fn trouble(&mut self, theatre: &mut Theatre, problems: Vec<Problem>) -> Result<(), Problems> {
        // Before the first frame nothing is lost by stopping; after it, the show goes on.
        if theatre.curtain_down && problems.iter().any(Problem::is_error) {
            return Err(Problems(problems));
        }
        theatre.warn_of(&problems);
        Ok(())
    }

    fn close(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems> {
        theatre.obey(Command::Stop)?;
        self.report(theatre)?;
        Ok(Wish::Quit)
    }
}
