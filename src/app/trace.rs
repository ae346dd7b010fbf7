//! `cutscene trace`.

use super::flags::{AutoInputFlags, ContentFlags};
use super::{flag_values, launch, terminal};
use crate::loading::Needs;
use crate::model::Millis;
use crate::playback::Event;
use crate::source::Problems;
use std::io::{BufWriter, Write};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Step the clock as a display would; the output is the same for every rate
    #[arg(long, value_name = "N", value_parser = flag_values::rate)]
    fps: Option<f64>,
    #[command(flatten)]
    content: ContentFlags,
    #[command(flatten)]
    input: AutoInputFlags,
}

pub(super) fn run(Arguments { fps, content, input }: &Arguments) -> Result<(), Problems> {
    let span = content.span()?;
    let mut driver = launch::unattended(content, input, Needs::NOTHING)?;

    let save_file = content.start.save_file();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut listener = |event: Event| {
        save_file.note(&event)?;
        if let Some(warning) = event.warning() {
            terminal::tell(&warning);
        }
        match event.to_json() {
            Some(json) => writeln!(out, "{json}").map_err(terminal::failed_output),
            None => Ok(()),
        }
    };

    for frame in 0_u64.. {
        let time = fps.map_or(Millis::NEVER, |fps| Millis(frame as f64 * 1000.0 / fps));
        span.advance(&mut driver, time, &mut listener)?;
        if !span.goes_on_at(driver.session(), time) {
            break;
        }
    }
    Ok(out.flush().map_err(terminal::failed_output)?)
}
