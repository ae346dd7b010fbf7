//! How the systems' disks differ.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// Whether a file may open under a name that is not quite its own.
pub(crate) const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// On Windows a file that another program has open cannot be replaced. An antivirus or an indexer soon lets go.
pub(super) fn retry_while_held(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const PAUSES_MS: &[u64] = if cfg!(windows) { &[5, 15, 40, 100, 200, 400] } else { &[] };

    for pause in PAUSES_MS {
        if attempt().is_ok() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(*pause));
    }
    attempt()
}

/// A canonical path as people write it. Windows begins one with `\\?\`, which `std` puts back for a long one.
pub(super) fn as_people_write_it(path: PathBuf) -> PathBuf {
    let Some(rest) = path.to_str().and_then(|path| path.strip_prefix(r"\\?\")) else { return path };
    match rest.strip_prefix(r"UNC\") {
        Some(share) => format!(r"\\{share}").into(),
        None if rest.get(1..2) == Some(":") => rest.into(),
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use super::as_people_write_it;

    #[test]
    fn a_drive_and_a_share_lose_their_prefix_and_a_volume_keeps_it() {
        let paths = [r"\\?\C:\игра", r"\\?\UNC\server\art", r"\\?\Volume{1}\a", "/home"];
        let written = paths.map(|path| as_people_write_it(path.into()).into_os_string());
        assert_eq!(written, [r"C:\игра", r"\\server\art", paths[2], paths[3]]);
    }
}
