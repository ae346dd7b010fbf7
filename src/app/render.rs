//! `cutscene render`.

use super::files_in_use::FilesInUse;
use super::flags::{AutoInputFlags, ContentFlags, PictureFlags};
use super::progress::Progress;
use super::{flag_values, interrupt, launch, terminal};
use crate::compose::Look;
use crate::export::{self, CaptionFormat, Container, Encoder, NumberedFiles};
use crate::loading::Needs;
use crate::model::Millis;
use crate::playback::Event;
use crate::present::{Capture, PixelSink, Recorder};
use crate::session::{Driver, Outline, Session, Span};
use crate::source::files::{self, Draft};
use crate::source::{Code, Problem, Problems};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Its name chooses the kind: .mp4, .webm, .gif, dir/%05d.png, `-` (raw RGBA on stdout), .wav, .srt or .vtt;
    /// or .png, with --at or --sheet
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// One frame, at this time
    #[arg(long, value_name = "MS", value_parser = flag_values::time, conflicts_with_all = ["from", "to", "sheet"])]
    at: Option<Millis>,
    /// A storyboard of so many captioned frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=400))]
    sheet: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "N", value_parser = flag_values::rate, default_value = "30")]
    fps: f64,
    #[command(flatten)]
    content: ContentFlags,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    input: AutoInputFlags,
}

/// What is to be written.
enum OutputKind {
    Picture { at: Millis },
    RawFrame { at: Millis },
    Storyboard { frames: u32 },
    NumberedPictures(NumberedFiles),
    RawFrames,
    Video(Container),
    Sound,
    Captions(CaptionFormat),
}

impl OutputKind {
    fn of(Arguments { output, at, sheet, .. }: &Arguments) -> Result<Self, Problem> {
        let is_stdout = output.as_os_str() == "-";
        let unclear = |cure| {
            Problem::error(Code::Usage, format!("cannot tell what to write to `{}`", output.display())).cure(cure)
        };

        match (files::ending(output).as_str(), *at, *sheet) {
            ("png", Some(at), _) => Ok(Self::Picture { at }),
            (_, Some(at), _) if is_stdout => Ok(Self::RawFrame { at }),
            ("png", _, Some(frames)) => Ok(Self::Storyboard { frames }),
            (_, Some(_), _) | (_, _, Some(_)) => Err(unclear("--at and --sheet write a .png")),
            ("png", ..) => NumberedFiles::parse(output).map(Self::NumberedPictures).ok_or_else(|| {
                unclear("add --at MS for one frame or --sheet N for a storyboard, or number the files: frames/%05d.png")
            }),
            _ if is_stdout => Ok(Self::RawFrames),
            ("mp4", ..) => Ok(Self::Video(Container::Mp4)),
            ("webm", ..) => Ok(Self::Video(Container::WebM)),
            ("gif", ..) => Ok(Self::Video(Container::Gif)),
            ("wav", ..) => Ok(Self::Sound),
            ("srt", ..) => Ok(Self::Captions(CaptionFormat::SubRip)),
            ("vtt", ..) => Ok(Self::Captions(CaptionFormat::WebVtt)),
            _ => Err(unclear("end its name with .mp4, .webm, .gif, .png, .wav, .srt or .vtt, or use `-`")),
        }
    }

    fn needs(&self) -> Needs {
        match self {
            Self::Video(container) if container.has_sound() => Needs::EVERYTHING,
            Self::Sound => Needs::SOUNDS,
            Self::Captions(_) => Needs::NOTHING,
            _ => Needs::PICTURES,
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let Arguments { output, content, picture, input, .. } = arguments;
    let kind = OutputKind::of(arguments)?;
    let span = content.span()?;
    let export =
        Export { arguments, fps: arguments.fps, span, driver: launch::unattended(content, input, kind.needs())? };

    let in_use = export.files_in_use();
    in_use.protect_from(output)?;
    content.start.save_file().protect_from(output)?;

    let written = match kind {
        OutputKind::Picture { at } => export.still(at, &mut |rgba| write_png(output, rgba, picture.size)),
        OutputKind::RawFrame { at } => export.still(at, &mut |rgba| terminal::print(rgba)),
        OutputKind::Storyboard { frames } => export.storyboard(frames),
        OutputKind::NumberedPictures(files) => export.numbered_pictures(files, &in_use),
        OutputKind::RawFrames => export.frames(&mut |rgba| terminal::print(rgba)),
        OutputKind::Video(container) => export.video(container),
        OutputKind::Sound => export.sound(),
        OutputKind::Captions(captions) => export.captions(captions),
    };
    Ok(written?)
}

fn write_png(path: &Path, rgba: &[u8], size: [u32; 2]) -> Result<(), Problem> {
    interrupt::write_whole(path, &export::png(rgba, size)?)
}

/// A session at its start, and the span of it that is to be written.
struct Export<'a> {
    arguments: &'a Arguments,
    fps: f64,
    span: Span,
    driver: Driver,
}

impl Arguments {
    fn look(&self) -> Result<Look, Problem> {
        self.picture.look(self.content.start.settings())
    }

    /// Keeps the save, and tells the warnings.
    fn listener(&self) -> impl FnMut(Event) -> Result<(), Problem> + use<> {
        let save_file = self.content.start.save_file();
        move |event| {
            if let Some(warning) = event.warning() {
                Progress::tell(&warning);
            }
            save_file.note(&event)
        }
    }
}

impl Export<'_> {
    /// What Lua plays or requires on the way is among them only once the session has been played.
    fn files_in_use(&self) -> FilesInUse {
        let session = self.driver.session();
        let library = &session.setup().library;
        let paths = library.paths().chain(session.files_met()).chain(self.arguments.picture.files());
        FilesInUse::new(paths, &library.broken_files)
    }

    fn write_sound(&mut self, draft: &Draft) -> Result<(), Problem> {
        let levels = self.arguments.content.start.settings().levels;
        export::write_wav(&mut self.driver, levels, self.span, draft, interrupt::check)
    }

    /// Plays through the span, for an export that will then play it again and tell the warnings.
    fn outline_quietly(&mut self) -> Result<Outline, Problem> {
        let save_file = self.arguments.content.start.save_file();
        self.span.outline(&mut self.driver, &mut |event| save_file.note(&event))
    }

    fn still(self, at: Millis, sink: &mut PixelSink) -> Result<(), Problem> {
        let picture = &self.arguments.picture;
        let listener = &mut self.arguments.listener();
        let look = self.arguments.look()?;
        let mut recorder = Recorder::new(self.driver, Span::UNBOUNDED, listener, look, picture.size, Capture::begin());
        recorder.record_still(at, terminal::tell, sink)?;

        let session = recorder.session();
        if !session.is_playing() {
            let message = format!("the run ends at {} ms, so this frame shows only the world", session.now().whole());
            terminal::tell(&Problem::warning(Code::PastTheEnd, message));
        }
        Ok(())
    }

    fn numbered_pictures(mut self, mut files: NumberedFiles, in_use: &FilesInUse) -> Result<(), Problem> {
        let Arguments { output, picture, .. } = self.arguments;
        if in_use.has_any_in(files::folder_of(output)) {
            let end = self.outline_quietly()?.length;
            self.driver.rewind()?;
            for number in 0..self.frame_count(end) {
                in_use.protect_from(&files.path_of(number))?;
            }
        }
        self.frames(&mut |rgba| write_png(&files.next_path(), rgba, picture.size))
    }

    fn frame_count(&self, end: Millis) -> u64 {
        ((end - self.span.from).0 * self.fps / 1000.0 - 1e-6).ceil() as u64
    }

    fn frames(mut self, sink: &mut PixelSink) -> Result<(), Problem> {
        let mut end = None;
        if Progress::can_be_shown() {
            end = Some(self.outline_quietly()?.length);
            self.driver.rewind()?;
        }
        self.record(end, sink)
    }

    /// Draws every frame of the span. With the `end`, there is a progress bar.
    fn record(self, end: Option<Millis>, sink: &mut PixelSink) -> Result<(), Problem> {
        let total_frames = end.map(|end| self.frame_count(end));
        let Self { arguments, fps, span, driver } = self;
        let Arguments { picture, output, .. } = arguments;
        let times = (0_u64..).map(|frame| span.from + Millis(frame as f64 * 1000.0 / fps));

        interrupt::catch();
        let mut progress = Progress::new(total_frames);
        let listener = &mut arguments.listener();
        let mut recorder = Recorder::new(driver, span, listener, arguments.look()?, picture.size, Capture::begin());
        let count = recorder.record(times, Progress::tell, &mut |rgba| {
            sink(rgba)?;
            progress.count_frame();
            interrupt::check()
        })?;

        if count == 0 && output.as_os_str() != "-" {
            return Err(nothing_to_draw(recorder.session()));
        }
        Ok(())
    }

    fn video(mut self, container: Container) -> Result<(), Problem> {
        let Arguments { output, picture, .. } = self.arguments;
        if self.fps > container.most_fps() {
            self.fps = container.most_fps();
            let message = format!("a GIF plays slowly above {0} frames a second, so this one has {0}", self.fps);
            terminal::tell(&Problem::warning(Code::Usage, message));
        }

        let end = self.outline_quietly()?.length;
        self.files_in_use().protect_from(output)?;

        interrupt::catch();
        let video = Draft::of(output)?;
        let sound = container.has_sound().then(|| Draft::of(&output.with_added_extension("wav"))).transpose()?;
        if let Some(sound) = &sound {
            self.write_sound(sound)?;
        }

        self.driver.rewind()?;
        let mut encoder = Encoder::start(container, picture.size, self.fps, sound.as_ref(), &video)?;
        let encoded = self.record(Some(end), &mut |rgba| encoder.add_frame(rgba)).and_then(|()| encoder.finish());
        // Ctrl+C stops ffmpeg too, which is no failure of its own.
        interrupt::check()?;
        encoded?;
        video.publish_or_keep()
    }

    fn sound(mut self) -> Result<(), Problem> {
        self.span.outline(&mut self.driver, &mut self.arguments.listener())?;
        self.files_in_use().protect_from(&self.arguments.output)?;

        interrupt::catch();
        let draft = Draft::of(&self.arguments.output)?;
        self.write_sound(&draft)?;
        draft.publish_or_keep()
    }

    fn captions(mut self, captions: CaptionFormat) -> Result<(), Problem> {
        let outline = self.span.outline(&mut self.driver, &mut self.arguments.listener())?;
        interrupt::write_whole(&self.arguments.output, captions.file_text(&outline.lines, self.span.from).as_bytes())
    }

    fn storyboard(mut self, frames: u32) -> Result<(), Problem> {
        let Arguments { output, picture, .. } = self.arguments;
        let outline = self.outline_quietly()?;
        if outline.length <= self.span.from {
            return Err(nothing_to_draw(self.driver.session()));
        }

        self.driver.rewind()?;
        let span = Span { to: Some(outline.length), ..self.span };
        let listener = &mut self.arguments.listener();
        let look = Look { no_subtitles: true, ..self.arguments.look()? };
        let size = export::thumbnail_size(picture.size);
        let mut recorder = Recorder::new(self.driver, span, listener, look, size, Capture::begin());
        let png = export::storyboard(&mut recorder, span.from, &outline, frames, terminal::tell)?;
        interrupt::write_whole(output, &png)
    }
}

fn nothing_to_draw(session: &Session) -> Problem {
    let message = format!("there are no frames to draw: it is over at {} ms", session.now().whole());
    Problem::error(Code::NothingToDraw, message).cure("check --from and --to")
}
