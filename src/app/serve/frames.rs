//! The frames that a game asks for, and what is known of the files that they go to.

use super::frame_file::{FrameFile, OpenFrameFiles};
use super::request::{FrameRequest, ThumbnailRequest};
use crate::app::files_in_use::FilesInUse;
use crate::compose::Look;
use crate::present::{Appearance, Capture, Drawing, Presenter, Thumbnails};
use crate::session::SessionSetup;
use crate::source::{Code, Problem, Problems, files};
use serde_json::{Value as Json, json};
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Of so many files it is remembered what they show.
const MOST_REMEMBERED_FILES: usize = 8;

#[derive(Default)]
pub(super) struct Frames {
    /// The files that no content uses. A game asks for frames many times a second, so each is looked at only once.
    safe_paths: HashSet<PathBuf>,
    open_files: OpenFrameFiles,
    /// What `frame` has written, the latest last.
    written: VecDeque<WrittenFrame>,
    /// The `draw` that has yet to be answered by its event.
    drawing: Option<BackgroundFrame>,
    /// What the last `draw` gave, whichever file that went to.
    last_drawn: Option<Appearance>,
    thumbnails: Option<Thumbnails>,
}

struct WrittenFrame {
    file: PathBuf,
    byte_count: u64,
    appearance: Appearance,
}

enum BackgroundFrame {
    /// It waits for the GPU or for its pictures.
    Asked(FrameRequest),
    Begun {
        size: [u32; 2],
        appearance: Option<Appearance>,
    },
}

/// Which files frames may go to.
impl Frames {
    pub fn is_known_safe(&self, path: &Path) -> bool {
        self.safe_paths.contains(path)
    }

    pub fn note_safe(&mut self, path: &Path) {
        self.safe_paths.insert(path.into());
    }

    /// These files have come into use, and these others are content that could not be loaded.
    pub fn note_files_in_use(&mut self, paths: impl IntoIterator<Item = PathBuf>, broken: &[PathBuf]) {
        if !self.safe_paths.is_empty() {
            let in_use = FilesInUse::new(paths, broken);
            self.safe_paths.retain(|path| in_use.protect_from(path).is_ok());
        }
    }

    pub fn forget_safe_paths(&mut self) {
        self.safe_paths.clear();
    }
}

impl Frames {
    /// Tells whether the picture is another than the one that was last written to the file.
    pub fn write(
        &mut self,
        request: &FrameRequest,
        presenter: &mut Presenter,
        capture: &mut Capture,
    ) -> Result<bool, Problem> {
        let FrameRequest { path, if_changed, keeps_open } = request;
        let before = self.take_written(path).filter(|before| byte_count_of(path) == Some(before.byte_count));
        let before = before.map(|before| before.appearance);
        let known = before.as_ref().filter(|_| *if_changed);

        let write = &mut |rgba: &[u8]| self.open_files.open(path, *keeps_open)?.write(rgba);
        let appearance = match presenter.capture(capture, known, write) {
            // The second try is on a new device.
            Err(_) if capture.has_lost_its_gpu() => presenter.capture(capture, known, write)?,
            outcome => outcome?,
        };

        let has_changed = before.as_ref() != Some(&appearance);
        if self.written.len() == MOST_REMEMBERED_FILES {
            self.written.pop_front();
        }
        let byte_count = byte_count_of(path).unwrap_or_default();
        self.written.push_back(WrittenFrame { file: files::identity_on_disk(path), byte_count, appearance });
        Ok(has_changed)
    }

    fn take_written(&mut self, path: &Path) -> Option<WrittenFrame> {
        let file = files::identity_on_disk(path);
        self.written.remove(self.written.iter().position(|written| written.file == file)?)
    }

    pub fn begin_drawing(&mut self, request: FrameRequest) -> Result<(), Problem> {
        if self.drawing.is_some() {
            return Err(
                Problem::error(Code::Protocol, "a frame is still being drawn").cure("wait for its `drawn` event")
            );
        }
        self.take_written(&request.path);
        self.drawing = Some(BackgroundFrame::Asked(request));
        Ok(())
    }

    /// Gives the fields of the `drawn` event, once it is due.
    pub fn go_on_drawing(&mut self, presenter: &mut Presenter, capture: &mut Capture) -> Option<Json> {
        let outcome = match self.drawing.as_mut()? {
            BackgroundFrame::Asked(FrameRequest { path, if_changed, keeps_open }) => {
                let known = self.last_drawn.as_ref().filter(|_| *if_changed);
                let kept = keeps_open.then(|| self.open_files.open(path, true));
                let path = path.clone();
                let write = move |rgba: &[u8]| kept.unwrap_or_else(|| FrameFile::open(&path))?.write(rgba);
                let size = presenter.size();

                match presenter.capture_in_background(capture, known, write) {
                    Ok(Drawing::NotYet) => return None,
                    Ok(Drawing::Begun(appearance)) => {
                        self.drawing = Some(BackgroundFrame::Begun { size, appearance });
                        return None;
                    }
                    Ok(Drawing::Unchanged) => Ok((size, false)),
                    Err(problem) => Err(problem),
                }
            }
            BackgroundFrame::Begun { size, appearance } => {
                let written = capture.take_background_outcome()?;
                self.last_drawn = appearance.take().filter(|_| written.is_ok());
                written.map(|()| (*size, true))
            }
        };

        self.drawing = None;
        Some(match outcome {
            Ok(([width, height], has_changed)) => json!({ "width": width, "height": height, "changed": has_changed }),
            Err(problem) => json!({ "changed": false, "error": problem.one_line() }),
        })
    }

    pub fn write_thumbnail(
        &mut self,
        request: &ThumbnailRequest,
        setup: SessionSetup,
        look: &Look,
    ) -> Result<(), Problems> {
        self.take_written(&request.path);
        let write = &mut |rgba: &[u8]| FrameFile::open(&request.path)?.write(rgba);
        self.thumbnails.get_or_insert_with(|| Thumbnails::new(look)).draw(setup, request.at, look, request.size, write)
    }

    pub fn refresh_file(&mut self, file: &Arc<Path>) {
        if let Some(thumbnails) = &mut self.thumbnails {
            thumbnails.refresh_file(file);
        }
    }

    pub fn trim(&mut self) {
        self.thumbnails = None;
    }
}

fn byte_count_of(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.len())
}
