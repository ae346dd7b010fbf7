//! The blocks in which a layer, or a whole file, keeps all that was added to the format after its first version.

use super::channel::Format;
use super::section::Section;
use std::io;

/// A signature, a key and a length.
const LEAST_BLOCK_BYTES: u64 = 12;
/// In a PSB, the blocks of these keys have long lengths.
const LONG_BLOCKS: [&[u8; 4]; 21] = [
    b"LMsk", b"Lr16", b"Lr32", b"Layr", b"Mt16", b"Mt32", b"Mtrn", b"Alph", b"FMsk", b"lnk2", b"lnk3", b"lnkE",
    b"FEid", b"FXid", b"FELS", b"PxSD", b"pths", b"extd", b"extn", b"cinf", b"artd",
];

pub(super) struct Block<'a> {
    pub key: [u8; 4],
    pub data: Section<'a>,
}

/// Takes the next block off a section, unless no more follow.
pub(super) fn next_block<'a>(section: &mut Section<'a>, format: Format) -> io::Result<Option<Block<'a>>> {
    // Programs pad a block to one, two or four bytes.
    let padding = section.clone().up_to(3)?.iter().take_while(|byte| **byte == 0).count();
    section.skip(padding as u64)?;
    if section.len() < LEAST_BLOCK_BYTES || !matches!(&section.key()?, b"8BIM" | b"8B64") {
        return Ok(None);
    }

    let key = section.key()?;
    let length_bytes = if LONG_BLOCKS.contains(&&key) { format.length_bytes } else { 4 };
    Ok(Some(Block { key, data: section.section(length_bytes)? }))
}
