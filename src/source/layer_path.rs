//! Paths that name one layer of a painting, such as `bay.psd#Town/Roofs`.

use super::files;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub(super) const PAINTING_ENDINGS: [&str; 2] = [".psd", ".psb"];

/// The two parts of such a path.
#[derive(Clone, Copy)]
pub(crate) struct LayerPath<'a> {
    pub painting: &'a Path,
    pub layer: &'a str,
}

impl<'a> LayerPath<'a> {
    /// There is none for the path of a file, even if that has a `#` in its name.
    pub fn of(path: &'a Path) -> Option<Self> {
        Self::among_files(path, &files::exists)
    }

    /// The same, where `exists` tells which paths are those of files.
    pub(super) fn among_files(path: &'a Path, exists: &dyn Fn(&Path) -> bool) -> Option<Self> {
        let first = Self::readings(path).next().filter(|_| !exists(path))?;
        Some(Self::readings(path).find(|reading| exists(reading.painting)).unwrap_or(first))
    }

    /// Each way to read a path as a layer's. It has several if a folder or a layer is named like a painting.
    pub fn readings(path: &'a Path) -> impl Iterator<Item = Self> {
        let bytes = path.as_os_str().as_encoded_bytes();
        let marks = (0..bytes.len()).filter(|at| bytes[*at] == b'#');
        marks.filter_map(|at| {
            // SAFETY: the bytes are those of an `OsStr`, up to just before an ASCII sign.
            let painting = Path::new(unsafe { OsStr::from_encoded_bytes_unchecked(&bytes[..at]) });
            let layer = str::from_utf8(&bytes[at + 1..]).ok()?.trim();
            Self::is_painting(painting).then_some(Self { painting, layer })
        })
    }

    /// Whether a file is named so that a layer may follow.
    pub fn is_painting(file: &Path) -> bool {
        let name = file.as_os_str().as_encoded_bytes();
        let has_ending = |last: &[u8; 4]| PAINTING_ENDINGS.iter().any(|it| last.eq_ignore_ascii_case(it.as_bytes()));
        name.last_chunk().is_some_and(has_ending)
    }

    /// The file that any picture's path leads to.
    pub fn file_of(path: &Path) -> &Path {
        LayerPath::of(path).map_or(path, |path| path.painting)
    }

    pub fn to_path(self) -> PathBuf {
        let mut path = self.painting.as_os_str().to_owned();
        path.push("#");
        path.push(self.layer);
        path.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(path: &str) -> Vec<(&str, &str)> {
        LayerPath::readings(Path::new(path)).map(|path| (path.painting.to_str().unwrap(), path.layer)).collect()
    }

    #[test]
    fn a_layer_follows_only_the_ending_of_a_painting() {
        assert_eq!(readings("take#2.png"), []);
        assert_eq!(readings("take#2.PSD#Небо/a#2"), [("take#2.PSD", "Небо/a#2")]);
        assert_eq!(readings("a.psb#b.psd#c"), [("a.psb", "b.psd#c"), ("a.psb#b.psd", "c")]);
    }
}
