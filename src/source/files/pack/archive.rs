//! One zip on the disk, and the list of its files.

use super::member::{Member, ZipFile};
use super::member_names::{self, RawName};
use crate::source::files::paths::ending;
use crate::source::{Code, Place, Problem, limits};
use rawzip::{CompressionMethod, CreatorSystem, ZipArchive};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The comment by which a pack is known not to have a top folder that a file manager put round it.
pub(in crate::source::files) const OWN_COMMENT: &str = "cutscene pack";

const TEXT_ENDINGS: [&str; 5] = ["json", "cues", "txt", "lua", "po"];
const PACK_ENDINGS: [&str; 2] = ["pak", "zip"];
const ZIP_SIGNATURE: [u8; 4] = *b"PK\x03\x04";

/// A zip whose list of files and whose texts are whole.
pub(crate) struct Archive {
    pub path: PathBuf,
    /// Each file that is not hidden, by its path with `/` in it.
    pub(super) members: BTreeMap<String, Member>,
    pub(super) was_made_by_pack: bool,
}

/// Whether a path on the disk is meant as a pack. Games give theirs all sorts of endings.
pub(crate) fn is_pack(path: &Path) -> bool {
    let mut first_bytes = [0; ZIP_SIGNATURE.len()];
    let mut begins_as_zip = || {
        File::open(path).and_then(|mut file| file.read_exact(&mut first_bytes)).is_ok() && first_bytes == ZIP_SIGNATURE
    };
    path.is_file() && (PACK_ENDINGS.contains(&ending(path).as_str()) || begins_as_zip())
}

pub(in crate::source::files) fn is_text(name: &str) -> bool {
    TEXT_ENDINGS.contains(&ending(Path::new(name)).as_str())
}

/// Why a file cannot be used as a pack.
enum Fault {
    Damaged(String),
    Unsupported(&'static str),
    PastLimit(&'static str),
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        Self::read(path).map(Arc::new).map_err(|fault| fault.problem(path))
    }

    fn read(path: &Path) -> Result<Self, Fault> {
        let mut buffer = vec![0; rawzip::RECOMMENDED_BUFFER_SIZE];
        let zip = ZipArchive::from_file(File::open(path)?, &mut buffer)?;
        let mut comment = Vec::new();
        zip.comment().read_to_end(&mut comment)?;

        let file = Arc::new(ZipFile { zip, path: path.into() });
        let (raw_names, members): (Vec<_>, Vec<_>) = list_members(&file, &mut buffer)?.into_iter().unzip();
        let names = member_names::decoded(&raw_names).map_err(Fault::Damaged)?;
        let visible = names.into_iter().zip(members).filter(|(name, _)| !member_names::is_hidden(name));

        let archive =
            Self { path: path.into(), members: visible.collect(), was_made_by_pack: comment == OWN_COMMENT.as_bytes() };
        archive.verify_texts()?;
        Ok(archive)
    }

    /// Otherwise a damaged text could pass for a file of the game's own, and be left out without a word.
    fn verify_texts(&self) -> Result<(), Fault> {
        let is_read_as_text =
            |(name, member): &(&String, &Member)| is_text(name) && member.byte_count <= limits::TEXT_FILE_BYTES;
        let texts = self.members.iter().filter(is_read_as_text);
        if texts.clone().map(|(_, member)| member.byte_count).sum::<u64>() > limits::TEXT_BYTES_IN_A_PACK {
            return Err(Fault::PastLimit("its texts unpack to more than 256 MB"));
        }

        for (name, member) in texts {
            let read = member.open().and_then(|mut reader| io::copy(&mut reader, &mut io::sink()));
            read.map_err(|_| Fault::Damaged(format!("`{name}` in it does not unpack to what was packed")))?;
        }
        Ok(())
    }

    /// The one folder that all the files are in, if there is such a folder.
    pub(super) fn top_folder(&self) -> Option<&str> {
        let mut tops = self.members.keys().map(|name| name.split_once('/').map(|(top, _)| top));
        let first = tops.next()??;
        tops.all(|top| top == Some(first)).then_some(first)
    }
}

fn list_members(file: &Arc<ZipFile>, buffer: &mut [u8]) -> Result<Vec<(RawName, Member)>, Fault> {
    let mut members = Vec::new();
    let mut record_count = 0;
    let mut records = file.zip.entries(buffer);

    while let Some(record) = records.next_entry()? {
        record_count += 1;
        let name = RawName {
            bytes: record.file_path().as_bytes().to_vec(),
            is_marked_as_utf8: record.flags().is_utf8(),
            is_from_unix: record.version_made_by().creator_system() == CreatorSystem::UNIX,
        };
        if record.is_dir() || name.bytes.ends_with(b"\\") {
            continue;
        }
        if members.len() == limits::FILES_IN_A_PACK {
            return Err(Fault::PastLimit("it has more than 200,000 files"));
        }
        if record.flags().is_encrypted() {
            return Err(Fault::Unsupported("it has a password"));
        }
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&record.compression_method()) {
            return Err(Fault::Unsupported("it is compressed by another method than Deflate"));
        }
        members.push((name, Member::new(file.clone(), &record)));
    }

    if record_count < file.zip.entries_hint() {
        return Err(Fault::Damaged("its list of files ends too early".into()));
    }
    Ok(members)
}

impl Fault {
    fn problem(self, path: &Path) -> Problem {
        let pack = path.display();
        let problem = match self {
            Self::Damaged(cause) => Problem::error(Code::Pack, format!("`{pack}` is damaged, or is no zip: {cause}"))
                .cure("copy or download it again, or make it anew with `cutscene pack`"),
            Self::Unsupported(why) => Problem::error(Code::Pack, format!("`{pack}` cannot be read as a pack: {why}"))
                .cure("make it as a plain zip, or with `cutscene pack`"),
            Self::PastLimit(why) => {
                Problem::error(Code::Limit, format!("`{pack}` is past the limit for a pack: {why}"))
                    .cure("split it into several packs")
            }
        };
        problem.at(Place::whole(path))
    }
}
