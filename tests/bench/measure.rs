//! Running the executable, and timing it.

use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

pub const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo/demo.json");
/// It opens with a pan of five layers.
pub const PAN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples/homecoming.json");

pub fn cutscene(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(std::env::var("CUTSCENE_BIN").unwrap_or(env!("CARGO_BIN_EXE_cutscene").into()));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub fn millis(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// The time from launch to exit, as the median of five.
pub fn run_time(folder: &Path, arguments: &str) -> f64 {
    let run = || assert!(cutscene(folder, arguments).stdout(Stdio::null()).status().unwrap().success(), "{arguments}");
    median((0..5).map(|_| millis(run)))
}

/// The processor time and the peak memory of one run.
pub struct Cost {
    pub seconds: f64,
    megabytes: f64,
}

impl std::fmt::Display for Cost {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:.2} s, {:.0} MB", self.seconds, self.megabytes)
    }
}

/// Runs a command that may find errors, with the file `input` as its stdin.
pub fn cost(folder: &Path, arguments: &str, input: &str) -> Cost {
    cost_of(&cutscene(folder, arguments), Some(&folder.join(input)))
}

/// GNU time measures it, since the peak memory of a direct child would include this program's own.
pub fn cost_of(command: &Command, input: Option<&Path>) -> Cost {
    let mut time = Command::new("/usr/bin/time");
    time.args(["-f", "%U %S %M"]).arg(command.get_program()).args(command.get_args());
    time.current_dir(command.get_current_dir().unwrap());
    if let Some(input) = input {
        time.stdin(std::fs::File::open(input).unwrap());
    }

    let output = time.output().expect("GNU time is installed");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {said}");
    assert!(!String::from_utf8_lossy(&output.stdout).contains("is content"), "{command:?} found nothing to measure");

    let figures: Vec<f64> = said.lines().last().unwrap().split(' ').map(|figure| figure.parse().unwrap()).collect();
    Cost { seconds: figures[0] + figures[1], megabytes: figures[2] / 1024.0 }
}

/// What a `cutscene bench --json` prints.
pub fn bench(command: &mut Command) -> Value {
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

/// One figure of a `cutscene bench --json`, as the median of so many runs.
pub fn bench_figure(command: &mut Command, figure: &str, runs: usize) -> f64 {
    median((0..runs).map(|_| bench(command)[figure].as_f64().unwrap()))
}

pub fn write_json(path: &Path, content: &Value) {
    std::fs::write(path, content.to_string()).unwrap();
}

pub fn write_picture(path: &Path, width: u32, height: u32) {
    image::RgbImage::from_fn(width, height, |x, y| image::Rgb([x as u8, y as u8, (x ^ y) as u8])).save(path).unwrap();
}

/// `cutscene serve --offscreen`, as a game drives it.
pub struct Served {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Served {
    pub fn start(folder: &Path) -> Self {
        Self::start_with(folder, "")
    }

    pub fn start_with(folder: &Path, flags: &str) -> Self {
        let mut serve = cutscene(folder, format!("serve --offscreen --mute {flags}").trim_end());
        let mut process = serve.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    pub fn ask(&mut self, command: Value) -> Value {
        self.process.stdin.as_ref().unwrap().write_all(format!("{command}\n").as_bytes()).unwrap();
        let reply = self.output.find(|line| line.as_ref().unwrap().starts_with("{\"reply\"")).unwrap().unwrap();
        assert!(reply.contains("\"ok\":true"), "{reply}");
        serde_json::from_str(&reply).unwrap()
    }

    pub fn wait_for(&mut self, event: &str) {
        let start = format!("{{\"event\":\"{event}\"");
        self.output.find(|line| line.as_ref().unwrap().starts_with(&start)).unwrap().unwrap();
    }

    /// How long the answer takes.
    pub fn time(&mut self, command: Value) -> f64 {
        millis(|| drop(self.ask(command)))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        // Waiting closes its stdin, which ends it.
        self.process.wait().unwrap();
    }
}
