//! Tiny fonts of the kinds that Debian lacks. Each has 1,000 units to the em, and an `A` that is a square.

use std::collections::BTreeMap;

/// A font, as its tables by their tags.
pub struct FontTables(BTreeMap<&'static str, Vec<u8>>);

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_be_bytes()).collect()
}

impl FontTables {
    /// The square is 800 units a side.
    pub fn square() -> Self {
        let head = [1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 800, 800, 0, 8, 2, 0, 0];
        let glyph = [1, 0, 0, 800, 800, 3, 0, 0x0101, 0x0101, 0, 0, 800, 0, 0, 800, 0, -800];
        Self(BTreeMap::from([
            ("cmap", words(&[0, 1, 0, 3, 0, 12, 6, 12, 0, 'A' as i32, 1, 1])),
            ("glyf", words(&glyph)),
            ("head", words(&head)),
            ("hhea", words(&[1, 0, 800, -200, 0, 1000, 0, 0, 800, 1, 0, 0, 0, 0, 0, 0, 0, 2])),
            ("hmtx", words(&[1000, 0, 1000, 0])),
            ("loca", words(&[0, 0, glyph.len() as i32])),
            ("maxp", words(&[0, 0x5000, 2])),
        ]))
    }

    pub fn cff2_square() -> Self {
        // The header, and a dictionary that has the glyphs at byte 14 and the subfonts at byte 35.
        let top = [2, 0, 5, 0, 5, 139 + 14, 17, 139 + 35, 12, 36, 0, 0, 0, 0];
        let glyphs = [0, 0, 0, 2, 1, 1, 1, 14, 139, 139, 21, 28, 3, 32, 28, 3, 32, 28, 0xfc, 0xe0, 6];
        let subfonts = [0, 0, 0, 1, 1, 1, 4, 139, 139 + 45, 18];
        Self::square().without("glyf").without("loca").with("CFF2", [&top[..], &glyphs, &subfonts].concat())
    }

    /// The square is a red layer, by version 0 of `COLR`.
    pub fn layered() -> Self {
        let red_and_blue = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
        Self::square().with("CPAL", red_and_blue).with("COLR", words(&[0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 1, 0]))
    }

    /// The square goes from red at its left to blue at its right, by version 1 of `COLR`.
    pub fn gradient() -> Self {
        let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
        let glyphs = words(&[0, 1, 1, 0, 10]);
        let in_square = vec![10, 0, 0, 6, 0, 1];
        let gradient = [vec![4, 0, 0, 16], words(&[200, 0, 600, 0, 200, 100])].concat();
        let stops = [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat();
        Self::layered().with("COLR", [header, glyphs, in_square, gradient, stops].concat())
    }

    pub fn with(mut self, tag: &'static str, table: Vec<u8>) -> Self {
        self.0.insert(tag, table);
        self
    }

    pub fn without(mut self, tag: &str) -> Self {
        self.0.remove(tag);
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut directory = words(&[1, 0, self.0.len() as i32, 0, 0, 0]);
        let mut offset = directory.len() + 16 * self.0.len();
        for (tag, table) in &self.0 {
            directory.extend(tag.bytes().chain(words(&[0, 0, 0, offset as i32, 0, table.len() as i32])));
            offset += table.len();
        }
        directory.into_iter().chain(self.0.values().flatten().copied()).collect()
    }
}
