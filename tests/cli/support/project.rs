//! A temporary folder of content, and the executable run in it.

use super::{Audio, Frame, Outcome, Rgb, Running, Trace};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// Its methods take a command line as one text, and split it at spaces.
pub struct Project {
    folder: TempDir,
}

impl Project {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// With `content` in `scene.json`.
    pub fn with(content: Value) -> Self {
        let project = Self::new();
        project.json("scene.json", content);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A path whose folder exists.
    fn room_for(&self, name: &str) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::write(self.room_for(name), bytes).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// What a folder holds, hidden files too, in order.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn json(&self, name: &str, content: Value) -> &Self {
        self.write(name, format!("{content:#}"))
    }

    /// `paint` gives straight RGBA for a column and a row.
    pub fn picture(&self, name: &str, [width, height]: [u32; 2], paint: impl Fn(u32, u32) -> [u8; 4]) -> &Self {
        let picture = image::RgbaImage::from_fn(width, height, |x, y| paint(x, y).into());
        image::DynamicImage::from(picture).save(self.room_for(name)).unwrap();
        self
    }

    /// A 16:9 picture of one colour.
    pub fn plain(&self, name: &str, [red, green, blue]: Rgb) -> &Self {
        self.picture(name, [32, 18], |_, _| [red, green, blue, 255])
    }

    /// A mono sine of level `Audio::TONE` at 44.1 kHz, in the format that the name's ending says.
    pub fn tone(&self, name: &str, hertz: u32, ms: u32) -> &Self {
        self.synthesise(name, &format!("sin(2*PI*{hertz}*t)"), 44_100, ms, "")
    }

    /// A mono sound, whose `wave` of the time `t` is multiplied by `Audio::TONE`. `options` are for ffmpeg's encoder.
    pub fn synthesise(&self, name: &str, wave: &str, rate: u32, ms: u32, options: &str) -> &Self {
        let samples = u64::from(rate) * u64::from(ms) / 1000;
        let source = format!("aevalsrc='{}*({wave})':s={rate},atrim=end_sample={samples}", Audio::TONE);
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-v", "error", "-y", "-f", "lavfi", "-i", &source]);
        ffmpeg.args(options.split_whitespace()).arg(self.room_for(name));
        Running::start(&mut ffmpeg).finish().succeeds();
        self
    }

    /// The executable, cut off from the developer's own display and speakers.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutscene"));
        command.args(line.split_whitespace()).current_dir(&self.folder).env("ALSA_CONFIG_PATH", "/dev/null");
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR"] {
            command.env_remove(name);
        }
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Outcome {
        Running::start(&mut self.command(line)).finish()
    }

    /// `cutscene trace ARGUMENTS`, which must succeed.
    #[track_caller]
    pub fn trace(&self, arguments: &str) -> Trace {
        Trace::parse(&self.run(&format!("trace {arguments}")).succeeds().stdout)
    }

    /// `cutscene render ARGUMENTS` as a PNG; the arguments need an `--at`.
    #[track_caller]
    pub fn frame(&self, arguments: &str) -> Frame {
        self.run(&format!("render {arguments} -o frame.png")).succeeds();
        Frame(image::open(self.path("frame.png")).unwrap().into_rgb8())
    }

    /// `cutscene render ARGUMENTS` as raw frames, which starts the GPU once for them all.
    #[track_caller]
    pub fn film(&self, arguments: &str, [width, height]: [u32; 2]) -> Vec<Frame> {
        let bytes = self.run(&format!("render {arguments} --size {width}x{height} -o -")).succeeds().stdout;
        let frame = |rgba: &[u8]| image::RgbaImage::from_raw(width, height, rgba.into()).expect("a whole frame");
        let frames = bytes.chunks((width * height * 4) as usize).map(frame);
        frames.map(|frame| Frame(image::DynamicImage::from(frame).into_rgb8())).collect()
    }

    /// `cutscene render ARGUMENTS` as a WAV file.
    #[track_caller]
    pub fn mix(&self, arguments: &str) -> Audio {
        self.run(&format!("render {arguments} -o mix.wav")).succeeds();
        Audio::from_wav(&fs::read(self.path("mix.wav")).unwrap())
    }
}
