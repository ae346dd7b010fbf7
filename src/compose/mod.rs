//! From a `View` to a `DrawList`: where everything goes on a screen of a given size.

pub(crate) mod backlog;
mod bubbles;
mod canvas;
mod composer;
mod draw_list;
mod effects;
mod layers;
mod menu;
mod metrics;
mod skip_ring;
mod stage;
mod stand_ins;
pub(crate) mod studio;
mod subtitles;
mod tableau;

pub(crate) use canvas::Canvas;
pub(crate) use composer::{Composer, Frame, Look, SelectedLayer, Ui};
pub(crate) use draw_list::{DrawList, Item, PictureItem, Shape};
pub(crate) use subtitles::pages;
