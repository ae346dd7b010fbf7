//! `cutscene bench`.

use super::options::{self, Content, Input, Picture};
use super::terminal;
use crate::compose::Ui;
use crate::model::Millis;
use crate::render::GpuSearch;
use crate::show::{Camera, Needs, Projector};
use crate::source::{Code, Problem, Problems};
use serde_json::json;
use std::sync::Arc;
use std::time::Instant;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The display's rate. The run takes its real time, so that pictures are decoded ahead as they are in a window
    #[arg(long, value_name = "N", value_parser = options::rate, default_value = "60")]
    fps: f64,
    /// One JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    input: Input,
}

#[derive(Default)]
struct Figures {
    gpu: String,
    first_frame: Millis,
    /// Of each later frame: how long it took, and the moment that it showed.
    frames: Vec<(Millis, Millis)>,
    peak_texture_bytes: usize,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let figures = measure(&arguments)?;
    Ok(terminal::print(if arguments.json { format!("{}\n", figures.to_json()) } else { figures.to_text() })?)
}

fn measure(arguments: &Arguments) -> Result<Figures, Problems> {
    let (launched, gpu, span) = (Instant::now(), GpuSearch::begin(), arguments.content.span()?);
    let (mut show, mut projector) =
        (arguments.content.start(Needs::PICTURES, false)?, Projector::new(arguments.picture.look()?, Arc::new(|| {})));
    show.auto_input = Some(arguments.input.auto_input());
    let ui = Ui { confirm_after: Some(arguments.input.auto_input().confirm_after), ..Ui::default() };
    let mut frame_at = |projector: &mut Projector, time| {
        let playing = span.advance(&mut show, time, |_| Ok(()))?;
        Ok::<_, Problem>(
            playing.then(|| projector.composer.compose(&show.player.view(), &ui, arguments.picture.size, |_| {})),
        )
    };
    let first = frame_at(&mut projector, span.from)?.ok_or_else(|| {
        Problem::error(Code::NothingToDraw, "there are no frames to draw").cure("check --from and --to")
    })?;
    projector.warm_up(&first);
    let mut camera = Camera::new(gpu.finish()?);
    camera.rehearse(&mut projector);
    camera.shoot(&mut projector, &first, |_| Ok(()))?;
    let mut figures =
        Figures { gpu: camera.renderer.gpu.name(), first_frame: launched.elapsed().into(), ..Figures::default() };
    let (opened, period) = (Instant::now(), Millis(1000.0 / arguments.fps));
    loop {
        figures.peak_texture_bytes = figures.peak_texture_bytes.max(camera.renderer.textures.bytes());
        // As on a display, a frame that is late makes the next ones be left out.
        let due = period * ((Millis::from(opened.elapsed()) / period).floor() + 1.0);
        std::thread::sleep((due - opened.elapsed().into()).into());
        let began = Instant::now();
        let Some(frame) = frame_at(&mut projector, span.from + due)? else { break };
        camera.shoot(&mut projector, &frame, |_| Ok(()))?;
        figures.frames.push((began.elapsed().into(), span.from + due));
    }
    terminal::tell_all(&projector.composer.take_problems());
    figures.frames.sort_by(|one, other| one.0.0.total_cmp(&other.0.0));
    Ok(figures)
}

impl Figures {
    fn percentile(&self, percent: usize) -> (Millis, Millis) {
        self.frames.get((self.frames.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
    }

    fn to_json(&self) -> serde_json::Value {
        let rounded = |number: f64| (number * 100.0).round() / 100.0;
        let [p50, p95, p99, worst] = [50, 95, 99, 100].map(|percent| rounded(self.percentile(percent).0.0));
        json!({
            "gpu": self.gpu, "first_frame_ms": rounded(self.first_frame.0), "frames": self.frames.len() + 1,
            "p50_ms": p50, "p95_ms": p95, "p99_ms": p99, "worst_ms": worst, "worst_at_ms": self.percentile(100).1.whole(),
            "peak_texture_mb": rounded(self.peak_texture_bytes as f64 / 1e6),
        })
    }

    fn to_text(&self) -> String {
        let ([p50, p95, p99], (worst, at)) =
            ([50, 95, 99].map(|percent| self.percentile(percent).0.0), self.percentile(100));
        let rows = [
            ("GPU", self.gpu.clone()),
            ("first frame", format!("{:.0} ms", self.first_frame.0)),
            (
                "frame time",
                format!("p50 {p50:.1} ms, p95 {p95:.1} ms, p99 {p99:.1} ms, of {} frames", self.frames.len() + 1),
            ),
            ("worst moment", format!("{:.1} ms, at {at} (--at {})", worst.0, at.whole())),
            ("peak texture memory", format!("{:.1} MB", self.peak_texture_bytes as f64 / 1e6)),
        ];
        rows.map(|(name, value)| format!("{name:<21}{value}\n")).concat()
    }
}
