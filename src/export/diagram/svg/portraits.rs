//! Small copies of the actors' portraits, which the SVG file holds so that it needs no other.

use crate::model::Point;
use crate::source::{Asset, Sorting};
use crate::{export, media};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::imageops;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The side of the square in which a portrait is shown.
pub(super) const PORTRAIT_SIDE: f64 = 44.0;
/// The side of the picture that fills that square, at two pixels to the unit.
const THUMBNAIL_PIXELS: u32 = 88;

/// The portraits that have been drawn. Each is in the file once, however many cards show it.
#[derive(Default)]
pub(super) struct EmbeddedPortraits {
    /// A file that cannot be read is remembered too, with no portrait.
    by_file: HashMap<Arc<Path>, Option<EmbeddedPortrait>>,
}

struct EmbeddedPortrait {
    /// The number in the `id` of the portrait's element.
    number: usize,
    png: Vec<u8>,
}

impl EmbeddedPortraits {
    /// The element that shows a portrait with its top left corner at `corner`, if its file can be read.
    pub fn draw(&mut self, art: &Asset, corner: Point) -> Option<String> {
        let file = art.file.as_ref()?;
        let next_number = self.by_file.len();
        let embed = || thumbnail_png(file).map(|png| EmbeddedPortrait { number: next_number, png });
        let portrait = self.by_file.entry(file.clone()).or_insert_with(embed).as_ref()?;

        Some(format!("<use href=\"#face{}\" x=\"{:.1}\" y=\"{:.1}\"/>\n", portrait.number, corner.x, corner.y))
    }

    /// The `<defs>` element, with the pictures that the drawn portraits refer to.
    pub fn into_definitions(self) -> String {
        let mut portraits: Vec<_> = self.by_file.into_values().flatten().collect();
        portraits.order_by_key(|portrait| portrait.number);

        let dimensions = format!(r#"width="{PORTRAIT_SIDE}" height="{PORTRAIT_SIDE}""#);
        let mut svg = String::from("<defs>\n");
        for EmbeddedPortrait { number, png } in portraits {
            let data = BASE64_STANDARD.encode(png);
            svg += &format!("<image id=\"face{number}\" {dimensions} href=\"data:image/png;base64,{data}\"/>\n");
        }
        svg + "</defs>\n"
    }
}

/// A small square from the top of a portrait, since that is where the face is.
fn thumbnail_png(file: &Path) -> Option<Vec<u8>> {
    let picture = media::decode_picture(file).ok()?.into_rgba8();
    let side = picture.width().min(picture.height());
    let left = (picture.width() - side) / 2;
    let square = imageops::crop_imm(&picture, left, 0, side, side).to_image();

    let thumbnail = imageops::thumbnail(&square, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
    export::png(&thumbnail, [THUMBNAIL_PIXELS; 2]).ok()
}
