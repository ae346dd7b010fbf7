//! A session's sound as a 16-bit WAV file.

use crate::media::{EXPORT_RATE, MIX_FORESIGHT, mix_down};
use crate::model::{ChannelLevels, Millis};
use crate::session::{Driver, Span};
use crate::source::files::Draft;
use crate::source::{Code, Problem};
use hound::{SampleFormat, WavSpec, WavWriter};

const SPEC: WavSpec =
    WavSpec { channels: 2, sample_rate: EXPORT_RATE.0, bits_per_sample: 16, sample_format: SampleFormat::Int };
/// Six hours. The header counts the file's bytes in 32 bits, which is enough for a little more.
const MOST_FRAMES: u64 = 6 * 3600 * EXPORT_RATE.0 as u64;

/// The session has been played through the span, and is played a little further. `may_go_on` is asked at each block,
/// and may call the writing off.
pub(crate) fn write(
    driver: &mut Driver,
    levels: ChannelLevels,
    span: Span,
    draft: &Draft,
    may_go_on: fn() -> Result<(), Problem>,
) -> Result<(), Problem> {
    let end = span.end(driver.session());
    // What goes wrong after the span is no fault of this export.
    let _ = driver.advance(end + MIX_FORESIGHT, &mut |_| Ok(()));

    let session = driver.session();
    let finish = if session.is_playing() { Millis::NEVER } else { session.now() };
    let blocks = mix_down(session.soundtrack(), levels, span.from..end, finish);
    if blocks.pairs_left() > MOST_FRAMES {
        let message = format!("`{}` has more than six hours of sound, the limit for one export", session.entry().id);
        let problem = Problem::error(Code::Limit, message).at(session.entry().place.clone());
        return Err(problem.cure("render it in parts, with --from and --to"));
    }

    let cannot_write = |error| draft.cannot_write(error);
    let mut wav = WavWriter::create(draft.path(), SPEC).map_err(cannot_write)?;
    for block in blocks {
        may_go_on()?;
        let samples = block?.into_flattened();
        let mut writer = wav.get_i16_writer(samples.len() as u32);
        for sample in samples {
            writer.write_sample((sample * f32::from(i16::MAX)).round() as i16);
        }
        writer.flush().map_err(cannot_write)?;
    }
    wav.finalize().map_err(cannot_write)
}
