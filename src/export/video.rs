//! Encoding frames and sound with `ffmpeg`.

use crate::source::files::Draft;
use crate::source::{Code, Problem};
use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Mp4,
    WebM,
    Gif,
}

/// Players guess the matrix of an untagged video from its size, so it is both applied and stated.
const COLOUR: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
/// One for each frame: one for the whole film would have ffmpeg keep every frame in memory.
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

    fn options(self, size: [u32; 2]) -> String {
        let codecs = match self {
            Self::Mp4 => "-c:v libx264 -preset veryfast -crf 18 -c:a aac -b:a 192k -movflags +faststart -f mp4",
            Self::WebM => "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 5 -row-mt 1 -c:a libopus -b:a 160k -f webm",
            Self::Gif => return format!("-vf {PALETTE} -f gif"),
        };
        format!("-vf {}{COLOUR} {codecs}", evened(size))
    }
}

pub(crate) struct Encoder {
    ffmpeg: Child,
    complaints: Option<JoinHandle<String>>,
}

/// The prefix keeps a name with a colon or a leading dash a file's name.
fn file_url(draft: &Draft) -> OsString {
    OsString::from_iter(["file:".as_ref(), draft.path().as_os_str()])
}

impl Encoder {
    pub fn start(
        container: Container,
        [width, height]: [u32; 2],
        fps: f64,
        sound: Option<&Draft>,
        video: &Draft,
    ) -> Result<Self, Problem> {
        let mut command = Command::new("ffmpeg");
        command.args(
            format!("-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i pipe:0").split(' '),
        );
        if let Some(sound) = sound {
            command.args(["-f", "wav", "-i"]).arg(file_url(sound));
        }
        command.args(container.options([width, height]).split_whitespace()).arg(file_url(video));
        let mut ffmpeg =
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().map_err(|error| {
                let cause =
                    if error.kind() == ErrorKind::NotFound { "it is not on PATH".into() } else { error.to_string() };
                Problem::error(Code::Ffmpeg, format!("video needs `ffmpeg`, and {cause}"))
                    .cure("install it, or render numbered pictures with -o frames/%05d.png")
            })?;
        let complaints = ffmpeg.stderr.take().map(|mut stderr| {
            std::thread::spawn(move || {
                let mut words = Vec::new();
                let _ = stderr.read_to_end(&mut words);
                String::from_utf8_lossy(&words[words.len().saturating_sub(2000)..]).trim().to_owned()
            })
        });
        Ok(Self { ffmpeg, complaints })
    }

    pub fn frame(&mut self, rgba: &[u8]) -> Result<(), Problem> {
        match self.ffmpeg.stdin.as_mut().map(|stdin| stdin.write_all(rgba)) {
            Some(Ok(())) => Ok(()),
            _ => self.finish().and(Err(Problem::error(Code::Ffmpeg, "ffmpeg stopped before the last frame"))),
        }
    }

    pub fn finish(&mut self) -> Result<(), Problem> {
        let status = self.ffmpeg.wait();
        let words = self.complaints.take().and_then(|complaints| complaints.join().ok()).unwrap_or_default();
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
