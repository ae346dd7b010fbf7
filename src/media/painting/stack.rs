//! Taking a painting apart into planes that make it again, when they are laid over one another.

use super::compositor::Compositor;
use super::fault::Fault;
use super::file::Painting;
use super::layer::Unit;
use super::plane::{IN_GROUP, unmerged};
use super::section::OpenFile;
use crate::model::Blend;
use crate::source::Problem;
use std::path::Path;

/// One of the planes of a painting.
pub(crate) struct StackedPlane {
    /// What follows the `#` of its path.
    pub address: String,
    pub blend: Blend,
    /// How many of the visible top-level layers lie behind it.
    pub depth: usize,
    /// The addresses of the layers that are clipped to it, and so are part of its picture.
    pub clipped: Vec<String>,
    /// The warnings for the groups that were taken apart, and of which this is the lowest plane.
    pub warnings: Vec<Problem>,
}

/// From the bottom up. Each visible top-level layer is a plane, unless it is a group that one picture cannot stand for.
pub(crate) fn planes_of(path: &Path) -> Result<Vec<StackedPlane>, Problem> {
    let painting = Painting::of(path)?;
    take_apart(path, &painting).map_err(|fault| fault.into_problem(path))
}

fn take_apart(path: &Path, painting: &Painting) -> Result<Vec<StackedPlane>, Fault> {
    let file = OpenFile::open(path)?;
    let mut stack = Stack { path, compositor: Compositor { painting, file: &file }, planes: Vec::new() };
    for (depth, unit) in Unit::shown_among(&painting.layers).enumerate() {
        stack.add(unit, depth, false)?;
    }
    Ok(stack.planes)
}

struct Stack<'a> {
    path: &'a Path,
    compositor: Compositor<'a>,
    planes: Vec<StackedPlane>,
}

impl Stack<'_> {
    fn add(&mut self, unit: Unit, depth: usize, is_in_faded_group: bool) -> Result<(), Fault> {
        let layer = unit.base;
        if !self.compositor.blends_with_backdrop(unit)? {
            self.planes.push(StackedPlane {
                address: format!("{}{}", layer.address, if is_in_faded_group { IN_GROUP } else { "" }),
                blend: layer.look.blend,
                depth,
                clipped: unit.shown_clipped().map(|clipped| clipped.address.clone()).collect(),
                warnings: Vec::new(),
            });
            return Ok(());
        }

        let lowest = self.planes.len();
        for inner in Unit::shown_among(&layer.layers) {
            self.add(inner, depth, is_in_faded_group || layer.is_faded())?;
        }
        if let Some(plane) = self.planes.get_mut(lowest) {
            plane.warnings.extend(unmerged(self.path, layer));
        }
        Ok(())
    }
}
