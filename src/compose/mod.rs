//! From a `View` to a `DrawList`: where everything goes on a screen of a given size. Nothing here opens a file.

mod backlog;
mod bubble_layout;
mod bubble_spots;
mod bubble_tail;
mod bubbles;
mod canvas;
mod draw_list;
pub(crate) mod editor;
mod effects;
mod frame;
mod layers;
mod look;
mod menu;
mod metrics;
mod mixing;
mod portraits;
mod scenery;
mod skip_ring;
mod stage;
mod stage_projection;
mod stand_ins;
mod subtitles;
mod title_card;
mod ui;
mod view;
mod wipe;
mod words;

pub(crate) use canvas::Canvas;
pub(crate) use draw_list::{DrawList, Item, LayerItem, PictureItem, Shape, Source, Successor};
pub(crate) use frame::{Frame, Interaction, PlayingReel};
pub(crate) use look::Look;
pub(crate) use mixing::{Mixing, Pattern, Stencil};
pub(crate) use subtitles::page_count;
pub(crate) use ui::{SelectedLayer, Ui};
pub(crate) use view::{draw_view, draw_world};
