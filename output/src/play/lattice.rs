//! The lattices, as the player draws them. `Lattice` in `web/player/types.d.ts` describes the fields.

use pipsmith_puzzles::pipes::{Lattice, Polygon};
use serde_json::{Value, json};

use crate::picture::geometry::{detail_scale, shade, side_length};

/// The table of each lattice, by the name that records give it.
pub(super) fn tables() -> Value {
    Value::from_iter(Lattice::ALL.iter().map(|&lattice| (lattice.record_name(), table(lattice))))
}

fn table(lattice: Lattice) -> Value {
    let scale = side_length(lattice);
    let [right, down] = lattice.translations().map(|translation| translation * scale);
    let unit = lattice.unit().iter().enumerate().map(|(cell, polygon)| {
        json!({
            "centre": lattice.centre_in_unit(cell) * scale,
            "sides": sides(lattice, polygon, scale),
            "detail_scale": detail_scale(polygon, scale),
            "shade": shade(lattice, polygon),
        })
    });
    json!({"numbering": lattice.numbering(), "right": right, "down": down, "unit": Value::from_iter(unit)})
}

fn sides(lattice: Lattice, polygon: &Polygon, scale: f64) -> Value {
    let side = |side| {
        let (step, cell) = polygon.across(side)?;
        Some(json!({
            "bit": 1 << side.as_usize(),
            "back": 1 << lattice.opposite(side).as_usize(),
            "compass": polygon.name(side),
            "corners": polygon.corners(side).map(|corner| corner * scale),
            "step": step,
            "cell": cell,
        }))
    };
    polygon.directions().filter_map(side).collect()
}
