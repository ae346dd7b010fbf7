//! The picture that a path into a painting means: all of it, or one layer or group.

use super::compositor::Compositor;
use super::fault::Fault;
use super::file::{MergedPicture, Painting};
use super::layer::{Layer, Unit};
use super::section::OpenFile;
use super::tree::{self, FoundLayer};
use crate::media::raster::Raster;
use crate::source::{Code, Place, Problem, files, names};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// After a layer's address, this has the opacity and masks of the groups around it apply too.
pub(super) const IN_GROUP: &str = "#in-group";

pub(in crate::media) struct Plane {
    path: PathBuf,
    painting: Arc<Painting>,
    /// There is none for the whole painting.
    address: Option<String>,
}

/// What a plane is drawn from.
enum Source<'a> {
    Merged(&'a MergedPicture),
    AllLayers,
    /// It has only the groups that are to apply.
    Layer(FoundLayer<'a>),
}

impl Plane {
    pub fn open(path: &Path, address: Option<&str>) -> Result<Self, Problem> {
        let plane = Self { path: path.into(), painting: Painting::of(path)?, address: address.map(names::composed) };
        plane.source()?;
        Ok(plane)
    }

    /// The size of the painting.
    pub fn size(&self) -> [u32; 2] {
        self.painting.size
    }

    fn source(&self) -> Result<Source<'_>, Problem> {
        let layers = &self.painting.layers;
        let Some(address) = &self.address else { return Ok(self.source_of_whole()) };

        let by_itself = tree::find(layers, address).map(|found| FoundLayer { groups: Vec::new(), ..found });
        let found = by_itself.or_else(|| tree::find(layers, address.strip_suffix(IN_GROUP)?));
        found.map(Source::Layer).ok_or_else(|| {
            let message = format!("`{}` has no layer `{address}`", self.path.display());
            Problem::error(Code::UnknownId, message).at(Place::whole(&self.path)).cure(tree::suggest(layers, address))
        })
    }

    /// The merged picture has all that cannot be drawn here. But programs disagree on how it stores transparency, so
    /// the layers are the surer source of that.
    fn source_of_whole(&self) -> Source<'_> {
        let Some(merged) = &self.painting.merged else { return Source::AllLayers };
        let can_be_drawn = self.layers_of(&Source::AllLayers).iter().all(|layer| layer.unhonoured.is_none());
        if merged.has_further_channel && can_be_drawn && !self.painting.layers.is_empty() {
            Source::AllLayers
        } else {
            Source::Merged(merged)
        }
    }

    /// The layers whose paint shows.
    fn layers_of<'a>(&'a self, source: &Source<'a>) -> Vec<&'a Layer> {
        let mut layers = Vec::new();
        match source {
            Source::Merged(_) => {}
            Source::AllLayers => Unit::shown_among(&self.painting.layers).for_each(|it| it.gather_shown(&mut layers)),
            Source::Layer(found) => found.unit.gather_shown(&mut layers),
        }
        layers
    }

    /// What will not look as it does in the paint program.
    pub fn warnings(&self) -> Result<Vec<Problem>, Problem> {
        let source = self.source()?;
        let mut layers = self.layers_of(&source);
        if let Source::Layer(found) = &source {
            layers.extend(&found.groups);
        }

        let unmerged = layers.into_iter().filter_map(|layer| unmerged(&self.path, layer));
        Ok(unmerged.chain(self.painting.profile.warning(&self.path)).collect())
    }

    /// A number that a save changes only if it touches what this plane is drawn from.
    pub fn digest(&self) -> Result<u64, Problem> {
        let source = self.source()?;
        let mut layers = self.layers_of(&source);
        let mut channels = Vec::new();
        let mut hasher = DefaultHasher::new();
        (self.painting.size, self.painting.format, self.painting.profile_checksum).hash(&mut hasher);

        match &source {
            Source::Merged(merged) => {
                merged.has_alpha.hash(&mut hasher);
                channels.push(&merged.channels);
            }
            Source::AllLayers => {}
            Source::Layer(found) => {
                if let Some(base) = found.base {
                    base.gather_shown(&mut layers);
                }
                layers.extend(&found.groups);
            }
        }
        for layer in layers {
            (&layer.address, layer.look).hash(&mut hasher);
            layer.masks.iter().for_each(|mask| mask.settings.hash(&mut hasher));
            channels.extend(layer.channels());
        }

        self.with_compositor(|Compositor { file, .. }| {
            for channel in channels {
                (channel.area, channel.checksum(file)?).hash(&mut hasher);
            }
            Ok(hasher.finish())
        })
    }

    /// The painted part, in sRGB.
    pub fn draw(&self) -> Result<Raster, Problem> {
        let source = self.source()?;
        let Painting { layers, profile, .. } = &*self.painting;
        let drawn = self.with_compositor(|compositor| match source {
            Source::Merged(merged) => compositor.merged(merged),
            Source::AllLayers => compositor.together(layers, compositor.painted_among(layers)?),
            Source::Layer(FoundLayer { unit, base, groups }) => {
                let mut raster = compositor.alone(unit, self.painting.canvas())?;
                if let Some(base) = base {
                    compositor.clip(&mut raster, base)?;
                }
                for group in groups {
                    compositor.fade(&mut raster, group)?;
                }
                Ok(raster)
            }
        })?;

        let mut raster = drawn.trimmed();
        profile.convert_pixels(raster.pixels.as_flattened_mut(), 4);
        Ok(raster)
    }

    /// Opens the file for some work. That fails if the file is saved meanwhile, since any bytes pass for pixels.
    fn with_compositor<T>(&self, work: impl FnOnce(Compositor) -> Result<T, Fault>) -> Result<T, Problem> {
        let file = OpenFile::open(&self.path).map_err(|error| Fault::from(error).into_problem(&self.path))?;
        let outcome = work(Compositor { painting: &self.painting, file: &file });
        let is_unchanged = files::stamp(&self.path) == self.painting.stamp;

        let outcome = if is_unchanged { outcome } else { Err(Fault::damaged("it was saved while it was being read")) };
        outcome.map_err(|fault| fault.into_problem(&self.path))
    }
}

/// The warning for a layer that has something which cannot be drawn.
pub(super) fn unmerged(path: &Path, layer: &Layer) -> Option<Problem> {
    let message =
        format!("the layer `{}` of `{}` {}, which is not shown", layer.address, path.display(), layer.unhonoured?);
    let cure = "merge it with the layers that it acts on, or rasterise it, in the paint program";
    Some(Problem::warning(Code::Unmerged, message).at(Place::whole(path)).cure(cure))
}
