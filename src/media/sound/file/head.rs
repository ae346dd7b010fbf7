//! The first bytes of a sound file, which tell what the readers keep to themselves.

use std::io::{self, Read, Seek, SeekFrom};

const HEAD_BYTES: u64 = 2048;

/// Reads from after the ID3 tag, if there is one, and leaves the stream at its start.
pub(super) fn read(stream: &mut (impl Read + Seek)) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    stream.take(HEAD_BYTES).read_to_end(&mut head)?;

    // The tag's header is ten bytes, and ends with the size of the rest in four bytes of seven bits.
    if let Some(size) = head.get(6..10).filter(|_| head.starts_with(b"ID3")) {
        let size = size.iter().fold(0, |size, byte| size << 7 | u64::from(*byte));
        stream.seek(SeekFrom::Start(10 + size))?;
        head.clear();
        stream.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    stream.rewind()?;
    Ok(head)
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
