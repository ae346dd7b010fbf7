//! Finding the text files that go with a file of content, such as its Lua.

use crate::format::load_options::LoadOptions;
use crate::source::{Asset, AssetKind, Finder, Place, SourceFile, files};
use std::sync::Arc;

/// Looks for a text file in the folder of `file`, and nowhere else.
pub(super) fn find_beside(file: &SourceFile, name: &str, place: Place, options: &LoadOptions) -> Asset {
    let folder = files::folder_of(&file.path);
    Finder::new(vec![folder.into()]).sharing(&options.listings).find(AssetKind::Text, name, place)
}

/// The Lua of a file that names none: the one that the user gave, or else one of the same name beside it.
pub(super) fn default_script(file: &Arc<SourceFile>, options: &LoadOptions) -> Option<Asset> {
    if let Some(path) = &options.script {
        let working_folder = Finder::new(vec![".".into()]).sharing(&options.listings);
        return Some(working_folder.find(AssetKind::Text, &path.to_string_lossy(), Place::whole(path)));
    }

    let lua_path = file.path.with_extension("lua");
    let lua_name = lua_path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let names = [lua_name, file.stem() + ".lua"];
    names.iter().map(|name| find_beside(file, name, file.place(0..0), options)).find(|script| script.file.is_some())
}
