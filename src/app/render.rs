//! `cutscene render`.

use super::options::{self, Content, Input, Picture};
use super::progress::{self, Progress};
use super::terminal;
use crate::compose::Look;
use crate::export::{self, Captions, Container, Encoder, Film, Span};
use crate::model::Millis;
use crate::playback::Event;
use crate::show::{Needs, Show};
use crate::source::files::{self, Draft};
use crate::source::{Code, Problem, Problems};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Its name chooses the kind: .mp4, .webm, .gif, dir/%05d.png, `-` (raw RGBA on stdout), .wav, .srt or .vtt;
    /// or .png, with --at or --sheet
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// One frame, at this time
    #[arg(long, value_name = "MS", value_parser = options::time, conflicts_with_all = ["from", "to", "sheet"])]
    at: Option<Millis>,
    /// A storyboard of so many captioned frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=400))]
    sheet: Option<u32>,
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
    let (output, size) = (&arguments.output, arguments.picture.size);
    let ending = match output.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        _ if output.as_os_str() == "-" => "-".into(),
        ending => format!(".{ending}"),
    };
    let unclear = |cure| {
        Err(Problem::error(Code::Usage, format!("cannot tell what to write to `{}`", output.display()))
            .cure(cure)
            .into())
    };
    match (ending.as_str(), arguments.at, arguments.sheet) {
        (".png", Some(at), _) => arguments.still(at, |rgba| files::write(output, &export::png(rgba, size)?)),
        ("-", Some(at), _) => arguments.still(at, |rgba| terminal::print(rgba)),
        (".png", _, Some(count)) => arguments.storyboard(count),
        (_, Some(_), _) | (_, _, Some(_)) => unclear("--at and --sheet write a .png"),
        (".png", ..) if numbered(&arguments.output, 0).is_some() => arguments.pictures(),
        (".png", ..) => {
            unclear("add --at MS for one frame or --sheet N for a storyboard, or number the files: frames/%05d.png")
        }
        ("-", ..) => arguments.frames(|_, rgba| terminal::print(rgba)),
        (".mp4", ..) => arguments.video(Container::Mp4),
        (".webm", ..) => arguments.video(Container::WebM),
        (".gif", ..) => arguments.video(Container::Gif),
        (".wav", ..) => arguments.sound(),
        (".srt", ..) => arguments.captions(Captions::SubRip),
        (".vtt", ..) => arguments.captions(Captions::WebVtt),
        _ => unclear("end its name with .mp4, .webm, .gif, .png, .wav, .srt or .vtt, or use `-`"),
    }
}

/// A name with its `%d` or `%05d` filled in.
fn numbered(pattern: &std::path::Path, number: u64) -> Option<PathBuf> {
    let (before, rest) = pattern.file_name()?.to_str()?.rsplit_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width = if digits.is_empty() { 0 } else { usize::from(digits.parse::<u8>().ok()?) };
    Some(pattern.with_file_name(format!("{before}{number:0width$}{after}")))
}

fn tell_warning(event: &Event) {
    event.warning().iter().for_each(terminal::tell);
}

impl Arguments {
    fn show(&self, needs: Needs) -> Result<(Show, Span), Problems> {
        let (span, mut show) = (self.content.span()?, self.content.start(needs, false)?);
        show.auto_input = Some(self.input.auto_input());
        Ok((show, span))
    }

    fn film(&self, show: Show) -> Result<Film<'static>, Problem> {
        Ok(Film::new(show, self.picture.look()?, self.picture.size, &progress::tell))
    }

    fn still(&self, at: Millis, take: impl FnMut(&[u8]) -> Result<(), Problem>) -> Result<(), Problems> {
        let mut film = self.film(self.show(Needs::PICTURES)?.0)?;
        film.shoot(Span { from: Millis::ZERO, to: Some(Millis::NEVER) }, [at], true, take)?;
        if !film.show.player.is_playing() {
            let message = format!("the run ends at {} ms, so this frame shows only the world", film.show.now().whole());
            terminal::tell(&Problem::warning(Code::PastTheEnd, message));
        }
        Ok(())
    }

    fn frames(&self, take: impl FnMut(u64, &[u8]) -> Result<(), Problem>) -> Result<(), Problems> {
        let (mut show, span) = self.show(Needs::PICTURES)?;
        let end =
            Progress::is_shown().then(|| span.outline(&mut show, |_| {}).map(|outline| outline.length)).transpose()?;
        Ok(self.shoot(show, span, end, take)?)
    }

    /// `end` is known where the show has been run through once already.
    fn shoot(
        &self,
        mut show: Show,
        span: Span,
        end: Option<Millis>,
        mut take: impl FnMut(u64, &[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        if end.is_some() {
            show.rewind()?;
        }
        let mut progress = Progress::new(end.map(|end| ((end - span.from).0 * self.fps / 1000.0 - 1e-6).ceil() as u64));
        let (times, mut numbers) = ((0_u64..).map(|frame| span.from + Millis(frame as f64 * 1000.0 / self.fps)), 0..);
        let mut film = self.film(show)?;
        let count = film.shoot(span, times, false, |rgba| {
            take(numbers.next().unwrap_or_default(), rgba).and_then(|()| progress.step())
        })?;
        if count == 0 && self.output.as_os_str() != "-" { Err(nothing_to_draw(&film.show)) } else { Ok(()) }
    }

    fn pictures(&self) -> Result<(), Problems> {
        self.frames(|number, rgba| {
            files::write(&numbered(&self.output, number).unwrap_or_default(), &export::png(rgba, self.picture.size)?)
        })
    }

    fn video(&self, container: Container) -> Result<(), Problems> {
        let (mut show, span) = self.show(if container.has_sound() { Needs::EVERYTHING } else { Needs::PICTURES })?;
        let end = span.outline(&mut show, |_| {})?.length;
        progress::catch_interrupts();
        let video = Draft::of(&self.output)?;
        let sound = container.has_sound().then(|| Draft::of(&self.output.with_added_extension("wav"))).transpose()?;
        sound.iter().try_for_each(|sound| export::write_wav(&show, span, sound, progress::go_on))?;
        let mut encoder = Encoder::start(container, self.picture.size, self.fps, sound.as_ref(), &video)?;
        let encoded = self.shoot(show, span, Some(end), |_, rgba| encoder.frame(rgba)).and_then(|()| encoder.finish());
        // Ctrl+C stops ffmpeg too, which is no failure of its own.
        progress::go_on().and(encoded)?;
        Ok(video.publish()?)
    }

    fn sound(&self) -> Result<(), Problems> {
        let (mut show, span) = self.show(Needs::SOUNDS)?;
        span.outline(&mut show, tell_warning)?;
        progress::catch_interrupts();
        let draft = Draft::of(&self.output)?;
        export::write_wav(&show, span, &draft, progress::go_on)?;
        Ok(draft.publish()?)
    }

    fn captions(&self, captions: Captions) -> Result<(), Problems> {
        let (mut show, span) = self.show(Needs::NOTHING)?;
        let lines = span.outline(&mut show, tell_warning)?.lines;
        Ok(files::write(&self.output, captions.write(&lines, span.from).as_bytes())?)
    }

    fn storyboard(&self, count: u32) -> Result<(), Problems> {
        let (mut show, span) = self.show(Needs::PICTURES)?;
        let outline = span.outline(&mut show, |_| {})?;
        if outline.length <= span.from {
            return Err(nothing_to_draw(&show).into());
        }
        show.rewind()?;
        let look = Look { no_subtitles: true, ..self.picture.look()? };
        let mut film = Film::new(show, look, export::thumbnail_size(self.picture.size), &terminal::tell);
        Ok(files::write(
            &self.output,
            &export::storyboard(&mut film, Span { to: Some(outline.length), ..span }, &outline, count)?,
        )?)
    }
}

fn nothing_to_draw(show: &Show) -> Problem {
    Problem::error(Code::NothingToDraw, format!("there are no frames to draw: it is over at {} ms", show.now().whole()))
        .cure("check --from and --to")
}
