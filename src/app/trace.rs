//! `cutscene trace`.

use super::options::{self, Content, Input};
use super::terminal;
use crate::model::Millis;
use crate::playback::Event;
use crate::show::Needs;
use crate::source::Problems;
use std::io::{BufWriter, Write};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Step the clock as a display would; the output is the same for every rate
    #[arg(long, value_name = "N", value_parser = options::rate)]
    fps: Option<f64>,
    #[command(flatten)]
    content: Content,
    #[command(flatten)]
    input: Input,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let (span, mut show) = (arguments.content.span()?, arguments.content.start(Needs::NOTHING, false)?);
    show.auto_input = Some(arguments.input.auto_input());
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut print = |event: Event| {
        event.warning().iter().for_each(terminal::tell);
        event.to_json().map_or(Ok(()), |json| writeln!(out, "{json}").map_err(terminal::failed_output))
    };
    for frame in 0_u64.. {
        let time = arguments.fps.map_or(Millis::NEVER, |fps| Millis(frame as f64 * 1000.0 / fps));
        if !span.advance(&mut show, time, &mut print)? {
            break;
        }
    }
    Ok(out.flush().map_err(terminal::failed_output)?)
}
