//! `cutscene bench`.

use super::flags::{AutoInputFlags, ContentFlags, PictureFlags};
use super::{flag_values, launch, terminal};
use crate::loading::Needs;
use crate::model::Millis;
use crate::playback::Event;
use crate::present::{Capture, Recorder};
use crate::source::{Code, Problem, Problems, Sorting};
use serde_json::json;
use std::time::Instant;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The display's rate. The run takes its real time, so that pictures are decoded ahead as they are in a window
    #[arg(long, value_name = "N", value_parser = flag_values::rate, default_value = "60")]
    fps: f64,
    /// One JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    content: ContentFlags,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    input: AutoInputFlags,
}

struct Measurements {
    gpu: String,
    first_frame: Millis,
    /// The frames after the first, the quickest first.
    later_frames: Vec<TimedFrame>,
    peak_texture_bytes: usize,
}

#[derive(Clone, Copy, Default)]
struct TimedFrame {
    /// How long it took to draw.
    cost: Millis,
    /// The moment that it showed.
    at: Millis,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let measurements = measure(arguments)?;
    let text = if arguments.json { format!("{}\n", measurements.to_json()) } else { measurements.to_text() };
    Ok(terminal::print(text)?)
}

fn measure(Arguments { fps, content, picture, input, .. }: &Arguments) -> Result<Measurements, Problems> {
    let launched = Instant::now();
    let capture = Capture::begin();
    let span = content.span()?;
    let driver = launch::unattended(content, input, Needs::PICTURES)?;
    let save_file = content.start.save_file();
    let mut listener = |event: Event| save_file.note(&event);
    let mut recorder =
        Recorder::new(driver, span, &mut listener, picture.look(content.start.settings())?, picture.size, capture);

    if !recorder.advance(span.from)? {
        let problem = Problem::error(Code::NothingToDraw, "there are no frames to draw");
        return Err(problem.cure("check --from and --to").into());
    }
    recorder.warm_up()?;
    recorder.draw(&mut |_| Ok(()))?;
    let mut measurements = Measurements {
        gpu: recorder.capture().gpu_name(),
        first_frame: launched.elapsed().into(),
        later_frames: Vec::new(),
        peak_texture_bytes: 0,
    };

    let opened = Instant::now();
    let period = Millis(1000.0 / fps);
    loop {
        measurements.peak_texture_bytes = measurements.peak_texture_bytes.max(recorder.capture().texture_bytes());

        // As on a display, a frame that is late makes the next ones be left out.
        let due = period * ((Millis::from(opened.elapsed()) / period).floor() + 1.0);
        std::thread::sleep((due - opened.elapsed().into()).into());

        let began = Instant::now();
        let at = span.from + due;
        if !recorder.advance(at)? {
            break;
        }
        recorder.draw(&mut |_| Ok(()))?;
        measurements.later_frames.push(TimedFrame { cost: began.elapsed().into(), at });
    }

    terminal::tell_all(&recorder.take_problems());
    measurements.later_frames.order_by_number(|frame| frame.cost.0);
    Ok(measurements)
}

impl Measurements {
    fn percentile(&self, percent: usize) -> TimedFrame {
        let rank = (self.later_frames.len() * percent).div_ceil(100);
        self.later_frames.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }

    fn frame_count(&self) -> usize {
        self.later_frames.len() + 1
    }

    fn peak_texture_megabytes(&self) -> f64 {
        self.peak_texture_bytes as f64 / 1e6
    }

    fn to_json(&self) -> serde_json::Value {
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        let cost = |percent| rounded(self.percentile(percent).cost.0);
        json!({
            "gpu": self.gpu,
            "first_frame_ms": rounded(self.first_frame.0),
            "frames": self.frame_count(),
            "p50_ms": cost(50),
            "p95_ms": cost(95),
            "p99_ms": cost(99),
            "worst_ms": cost(100),
            "worst_at_ms": self.percentile(100).at.whole(),
            "peak_texture_mb": rounded(self.peak_texture_megabytes()),
        })
    }

    fn to_text(&self) -> String {
        let [p50, p95, p99] = [50, 95, 99].map(|percent| self.percentile(percent).cost.0);
        let worst = self.percentile(100);
        let count = self.frame_count();
        let rows = [
            ("GPU", self.gpu.clone()),
            ("first frame", format!("{:.0} ms", self.first_frame.0)),
            ("frame time", format!("p50 {p50:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, of {count} frames")),
            ("worst moment", format!("{:.1} ms, at {} (--at {})", worst.cost.0, worst.at, worst.at.whole())),
            ("peak texture memory", format!("{:.1} MB", self.peak_texture_megabytes())),
        ];
        rows.map(|(name, value)| format!("{name:<21}{value}\n")).concat()
    }
}
