//! Writing a pack. It holds no time and no owner, so the same files always give the same bytes.

use super::pack::{OWN_COMMENT, is_hidden, is_text};
use super::{Draft, cannot_read, open};
use crate::source::{Problem, names};
use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};
use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

/// Writes these files of a folder, but for the hidden ones, and gives how many it wrote.
pub(crate) fn write_pack(draft: &Draft, folder: &Path, files: &[PathBuf]) -> Result<usize, Problem> {
    let mut by_name: BTreeMap<_, _> = files.iter().map(|file| (name_in(folder, file), file)).collect();
    by_name.retain(|name, _| !is_hidden(name));

    let output = File::create(draft.path()).map_err(|error| draft.cannot_write(error))?;
    let mut zip = ZipArchiveWriter::new(BufWriter::new(output));
    zip.set_comment(OWN_COMMENT);

    for (name, file) in &by_name {
        let (stream, _) = open(file).map_err(|error| cannot_read(file, error))?;
        add_file(&mut zip, name, stream).map_err(|error| draft.cannot_write(format!("at `{name}`, {error}")))?;
    }

    let mut output = zip.finish().map_err(|error| draft.cannot_write(error))?;
    output.flush().map_err(|error| draft.cannot_write(error))?;
    Ok(by_name.len())
}

fn name_in(folder: &Path, file: &Path) -> String {
    let parts: Vec<_> = file.strip_prefix(folder).unwrap_or(file).iter().map(|part| part.to_string_lossy()).collect();
    names::composed(&parts.join("/"))
}

/// Only texts are compressed. Most else is already, and is sought through as it plays.
fn add_file(zip: &mut ZipArchiveWriter<impl Write>, name: &str, mut bytes: impl Read) -> Result<(), Box<dyn Error>> {
    let is_text = is_text(name);
    let method = if is_text { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
    let (mut entry, config) = zip.new_file(name).compression_method(method).start()?;

    let descriptor = if is_text {
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        io::copy(&mut bytes, &mut writer)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        descriptor
    } else {
        let mut writer = config.wrap(&mut entry);
        io::copy(&mut bytes, &mut writer)?;
        writer.finish()?.1
    };
    entry.finish(descriptor)?;
    Ok(())
}
