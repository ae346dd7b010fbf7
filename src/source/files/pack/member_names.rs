//! The names of a zip's files, as the programs that make zips write them.

use crate::source::{code_page, names};

/// What macOS adds to the zips that it makes, and Windows to the folders that it has shown.
const SYSTEM_LITTER: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];

/// Each name as a path with `/` in it. Fails with what is wrong with a name that leads outside the zip.
pub(super) fn decoded(raw_names: &[Vec<u8>]) -> Result<Vec<String>, String> {
    // Windows writes a name in its own code page, if that has all of the name's letters.
    let in_code_page: Vec<_> = raw_names.iter().filter(|name| str::from_utf8(name).is_err()).cloned().collect();
    let code_page = code_page::guess(&in_code_page.join(&b' '));

    let decode = |raw: &Vec<u8>| match str::from_utf8(raw) {
        Ok(name) => tidied(name),
        Err(_) => tidied(&code_page.decode_without_bom_handling(raw).0),
    };
    raw_names.iter().map(decode).collect()
}

fn tidied(name: &str) -> Result<String, String> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.is_empty() || parts.contains(&"..") {
        return Err(format!("the path `{name}` in it leads outside it"));
    }
    Ok(names::composed(&parts.join("/")))
}

pub(in crate::source::files) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.') || SYSTEM_LITTER.contains(&name))
}
