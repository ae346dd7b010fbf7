//! One channel's samples, in any of the four ways to store them.

use super::fault::Fault;
use super::section::{OpenFile, Section};
use crate::media::area::Area;
use flate2::read::ZlibDecoder;
use std::io::Read;
use std::ops::Range;
use std::sync::OnceLock;

const RAW: u64 = 0;
const RUN_LENGTHS: u64 = 1;
const ZIP: u64 = 2;
const ZIP_OF_DIFFERENCES: u64 = 3;

/// Nothing is stored in fewer bytes than its size divided by this, which is the best that deflating does.
const BEST_COMPRESSION: u64 = 1032;

/// How a file stores its numbers.
#[derive(Clone, Copy, Hash)]
pub(super) struct Format {
    /// The lengths that may be long take 4 bytes in a PSD, and 8 in a PSB.
    pub length_bytes: usize,
    pub sample_bytes: usize,
    /// 1 for grey, and 3 for RGB.
    pub colour_count: usize,
}

/// Where a channel's samples are.
pub(super) struct Channel {
    /// On the canvas.
    pub area: Area,
    /// In the file.
    bytes: Range<u64>,
    checksum: OnceLock<u32>,
}

impl Channel {
    /// Fails if so few bytes cannot hold the area, so that a small file cannot claim much memory.
    pub fn new(area: Area, bytes: Section) -> Result<Self, Fault> {
        if bytes.len().saturating_mul(BEST_COMPRESSION) < area.pixel_count() as u64 {
            return Err(Fault::damaged("its pixels end too early"));
        }
        Ok(Self { area, bytes: bytes.unread, checksum: OnceLock::new() })
    }

    /// That of its bytes, which are read for it only once.
    pub fn checksum(&self, file: &OpenFile) -> Result<u32, Fault> {
        if let Some(checksum) = self.checksum.get() {
            return Ok(*checksum);
        }
        let checksum = file.section(self.bytes.clone()).checksum()?;
        Ok(*self.checksum.get_or_init(|| checksum))
    }

    /// Gives `take` each row of `wanted`, which lies within the channel: its `y`, and a byte for each sample.
    pub fn read(
        &self,
        file: &OpenFile,
        format: Format,
        wanted: Area,
        take: &mut dyn FnMut(i64, &[u8]),
    ) -> Result<(), Fault> {
        if wanted.is_empty() {
            return Ok(());
        }

        let mut row = vec![0; self.area.width() * format.sample_bytes];
        let mut rows = Rows::open(file.section(self.bytes.clone()), format, self.area.height())?;
        rows.skip((wanted.top - self.area.top) as u64, &mut row)?;

        let first_column = (wanted.left - self.area.left) as usize;
        for y in wanted.top..wanted.bottom {
            rows.read(&mut row)?;
            if format.sample_bytes == 2 {
                narrow(&mut row);
            }
            take(y, &row[first_column..][..wanted.width()]);
        }
        Ok(())
    }
}

/// The rows of a channel that are still to come.
enum Rows<'a> {
    Raw(Section<'a>),
    RunLengths { lengths: std::vec::IntoIter<u64>, packed: Section<'a> },
    Zip { stream: Box<ZlibDecoder<Section<'a>>>, differences_of: Option<usize> },
}

impl<'a> Rows<'a> {
    fn open(mut bytes: Section<'a>, format: Format, row_count: usize) -> Result<Self, Fault> {
        match bytes.number(2)? {
            RAW => Ok(Self::Raw(bytes)),
            RUN_LENGTHS => {
                let mut lengths = Vec::new();
                for _ in 0..row_count {
                    lengths.push(bytes.number(format.length_bytes / 2)?);
                }
                Ok(Self::RunLengths { lengths: lengths.into_iter(), packed: bytes })
            }
            method @ (ZIP | ZIP_OF_DIFFERENCES) => Ok(Self::Zip {
                stream: Box::new(ZlibDecoder::new(bytes)),
                differences_of: (method == ZIP_OF_DIFFERENCES).then_some(format.sample_bytes),
            }),
            _ => Err(Fault::damaged("its pixels are compressed in an unknown way")),
        }
    }

    /// `row` is room to work in.
    fn skip(&mut self, row_count: u64, row: &mut [u8]) -> Result<(), Fault> {
        match self {
            Self::Raw(bytes) => bytes.skip(row_count * row.len() as u64)?,
            Self::RunLengths { lengths, packed } => packed.skip(lengths.take(row_count as usize).sum())?,
            Self::Zip { stream, .. } => (0..row_count).try_for_each(|_| stream.read_exact(row))?,
        }
        Ok(())
    }

    fn read(&mut self, row: &mut [u8]) -> Result<(), Fault> {
        match self {
            Self::Raw(bytes) => bytes.read_exact(row)?,
            Self::RunLengths { lengths, packed } => {
                // At worst each byte is a run of its own.
                let runs = packed.split_off(lengths.next().unwrap_or(0))?.up_to(2 * row.len() as u64 + 2)?;
                unpack(&runs, row).ok_or_else(|| Fault::damaged("a row of its pixels is too short"))?;
            }
            Self::Zip { stream, differences_of } => {
                stream.read_exact(row)?;
                if let Some(sample_bytes) = differences_of {
                    add_up(row, *sample_bytes);
                }
            }
        }
        Ok(())
    }
}

/// Fills a row from PackBits runs, unless they end before it does.
fn unpack(mut runs: &[u8], mut row: &mut [u8]) -> Option<()> {
    const NO_RUN: u8 = 128;

    while !row.is_empty() {
        match *runs.split_off_first()? {
            NO_RUN => {}
            head @ ..NO_RUN => {
                let count = row.len().min(usize::from(head) + 1);
                row.split_off_mut(..count)?.copy_from_slice(runs.split_off(..count)?);
            }
            head => {
                let count = row.len().min(257 - usize::from(head));
                row.split_off_mut(..count)?.fill(*runs.split_off_first()?);
            }
        }
    }
    Some(())
}

/// Turns the differences between samples into the samples.
fn add_up(row: &mut [u8], sample_bytes: usize) {
    let mut sum = 0_u16;
    if sample_bytes == 1 {
        for sample in row {
            sum = sum.wrapping_add((*sample).into());
            *sample = sum as u8;
        }
    } else {
        for sample in row.as_chunks_mut().0 {
            sum = sum.wrapping_add(u16::from_be_bytes(*sample));
            *sample = sum.to_be_bytes();
        }
    }
}

/// Rounds samples of two bytes to one each, in the first half of their row.
fn narrow(row: &mut [u8]) {
    for index in 0..row.len() / 2 {
        let sample = u32::from(row[2 * index]) << 8 | u32::from(row[2 * index + 1]);
        row[index] = ((sample + 128) / 257) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_repeat_or_copy_and_must_fill_their_row() {
        let mut row = [0; 5];
        assert_eq!(unpack(&[254, 7, 128, 1, 8, 9], &mut row), Some(()));
        assert_eq!(row, [7, 7, 7, 8, 9]);
        assert_eq!(unpack(&[254, 7], &mut row), None);
        assert_eq!(unpack(&[4, 1, 2], &mut row), None);
    }

    #[test]
    fn differences_wrap_round_at_the_depth_of_a_sample() {
        let mut row = [200, 100, 255, 200];
        add_up(&mut row, 1);
        assert_eq!(row, [200, 44, 43, 243]);

        let mut row = [0, 255, 0, 1, 255, 255];
        add_up(&mut row, 2);
        assert_eq!(row, [0, 255, 1, 0, 0, 255]);
    }

    #[test]
    fn deep_samples_round_to_the_nearest() {
        let mut row = [0, 128, 0, 129, 128, 128, 255, 255];
        narrow(&mut row);
        assert_eq!(row[..4], [0, 1, 128, 255]);
    }
}
