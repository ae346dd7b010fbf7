//! One layer at one moment, as items of the draw list.

use super::moment::{LayerMoment, ParentOnScreen};
use super::particles::Field;
use super::pictures::ShownPicture;
use super::text::{SetText, mixed_items};
use crate::compose::{Canvas, Item, LayerItem, Mixing, Pattern, Source, Stencil, SubjectPlace};
use crate::model::{
    Axes, Blend, Content, Fade, Framing, LayerPicture, LayerText, Parent, Particles, Rect, Size, Transform, UvRect,
};

/// An edge that is nearer than this to a pixel's border counts as on it.
const PIXEL_ROUNDING: f64 = 1e-6;

/// Draws those of a parent's layers that are active.
pub(super) fn draw_all(canvas: &mut Canvas, parent: &ParentOnScreen) {
    let Parent { layers, length, size, .. } = parent.surroundings.parent;
    if let Some(path) = &parent.path {
        let of_group = Transform::scaling(size).then(parent.to_screen);
        let view = parent.surroundings.covered_area.map_or(of_group, Transform::onto);
        canvas.frame.places.push(SubjectPlace::of_camera(
            path,
            view,
            parent.camera.transform(1.0).then(parent.to_screen),
        ));
    }

    for (index, layer) in layers.iter().enumerate().filter(|(_, layer)| layer.is_active(parent.time, length)) {
        let path = parent.path.as_ref().map(|path| [&path[..], &[index]].concat());
        draw(canvas, &LayerMoment { layer, parent, age: parent.time - layer.start, path });
    }
}

fn draw(canvas: &mut Canvas, moment: &LayerMoment) {
    let LayerMoment { layer, parent, .. } = *moment;
    let as_large_as_parent = layer.size(parent.surroundings.parent.size);
    let items = match &layer.content {
        Content::Picture(picture) => moment.picture(canvas, picture),
        Content::Colour(colour) => moment.single(canvas, Source::Colour(*colour), as_large_as_parent, Axes::NEITHER),
        Content::Group(_) => moment.group(canvas, as_large_as_parent),
        Content::Text(text) => moment.text(canvas, text),
        Content::Particles(particles) => moment.particles(canvas, particles, as_large_as_parent),
    };

    let place = moment.path.as_ref().and_then(|path| moment.place(canvas, path, &items));
    canvas.frame.places.extend(place);

    if layer.opacity(moment.age) > 0.0 {
        canvas.frame.list.items.extend(items);
    } else {
        canvas.frame.entering.extend(Item::pictures_in(&items).into_iter().cloned());
    }
}

impl LayerMoment<'_> {
    fn picture(&self, canvas: &mut Canvas, picture: &LayerPicture) -> Vec<Item> {
        let surroundings = &self.parent.surroundings;
        let Some(ShownPicture { key, size, reel }) = surroundings.picture(canvas, self.layer, picture, self.age) else {
            return Vec::new();
        };
        canvas.frame.reels.extend(reel);

        let source = |part| Source::Picture { key, part, is_smooth: picture.is_smooth };
        match &self.layer.framing {
            Framing::Placed(_) => self.single(canvas, source(UvRect::WHOLE), size, picture.tile),
            Framing::Cover(cover) => {
                let covered = surroundings.covered_size();
                self.single(canvas, source(cover.pose(self.age).visible_part(size, covered)), covered, Axes::NEITHER)
            }
        }
    }

    /// A layer that one item draws.
    fn single(&self, canvas: &Canvas, source: Source, size: Size, endless: Axes) -> Vec<Item> {
        // A mask ends where the rectangle does.
        let endless = if self.layer.mask().is_some() { Axes::NEITHER } else { endless };
        let transform = self.rectangle(size);
        self.mixed(canvas, size, |mixing| {
            vec![Item::from(LayerItem { source, transform, endless, clip: self.parent.clip, mixing })]
        })
    }

    fn group(&self, canvas: &mut Canvas, size: Size) -> Vec<Item> {
        let Some(inside) = self.parent.surroundings.inside(self.layer) else { return Vec::new() };
        let Some(clip) = self.inner_clip(size) else { return self.prepare_instead(canvas) };
        let group =
            ParentOnScreen::new(inside, self.age, self.to_screen(size), clip, self.parent.inputs, self.path.clone());

        let items = canvas.gather(|canvas| draw_all(canvas, &group));

        // Drawing straight to the screen saves a pass through a texture, where it gives the same picture.
        let is_self_contained = items.iter().all(|item| item.blend() == Blend::Normal);
        if is_self_contained && self.can_go_straight(canvas, size) {
            return items;
        }
        self.together(canvas, items, size)
    }

    fn text(&self, canvas: &mut Canvas, text: &LayerText) -> Vec<Item> {
        let text = SetText::new(canvas, self.layer, text, self.parent.inputs.variables);
        let glyphs = text.glyphs(canvas, self.to_screen(text.size), self.parent.clip);

        // An outline must not show through its letter as the two fade, and a mask ends at the layer's rectangle.
        let would_show_through = text.overlaps_itself() && self.mixings(canvas, text.size) != [Mixing::PLAIN];
        if would_show_through || self.layer.mask().is_some() {
            return self.single(canvas, Source::Group(mixed_items(glyphs, &Mixing::PLAIN)), text.size, Axes::BOTH);
        }
        self.mixed(canvas, text.size, |mixing| mixed_items(glyphs, &mixing))
    }

    fn particles(&self, canvas: &mut Canvas, particles: &Particles, size: Size) -> Vec<Item> {
        let Some(clip) = self.inner_clip(size) else { return self.prepare_instead(canvas) };
        let picture = self.parent.surroundings.particle_picture(canvas, self.layer, particles);
        let to_screen = self.to_screen(size);
        let field = Field { particles, picture, size, to_screen, clip, time: self.age, seed: self.parent.inputs.seed };

        // Whether they are mixed together must not depend on where the layer lies, or they would flicker as it moves.
        if self.layer.is_cut() && !self.can_go_straight(canvas, size) {
            return self.together(canvas, field.items(&Mixing::PLAIN), size);
        }
        // Particles seldom overlap, so each is mixed by itself.
        self.mixed(canvas, size, |mixing| field.items(&mixing))
    }

    /// For a panel that is off the screen, which may slide in at any moment.
    fn prepare_instead(&self, canvas: &mut Canvas) -> Vec<Item> {
        super::look_ahead::prepare_active(canvas, self.layer, &self.parent.surroundings, self.parent.time);
        Vec::new()
    }

    /// The pixels that what is inside the layer can show in, if there are any.
    fn inner_clip(&self, size: Size) -> Option<Rect> {
        if !self.layer.is_cut() {
            return Some(self.parent.clip);
        }
        self.rectangle(size).bounds(Rect::UNIT).grown(-PIXEL_ROUNDING).snapped_outwards().overlap(self.parent.clip)
    }

    /// Whether the layer does nothing to what is inside it but clip it to whole pixels.
    fn can_go_straight(&self, canvas: &Canvas, size: Size) -> bool {
        !self.needs_smooth_cut(size) && self.mixings(canvas, size) == [Mixing::PLAIN]
    }

    /// Whether the layer is cut along anything but the borders of pixels, which `inner_clip` sees to.
    fn needs_smooth_cut(&self, size: Size) -> bool {
        let rectangle = self.rectangle(size);
        let bounds = rectangle.bounds(Rect::UNIT);
        let is_on_borders = bounds.grown(PIXEL_ROUNDING).encloses(bounds.grown(-PIXEL_ROUNDING).snapped_outwards());
        self.layer.is_cut() && !(rectangle.is_upright() && is_on_borders)
    }

    /// Items that are drawn together first, and then cut and mixed as one picture.
    fn together(&self, canvas: &Canvas, items: Vec<Item>, size: Size) -> Vec<Item> {
        self.single(canvas, Source::Group(items), size, if self.layer.is_cut() { Axes::NEITHER } else { Axes::BOTH })
    }

    /// What `draw` makes with the layer's first mixing, inside a group for each of the others.
    fn mixed(&self, canvas: &Canvas, size: Size, draw: impl FnOnce(Mixing) -> Vec<Item>) -> Vec<Item> {
        let mut mixings = self.mixings(canvas, size).into_iter();
        let innermost = mixings.next().map(draw).unwrap_or_default();
        mixings.fold(innermost, |items, mixing| vec![Item::from(LayerItem::group(items, self.parent.clip, mixing))])
    }

    /// The mixings that the layer goes through, the innermost first. An item takes one stencil, so a layer that has
    /// several at once needs several.
    fn mixings(&self, canvas: &Canvas, size: Size) -> Vec<Mixing> {
        let Self { layer, age, .. } = *self;
        let mask = self.parent.surroundings.mask(canvas, layer, size).map(|key| Stencil {
            pattern: Pattern::AlphaOf(key),
            transform: self.rectangle(size),
            gain: 1.0,
            offset: 0.0,
        });
        let entered = Some(layer.entered(age)).filter(|share| *share < 1.0);
        let left = Some(1.0 - layer.remaining(age)).filter(|share| *share > 0.0);
        let entering = entered.and_then(|progress| self.wipe(canvas, &layer.fade_in, progress));
        let leaving = left.and_then(|progress| self.wipe(canvas, &layer.fade_out, progress));
        let mut stencils = [mask, entering, leaving.map(Stencil::inverted)].into_iter().flatten();

        let tint = layer.tint.at(age).faded(layer.opacity(age));
        let innermost =
            Mixing { saturation: layer.saturation.at(age), tint, stencil: stencils.next(), ..Mixing::PLAIN };
        let mut mixings = vec![innermost];
        mixings.extend(stencils.map(|stencil| Mixing { stencil: Some(stencil), ..Mixing::PLAIN }));
        if let Some(outermost) = mixings.last_mut() {
            outermost.blend = layer.blend;
        }
        mixings
    }

    fn wipe(&self, canvas: &Canvas, fade: &Fade, progress: f64) -> Option<Stencil> {
        let wipe = fade.wipe.as_ref()?;
        self.parent.surroundings.wiped_area().stencil(canvas, wipe, progress, self.parent.to_screen)
    }
}
