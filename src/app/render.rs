//! `cutscene render`.

use super::options::{self, Content, Input, Picture};
use super::terminal;
use crate::export::{self, Film, Span};
use crate::model::Millis;
use crate::show::{Needs, Show};
use crate::source::files::{self, Draft};
use crate::source::{Problem, Problems};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Its name chooses the kind: frame.png, `-` (raw RGBA on stdout) or .wav
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// One frame, at this time
    #[arg(long, value_name = "MS", value_parser = options::time, conflicts_with_all = ["from", "to"])]
    at: Option<Millis>,
    /// Frames a second
    #[arg(long, value_name = "N", value_parser = options::rate, default_value = "30")]
    fps: f64,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let (output, span, size) = (&arguments.output, arguments.content.span()?, arguments.picture.size);
    let ending = output.extension().unwrap_or(output.as_os_str()).to_string_lossy().to_lowercase();
    match (ending.as_str(), arguments.at) {
        ("png", Some(at)) => arguments.still(at, |rgba| files::write(output, &export::png(rgba, size)?)),
        ("-", Some(at)) => arguments.still(at, |rgba| terminal::print(rgba)),
        ("-", None) => {
            let times = (0_u64..).map(|frame| span.from + Millis(frame as f64 * 1000.0 / arguments.fps));
            Ok(arguments.film()?.shoot(span, times, false, |rgba| terminal::print(rgba)).map(drop)?)
        }
        ("wav", None) => {
            let (mut show, draft) = (arguments.show(Needs::SOUNDS)?, Draft::of(output)?);
            span.advance(&mut show, Millis::NEVER, |event| {
                event.warning().iter().for_each(terminal::tell);
                Ok(())
            })?;
            export::write_wav(&show, span, &draft)?;
            Ok(draft.publish()?)
        }
        _ => Err(Problem::error("usage", format!("cannot tell what to write to `{}`", output.display()))
            .cure("see `cutscene render --help`")
            .into()),
    }
}

impl Arguments {
    fn show(&self, needs: Needs) -> Result<Show, Problems> {
        let mut show = self.content.start(needs, false)?;
        show.stand_in = Some(self.input.stand_in());
        Ok(show)
    }

    fn film(&self) -> Result<Film<'static>, Problems> {
        Ok(Film::new(self.show(Needs::PICTURES)?, self.picture.look()?, self.picture.size, &terminal::tell))
    }

    fn still(&self, at: Millis, take: impl FnMut(&[u8]) -> Result<(), Problem>) -> Result<(), Problems> {
        let mut film = self.film()?;
        film.shoot(Span { from: Millis::ZERO, to: Some(Millis::NEVER) }, [at], true, take)?;
        if !film.show.player.is_playing() {
            terminal::tell(&Problem::warning(
                "past-the-end",
                format!("the run ends at {} ms, so this frame shows only the world", film.show.now().whole()),
            ));
        }
        Ok(())
    }
}
