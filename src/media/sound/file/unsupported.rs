//! The names of the kinds of sound that are not played, so that such a file is not called damaged.

use super::head::wav_chunk;

/// Where a file has these bytes, it is of this kind.
const SIGNATURES: [(usize, &[u8], &str); 26] = [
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
    (0, b"\x7f\xfe\x80\x01", "DTS"),
    (0, b"TTA1", "True Audio"),
    (0, b"Creative Voice", "Creative VOC"),
    (0, b"FLV\x01", "Flash video"),
    (28, b"Speex", "Speex"),
    (0, b"MThd", "MIDI"),
    (0, b"Extended Module", "an XM tracker module"),
    (0, b"IMPM", "an IT tracker module"),
    (44, b"SCRM", "an S3M tracker module"),
    (1080, b"M.K.", "a MOD tracker module"),
];

/// PCM, floats, A-law and µ-law.
const PLAIN_WAV_FORMATS: [u16; 4] = [1, 3, 6, 7];
/// Microsoft's and IMA's.
const ADPCM_WAV_FORMATS: [u16; 2] = [2, 0x11];
/// The format that names the true one further on. ffmpeg writes it above 48 kHz or two channels.
const EXTENSIBLE_WAV_FORMAT: u16 = 0xfffe;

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
        return name_of_wav(head, format);
    }

    // An Ogg's first packet begins at its byte 28. Mappings 0 and 1 are mono, stereo and surround.
    if let Some([b'O', b'p', b'u', b's', .., mapping @ 2..=255]) = head.get(28..47) {
        return Some(format!("Opus with channel mapping {mapping}"));
    }

    let has = |offset: usize, signature| head.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    SIGNATURES.iter().find(|(offset, signature, _)| has(*offset, signature)).map(|(.., name)| name.to_string())
}

fn name_of_wav(head: &[u8], stated_format: u16) -> Option<String> {
    let is_extensible = stated_format == EXTENSIBLE_WAV_FORMAT;
    let further_format = wav_chunk::<26>(head, b"fmt ").map(|[.., low, high]| u16::from_le_bytes([low, high]));
    let format = if is_extensible { further_format? } else { stated_format };

    if PLAIN_WAV_FORMATS.contains(&format) {
        return None;
    }
    if ADPCM_WAV_FORMATS.contains(&format) {
        return is_extensible.then(|| "ADPCM above 48 kHz or two channels".into());
    }
    Some(match WAV_FORMATS.iter().find(|(known, _)| *known == format) {
        Some((_, name)) => format!("{name} in a WAV file"),
        None => format!("the codec {format:#06x} in a WAV file"),
    })
}
