//! The names of the kinds of sound that are not played, so that such a file is not called damaged.

/// Where a file has these bytes, it is of this kind.
const SIGNATURES: [(usize, &[u8], &str); 22] = [
    (4, b"ftyp", "AAC or ALAC in an MP4 file"),
    (0, b"\xff\xf1", "AAC"),
    (0, b"\xff\xf9", "AAC"),
    (0, b"\x0b\x77", "AC-3"),
    (0, b"\x30\x26\xb2\x75", "WMA"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (8, b"AIF", "AIFF"),
    (8, b"XWMA", "xWMA"),
    (8, b"AVI ", "AVI"),
    (0, b"RF64", "RF64"),
    (0, b"riff", "Wave64"),
    (0, b"caff", "CAF"),
    (0, b".snd", "Sun AU"),
    (0, b"#!AMR", "AMR"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (28, b"Speex", "Speex"),
    (0, b"MThd", "MIDI"),
    (0, b"Extended Module", "an XM tracker module"),
    (0, b"IMPM", "an IT tracker module"),
    (44, b"SCRM", "an S3M tracker module"),
    (1080, b"M.K.", "a MOD tracker module"),
];

/// PCM, Microsoft's ADPCM, floats, A-law, µ-law, IMA ADPCM, and the format that names one of these further on.
const PLAYED_WAV_FORMATS: [u16; 7] = [1, 2, 3, 6, 7, 0x11, 0xfffe];

const WAV_FORMATS: [(u16, &str); 9] = [
    (0x20, "Yamaha ADPCM"),
    (0x31, "GSM 6.10"),
    (0x45, "G.726"),
    (0x50, "MP2"),
    (0x55, "MP3"),
    (0xff, "AAC"),
    (0x161, "WMA"),
    (0x166, "XMA"),
    (0x2000, "AC-3"),
];

/// What a file that begins with these bytes is, if it is of a kind that is not played.
pub(super) fn name_of(head: &[u8]) -> Option<String> {
    if let Some(format) = wav_chunk(head, b"fmt ").map(u16::from_le_bytes) {
        return name_of_wav_format(format);
    }

    let has = |offset: usize, signature| head.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    SIGNATURES.iter().find(|(offset, signature, _)| has(*offset, signature)).map(|(.., name)| name.to_string())
}

fn name_of_wav_format(format: u16) -> Option<String> {
    if PLAYED_WAV_FORMATS.contains(&format) {
        return None;
    }
    Some(match WAV_FORMATS.iter().find(|(known, _)| *known == format) {
        Some((_, name)) => format!("{name} in a WAV file"),
        None => format!("the codec {format:#06x} in a WAV file"),
    })
}

/// The first bytes of a chunk, if `head` is the beginning of a WAV file and has that chunk.
pub(super) fn wav_chunk<const BYTES: usize>(head: &[u8], name: &[u8; 4]) -> Option<[u8; BYTES]> {
    let mut chunks = head.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"WAVE")?;
    loop {
        let (chunk_name, rest) = chunks.split_first_chunk::<4>()?;
        let (size, body) = rest.split_first_chunk::<4>()?;
        if chunk_name == name {
            return body.first_chunk().copied();
        }
        chunks = body.get((u32::from_le_bytes(*size) as usize).next_multiple_of(2)..)?;
    }
}
