//! Compiling C++ against the header.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const STRICT: [&str; 6] = ["-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fno-exceptions"];

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn compiler(name: &str) -> Command {
    let mut command = Command::new(name);
    command.args(STRICT).arg("-I").arg(repository("host"));
    command
}

#[track_caller]
pub fn build(command: &mut Command) {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
}

/// `puppet.cpp`, built once for all the tests.
pub static PUPPET: LazyLock<PathBuf> = LazyLock::new(|| {
    // Under another name at first, since another run of the tests may be using the last one.
    let (fresh, puppet) = (scratch(&format!("puppet-{}", std::process::id())), scratch("puppet"));
    let checks = ["-fsanitize=undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];
    build(compiler("g++").args(checks).arg(repository("tests/host/puppet.cpp")).args(["-lX11", "-o"]).arg(&fresh));
    std::fs::rename(fresh, &puppet).unwrap();
    puppet
});
