//! Zips as other programs write them.

use flate2::Compression;
use flate2::bufread::DeflateEncoder;
use std::io::Read;

/// Each name goes in as it is, byte for byte, and each file is deflated.
pub fn zip(files: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let short = |number: usize| (number as u16).to_le_bytes().to_vec();
    let long = |number: usize| (number as u32).to_le_bytes().to_vec();

    let mut bytes = Vec::new();
    let mut directory = Vec::new();
    for (name, content) in files {
        let name = name.as_ref();
        let content = content.as_ref();
        let mut deflated = Vec::new();
        DeflateEncoder::new(content, Compression::fast()).read_to_end(&mut deflated).unwrap();

        let version_flags_method_and_time = [short(20), short(0), short(8), long(0)].concat();
        let sizes = [long(crc32fast::hash(content) as usize), long(deflated.len()), long(content.len())].concat();
        let header = [version_flags_method_and_time, sizes, short(name.len()), short(0)].concat();
        directory.extend([&b"PK\x01\x02\x14\0"[..], &header, &[0; 10], &long(bytes.len()), name].concat());
        bytes.extend([&b"PK\x03\x04"[..], &header, name, &deflated].concat());
    }

    let end = [long(0), short(files.len()), short(files.len()), long(directory.len()), long(bytes.len()), short(0)];
    [bytes, directory, b"PK\x05\x06".to_vec(), end.concat()].concat()
}
