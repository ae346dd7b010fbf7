//! CMYK profiles: a table of the colours that inks make on paper.

use super::curve::Curve;
use super::srgb;
use moxcms::{
    Chromaticity, ColorProfile, DataColorSpace, Hypercube, Lab, LutDataType, LutMultidimensionalType, LutStore,
    LutType, LutWarehouse, ToneReprCurve, Vector3f,
};

const INKS: usize = 4;
/// `moxcms` gives XYZ as profiles store it, divided by this.
const XYZ_RANGE: f32 = 65535.0 / 32768.0;
/// A table of sixteen bits in the older form has its greatest lightness just below its greatest number.
const OLD_LAB_RANGE: f32 = 65535.0 / 65280.0;

pub(in crate::media) struct Inks {
    /// For each ink, where each amount of it lies in the grid.
    ink_curves: Vec<Vec<f32>>,
    grid: Vec<f32>,
    grid_side: usize,
    /// From the grid's values to Lab, as shares of `lab_range`.
    lab_curves: Vec<Curve>,
    lab_range: f32,
}

impl Inks {
    /// There are none for a profile whose table is missing or unusual.
    pub(super) fn of(profile: &ColorProfile) -> Option<Self> {
        let table = profile.lut_a_to_b_perceptual.as_ref().or(profile.lut_a_to_b_colorimetric.as_ref())?;
        let inks = match table {
            LutWarehouse::Lut(table) => Self::of_old_table(table)?,
            LutWarehouse::Multidimensional(table) => Self::of_table(table)?,
        };

        let has_its_curves = inks.ink_curves.len() == INKS && inks.lab_curves.len() == 3;
        let has_its_grid = inks.grid_side > 1 && inks.grid.len() == inks.grid_side.pow(INKS as u32) * 3;
        (profile.pcs == DataColorSpace::Lab && has_its_curves && has_its_grid).then_some(inks)
    }

    fn of_old_table(table: &LutDataType) -> Option<Self> {
        let curves = |store, length: u16| -> Vec<_> {
            widened(store).chunks(usize::from(length).max(2)).map(|curve| ToneReprCurve::Lut(curve.into())).collect()
        };
        Self::new(
            &curves(&table.input_table, table.num_input_table_entries),
            &table.clut_table,
            table.num_clut_grid_points,
            &curves(&table.output_table, table.num_output_table_entries),
            if table.lut_type == LutType::Lut16 { OLD_LAB_RANGE } else { 1.0 },
        )
    }

    fn of_table(table: &LutMultidimensionalType) -> Option<Self> {
        let grid = table.clut.as_ref().filter(|_| table.m_curves.is_empty())?;
        Self::new(&table.a_curves, grid, table.grid_points[0], &table.b_curves, 1.0)
    }

    fn new(of_inks: &[ToneReprCurve], grid: &LutStore, side: u8, of_lab: &[ToneReprCurve], range: f32) -> Option<Self> {
        let mut inks = Self {
            ink_curves: Vec::new(),
            grid: widened(grid).into_iter().map(|value| f32::from(value) / 65535.0).collect(),
            grid_side: side.into(),
            lab_curves: Vec::new(),
            lab_range: range,
        };
        for curve in of_inks {
            inks.ink_curves.push(Curve::of(curve)?.sampled());
        }
        for curve in of_lab {
            inks.lab_curves.push(Curve::of(curve)?);
        }
        Some(inks)
    }

    /// The RGB of some pixels' inks. As in a paint program, the darkest that the press prints becomes black.
    pub(super) fn converted(&self, pixels: &[[u8; INKS]]) -> Option<Vec<u8>> {
        let grid = Hypercube::new(&self.grid, self.grid_side, 3).ok()?;
        let to_srgb = srgb::FROM_XYZ.to_f32();
        let white = Chromaticity::D50.to_xyz();
        let black = self.xyz(&grid, [u8::MAX; INKS])[1].clamp(0.0, 0.2);

        let mut rgb = Vec::with_capacity(pixels.len() * 3);
        for run in pixels.chunk_by(|one, next| one == next) {
            let [x, y, z] = self.xyz(&grid, run[0]);
            let stretched = |value: f32, of_white: f32| (value - black * of_white) / (1.0 - black);
            let xyz = Vector3f { v: [stretched(x, white.x), stretched(y, white.y), stretched(z, white.z)] };
            let colour = srgb::encoded(&to_srgb, xyz);
            rgb.extend(run.iter().flat_map(|_| colour));
        }
        Some(rgb)
    }

    fn xyz(&self, grid: &Hypercube, amounts: [u8; INKS]) -> [f32; 3] {
        let place = |ink: usize| self.ink_curves[ink][usize::from(amounts[ink])];
        let found = grid.quadlinear_vec3(place(0), place(1), place(2), place(3));
        let share = |axis: usize| self.lab_curves[axis].at(found.v[axis]) * self.lab_range;

        let xyz = Lab::new(share(0), share(1), share(2)).to_pcs_xyz();
        [xyz.x * XYZ_RANGE, xyz.y * XYZ_RANGE, xyz.z * XYZ_RANGE]
    }
}

fn widened(store: &LutStore) -> Vec<u16> {
    match store {
        LutStore::Store8(values) => values.iter().map(|value| u16::from(*value) * 257).collect(),
        LutStore::Store16(values) => values.clone(),
    }
}
