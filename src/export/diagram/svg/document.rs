//! The SVG file as a whole: its title, legend and named rows, around the links and cards.

use super::cards::WrappedCard;
use super::elements::{self, BACKGROUND_COLOUR};
use super::links;
use super::portraits::EmbeddedPortraits;
use super::wrapping::{LINE_HEIGHT, WrappedText};
use crate::export::diagram::content::{Diagram, LegendItem};
use crate::export::diagram::layout::{Band, DiagramLayout};
use crate::model::{Point, Size, xy};

const MARGIN: f64 = 30.0;
const LEFT_MARGIN_WITH_ROW_NAMES: f64 = 110.0;
const TOP_MARGIN: f64 = 70.0;
const TOP_MARGIN_WITH_LEGEND: f64 = 100.0;

const TITLE_TOP: f64 = 24.0;
const TITLE_LETTER_WIDTH: f64 = 12.0;

/// The height at which the legend's sample lines run.
const LEGEND_Y: f64 = 66.0;
const LEGEND_ITEM_WIDTH: f64 = 190.0;
const LEGEND_LINE_LENGTH: f64 = 40.0;
/// The way from the start of a sample line to its text.
const LEGEND_TEXT_OFFSET: Point = xy(48.0, -9.0);

/// How far the stripe behind a named row reaches above and below its cards.
const STRIPE_PADDING: f64 = 10.0;
const ROW_NAME_LEFT: f64 = 16.0;

impl Diagram {
    pub fn to_svg(&self) -> String {
        let cards: Vec<_> = self.cards.iter().map(WrappedCard::new).collect();
        let labels: Vec<_> = self.links.iter().map(links::wrap_label).collect();
        let layout = lay_out(self, &cards, &labels);
        let origin = layout_origin(self);
        let size = document_size(self, origin, layout.size);

        let mut svg = opening(size);
        svg += &elements::text(&self.title, xy(MARGIN, TITLE_TOP), r#"font-size="20" font-weight="bold""#);
        for (index, item) in self.legend.iter().enumerate() {
            svg += &legend_item(index, item);
        }

        let mut portraits = EmbeddedPortraits::default();
        svg += &format!("<g transform=\"translate({} {})\">\n", origin.x, origin.y);
        for (name, band) in self.row_names.iter().zip(layout.card_bands()) {
            svg += &named_row(name, *band, origin, size.x);
        }
        svg += &links::arrows(&self.links, &layout);
        svg += &links::labels(&labels, &layout);
        for (card, place) in cards.iter().zip(&layout.cards) {
            svg += &card.draw(*place, &mut portraits);
        }
        svg += "</g>\n";

        svg += &portraits.into_definitions();
        svg + "</svg>\n"
    }
}

fn lay_out(diagram: &Diagram, cards: &[WrappedCard], labels: &[WrappedText]) -> DiagramLayout {
    let cards: Vec<_> = cards.iter().map(WrappedCard::to_place).collect();
    let label_sizes: Vec<_> = labels.iter().map(WrappedText::size).collect();
    DiagramLayout::new(&cards, &diagram.links, &label_sizes)
}

/// Where in the document the layout has its top left corner.
fn layout_origin(diagram: &Diagram) -> Point {
    let left = if diagram.row_names.is_empty() { MARGIN } else { LEFT_MARGIN_WITH_ROW_NAMES };
    let top = if diagram.legend.is_empty() { TOP_MARGIN } else { TOP_MARGIN_WITH_LEGEND };
    xy(left, top)
}

fn document_size(diagram: &Diagram, origin: Point, layout_size: Size) -> Size {
    let for_layout = layout_size + origin + MARGIN;
    let title_width = 2.0 * MARGIN + TITLE_LETTER_WIDTH * diagram.title.chars().count() as f64;
    let legend_width = LEGEND_LINE_LENGTH + LEGEND_ITEM_WIDTH * diagram.legend.len() as f64;

    let width = for_layout.x.max(title_width).max(legend_width);
    xy(width.ceil(), for_layout.y.ceil())
}

/// The opening tag, with the style that text has by default, and the background.
fn opening(size: Size) -> String {
    let Size { x: width, y: height } = size;
    let dimensions = format!(r#"width="{width}" height="{height}""#);
    let text_style = r##"font-family="'Noto Sans', 'Segoe UI', sans-serif" font-size="12.5" fill="#1e293b""##;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {dimensions} viewBox=\"0 0 {width} {height}\" {text_style}>\n\
         <rect {dimensions} fill=\"{BACKGROUND_COLOUR}\"/>\n"
    )
}

fn legend_item(index: usize, item: &LegendItem) -> String {
    let start = xy(MARGIN + LEGEND_ITEM_WIDTH * index as f64, LEGEND_Y);
    let sample = elements::link_line(&format!("M{} {}h{LEGEND_LINE_LENGTH}", start.x, start.y), item.style);
    sample + &elements::text(item.meaning, start + LEGEND_TEXT_OFFSET, "")
}

/// A stripe across the whole document behind a row of cards, with the row's name in the left margin.
fn named_row(name: &str, band: Band, origin: Point, document_width: f64) -> String {
    let left = -origin.x;
    let top = band.top - STRIPE_PADDING;
    let height = band.bottom - band.top + 2.0 * STRIPE_PADDING;
    let stripe =
        format!("<rect x=\"{left}\" y=\"{top}\" width=\"{document_width}\" height=\"{height}\" fill=\"#e9eef5\"/>\n");

    let name_at = xy(left + ROW_NAME_LEFT, (band.top + band.bottom - LINE_HEIGHT) / 2.0);
    stripe + &elements::text(name, name_at, r##"font-weight="bold" fill="#64748b""##)
}
