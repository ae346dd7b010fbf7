//! A run's sound as a 16-bit WAV file.

use super::Span;
use crate::media::{SAMPLE_RATE, STEREO, mix_down};
use crate::model::Millis;
use crate::show::Show;
use crate::source::files::Draft;
use crate::source::{Code, Problem};

/// `show` has been run through the span. `go_on` is asked at each block, and may call it off.
pub(crate) fn write(show: &Show, span: Span, draft: &Draft, go_on: fn() -> Result<(), Problem>) -> Result<(), Problem> {
    let finish = if show.player.is_playing() { Millis::NEVER } else { show.now() };
    let (frames, blocks) = mix_down(&show.soundtrack, span.from..span.end(show), finish);
    let (channels, rate) = (STEREO.get(), SAMPLE_RATE.get());
    let too_long = || {
        Problem::error(Code::Limit, "a WAV file holds six hours at most")
            .cure("render it in parts, with --from and --to")
    };
    let bytes = u32::try_from(frames * 2 * u64::from(channels) + 36).map_err(|_| too_long())? - 36;
    let header: [&[u8]; 11] = [
        b"RIFF",
        &(bytes + 36).to_le_bytes(),
        b"WAVEfmt ",
        &[16, 0, 0, 0, 1, 0],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * 2 * u32::from(channels)).to_le_bytes(),
        &(2 * channels).to_le_bytes(),
        &16_u16.to_le_bytes(),
        b"data",
        &bytes.to_le_bytes(),
    ];
    let mut failure = None;
    draft.fill(|file| {
        file.write_all(&header.concat())?;
        for block in blocks.map_while(|block| go_on().and(block).map_err(|problem| failure = Some(problem)).ok()) {
            let samples: Vec<_> =
                block.as_flattened().iter().map(|sample| ((sample * 32767.0).round() as i16).to_le_bytes()).collect();
            file.write_all(samples.as_flattened())?;
        }
        Ok(())
    })?;
    failure.map_or(Ok(()), Err)
}
