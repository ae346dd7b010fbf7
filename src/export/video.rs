//! Encoding frames and sound with `ffmpeg`.

use crate::source::files::Draft;
use crate::source::{Code, Problem};
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread::JoinHandle;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Mp4,
    WebM,
    Gif,
}

/// Players guess the matrix of an untagged video from its size, so it is both applied and stated. From 7.1 on,
/// ffmpeg takes the statement from the frames, and before that from the options.
const COLOUR: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// Each frame has a palette of its own: one for the whole film would have ffmpeg keep every frame in memory.
const PALETTE: &str =
    "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4";

/// 4:2:0 needs even sides, so an odd one has its last row or column doubled.
fn evened(size: [u32; 2]) -> String {
    match size.map(|side| side % 2) {
        [0, 0] => String::new(),
        [right, bottom] => format!("pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,"),
    }
}

impl Container {
    pub fn has_sound(self) -> bool {
        self != Self::Gif
    }

    /// Viewers show a GIF's frame for a tenth of a second if it asks for less than a fiftieth.
    pub fn most_fps(self) -> f64 {
        if self == Self::Gif { 50.0 } else { f64::INFINITY }
    }

    fn options(self, size: [u32; 2]) -> String {
        let codecs = match self {
            Self::Mp4 => "-c:v libx264 -preset veryfast -crf 18 -c:a aac -b:a 192k -movflags +faststart -f mp4",
            Self::WebM => "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 5 -row-mt 1 -c:a libopus -b:a 160k -f webm",
            // ffmpeg would leave out the pixels whose index is the last frame's, though their palette is another.
            Self::Gif => return format!("-vf {PALETTE} -gifflags 0 -f gif"),
        };
        format!("-vf {}{COLOUR} {codecs}", evened(size))
    }
}

/// A running `ffmpeg`, which is ended when this is dropped.
pub(crate) struct Encoder {
    ffmpeg: Child,
    /// Gives the end of what it wrote to stderr, once it has ended.
    stderr_reader: Option<JoinHandle<String>>,
}

impl Encoder {
    pub fn start(
        container: Container,
        [width, height]: [u32; 2],
        fps: f64,
        sound: Option<&Draft>,
        video: &Draft,
    ) -> Result<Self, Problem> {
        let frames = format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i pipe:0");
        let mut command = Command::new("ffmpeg");
        command.args(["-v", "error", "-y"]).args(frames.split(' '));
        if let Some(sound) = sound {
            command.args(["-f", "wav", "-i"]).arg(file_url(sound));
        }
        command.args(container.options([width, height]).split_whitespace()).arg(file_url(video));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());

        let mut ffmpeg = command.spawn().map_err(|error| cannot_start(&error))?;
        let stderr_reader = ffmpeg.stderr.take().map(|stderr| std::thread::spawn(|| last_words(stderr)));
        Ok(Self { ffmpeg, stderr_reader })
    }

    pub fn add_frame(&mut self, rgba: &[u8]) -> Result<(), Problem> {
        if self.ffmpeg.stdin.as_mut().is_some_and(|stdin| stdin.write_all(rgba).is_ok()) {
            return Ok(());
        }
        // It has ended, and may have said why.
        self.finish()?;
        Err(Problem::error(Code::Ffmpeg, "ffmpeg stopped before the last frame"))
    }

    pub fn finish(&mut self) -> Result<(), Problem> {
        let status = self.ffmpeg.wait();
        let words = self.stderr_reader.take().and_then(|reader| reader.join().ok()).unwrap_or_default();

        // Some versions exit with 0 after failing to write the end of the file.
        let cause = match status {
            Ok(status) if status.success() && !words.contains("Error") => return Ok(()),
            _ if !words.is_empty() => words,
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        Err(Problem::error(Code::Ffmpeg, format!("ffmpeg failed: {cause}")))
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        let _ = self.ffmpeg.kill();
        let _ = self.ffmpeg.wait();
    }
}

/// The prefix keeps a name with a colon or a leading dash a file's name.
fn file_url(draft: &Draft) -> OsString {
    OsString::from_iter(["file:".as_ref(), draft.path().as_os_str()])
}

fn cannot_start(error: &io::Error) -> Problem {
    let cause = if error.kind() == ErrorKind::NotFound { "it is not on PATH".into() } else { error.to_string() };
    Problem::error(Code::Ffmpeg, format!("video needs `ffmpeg`, and {cause}"))
        .cure("install it, or render numbered pictures with -o frames/%05d.png")
}

fn last_words(mut stderr: ChildStderr) -> String {
    const MOST_BYTES: usize = 2000;

    let mut bytes = Vec::new();
    let _ = stderr.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes[bytes.len().saturating_sub(MOST_BYTES)..]).trim().to_owned()
}
