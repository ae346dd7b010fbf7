//! Reading and writing whole files. The demo's files are read like any others, from a folder inside the executable.

use super::{Code, Place, Problem};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, Seek, Write};
use std::path::{Path, PathBuf};

/// The demo, under a folder name that Windows forbids and nobody else would choose.
pub(crate) const DEMO: &str = "<demo>/demo.json";

macro_rules! demo_files {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../assets/demo/", $name)))),*] };
}
const BUILT_IN: &[(&str, &[u8])] = demo_files!(
    "demo.json",
    "demo.lua",
    "theme.ogg",
    "bell.ogg",
    "lake_far.jpg",
    "lake_capes.webp",
    "lake_train.webp",
    "lake_viaduct.webp",
    "lake_near.webp",
    "bg_platform.webp",
    "platform_aigul.webp",
    "lamp_room_dark.webp",
    "bg_lamp_room.webp",
    "lamp_room_pair.webp",
    "bg_shore.webp"
);

fn built_in(path: &Path) -> Option<&'static [u8]> {
    let name = path.strip_prefix(Path::new(DEMO).parent()?).ok()?;
    BUILT_IN.iter().find(|(known, _)| Path::new(known) == name).map(|(_, bytes)| *bytes)
}

pub(crate) trait Stream: BufRead + Seek + Send + Sync {}
impl<T: BufRead + Seek + Send + Sync> Stream for T {}

pub(crate) fn exists(path: &Path) -> bool {
    built_in(path).is_some() || path.is_file()
}

/// A file's bytes, and how many there are.
pub(crate) fn open(path: &Path) -> io::Result<(Box<dyn Stream>, u64)> {
    if let Some(bytes) = built_in(path) {
        return Ok((Box::new(Cursor::new(bytes)), bytes.len() as u64));
    }
    let about = fs::metadata(path)?;
    if !about.is_file() {
        // Opening a pipe or a device could wait for ever.
        return Err(io::Error::other(if about.is_dir() { "it is a folder" } else { "it is not a plain file" }));
    }
    Ok((Box::new(BufReader::with_capacity(1 << 16, File::open(path)?)), about.len()))
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.0.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The folder that holds a file, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What follows the last dot of a file's name, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// One spelling for all the ways to name a file.
pub(crate) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

pub(crate) fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::UnreadableFile, format!("cannot read `{}`: {cause}", path.display()))
        .at(Place::whole(path))
        .cure("check the path, and that the file may be read")
}

pub(crate) fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Problem {
    Problem::error(Code::FailedWrite, format!("cannot write `{}`: {cause}", path.display()))
        .cure("check that the folder may be written to and that the disk has room")
}

/// A file in the making. It takes its final name only when it is whole, and is removed otherwise.
pub(crate) struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn of(target: &Path) -> Result<Self, Problem> {
        // Through a link, the file that it points at is what the user means to replace.
        let target = identity(target);
        if target.exists() && !target.is_file() {
            return Err(cannot_write(&target, "it is not a plain file"));
        }
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        let path = folder_of(&target).join(format!(".{name}.{}.part", std::process::id()));
        let made = fs::create_dir_all(folder_of(&target)).and_then(|()| File::create(&path));
        made.map_err(|error| cannot_write(&target, error))?;
        Ok(Self { path, target })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn cannot_write(&self, cause: impl std::fmt::Display) -> Problem {
        cannot_write(&self.target, cause)
    }

    pub fn fill(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
        let filled = File::create(&self.path).map(io::BufWriter::new).and_then(|mut file| {
            write(&mut file)?;
            file.flush()
        });
        filled.map_err(|error| cannot_write(&self.target, error))
    }

    pub fn publish(self) -> Result<(), Problem> {
        let replace = || {
            File::options().write(true).open(&self.path)?.sync_all()?;
            if let Ok(earlier) = fs::metadata(&self.target) {
                fs::set_permissions(&self.path, earlier.permissions())?;
            }
            fs::rename(&self.path, &self.target)
        };
        replace().map_err(|error| cannot_write(&self.target, error))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Writes a file so that, whatever happens, it is either the earlier one or the new one, whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let draft = Draft::of(path)?;
    draft.fill(|file| file.write_all(bytes))?;
    draft.publish()
}
