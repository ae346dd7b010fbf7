//! The calls that never returned in this process. Each still has a thread spinning, so none is made again.

use crate::source::{Report, SourceFile};
use std::sync::{Arc, Mutex, PoisonError};

/// What a script is asked to run.
#[derive(Clone, PartialEq)]
pub(super) enum Callee {
    TopLevel,
    /// The modules that a saved state has it require again.
    Restoring,
    Function(String),
}

struct HungCall {
    callee: Callee,
    /// The script and its modules, as they were then.
    files: Vec<Arc<SourceFile>>,
}

static HUNG_CALLS: Mutex<Vec<HungCall>> = Mutex::new(Vec::new());

/// `files` are the script and then what it had required.
pub(super) fn add(callee: Callee, files: Vec<Arc<SourceFile>>) {
    HUNG_CALLS.lock().unwrap_or_else(PoisonError::into_inner).push(HungCall { callee, files });
}

/// A call whose script or modules have been edited since is another call: the edit may have mended it.
pub(super) fn contains(callee: &Callee, script: &SourceFile) -> bool {
    let calls = HUNG_CALLS.lock().unwrap_or_else(PoisonError::into_inner);
    calls.iter().filter(|call| call.callee == *callee).any(|call| call.is_of(script))
}

impl HungCall {
    fn is_of(&self, script: &SourceFile) -> bool {
        let Some((hung_script, modules)) = self.files.split_first() else { return false };
        hung_script.text == script.text && modules.iter().all(|module| is_unchanged(module))
    }
}

fn is_unchanged(file: &SourceFile) -> bool {
    SourceFile::read(&file.path, &Report::default()).is_ok_and(|now| now.text == file.text)
}
