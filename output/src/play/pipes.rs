//! Encodes a Pipes board for the page's script. `web/pipes/grid.js` describes the fields.

use std::collections::BTreeMap;

use pipsmith_puzzles::Cell;
use pipsmith_puzzles::pipes::{Adjacency, Board, Lattice, Point, Polygon, Tile};
use serde::Serialize;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::picture::geometry::BoardGeometry;

const MARGIN: f64 = 6.0;

/// A cell's shape, position and neighbours. Every field is relative, so even a large board has few distinct values.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct CellGeometry {
    polygon: usize,
    /// The offset from the centre of the previous cell, in hundredths of a pixel.
    step: [i64; 2],
    /// What to add to the cell's index to get its neighbour on each side.
    offsets: Vec<Option<i64>>,
    seams: u8,
}

/// A key that distinguishes the scrambles of one board, which share an ID. Saved progress is stored under it.
pub(super) fn deal(board: &Board) -> String {
    let tiles: Vec<u8> = board.tiles().iter().map(|tile| tile.code()).collect();
    format!("{:016x}", xxh3_64(&tiles))
}

pub(super) fn data(board: &Board, source: Option<Cell>) -> Value {
    let layout = board.layout();
    let lattice = layout.lattice();
    let geometry = BoardGeometry::new(board, true, MARGIN);
    let (settings, cells) = settings(board, &geometry);
    let walled = (0..layout.area()).filter(|&cell| board.walls_at(cell) != Tile::HOLE);
    let echoes =
        geometry.echoes.iter().map(|echo| json!({"cell": echo.cell, "centre": coordinates(echo.centre)}));
    json!({
        "kind": "pipes",
        "polygons": Value::from_iter(lattice.unit().iter().map(|cell| polygon(lattice, cell, &geometry))),
        "size": coordinates(geometry.size),
        "columns": layout.columns(),
        "source": source.and_then(|cell| layout.index(cell)).unwrap_or(0),
        "tiles": board.tiles(),
        "settings": settings,
        "cells": cells,
        "walls": walled.map(|cell| (cell, board.walls_at(cell))).collect::<Vec<_>>(),
        "echoes": Value::from_iter(echoes),
    })
}

fn polygon(lattice: Lattice, polygon: &Polygon, geometry: &BoardGeometry) -> Value {
    let sides = polygon.directions().map(|side| {
        let corners = polygon.corners(side).map(|corner| coordinates(corner * geometry.scale));
        json!({"bit": 1 << side.as_usize(), "back": 1 << lattice.opposite(side).as_usize(), "corners": corners})
    });
    json!({"sides": Value::from_iter(sides), "room": geometry.detail_scale(polygon), "shade": geometry.shade(polygon)})
}

/// The distinct geometries, and each cell's index into them.
fn settings(board: &Board, geometry: &BoardGeometry) -> (Vec<CellGeometry>, Vec<usize>) {
    let layout = board.layout();
    let adjacency = Adjacency::new(layout);
    let mut settings = Vec::new();
    let mut numbers = BTreeMap::new();
    let mut cells = Vec::new();
    let mut before = [0; 2];
    for cell in 0..layout.area() {
        let sides = || layout.polygon(cell).directions();
        let offset = |side| layout.neighbour(cell, side).map(|other| other as i64 - cell as i64);
        let centre = hundredths(geometry.centre(cell));
        let setting = CellGeometry {
            polygon: adjacency.kind(cell),
            step: [centre[0] - before[0], centre[1] - before[1]],
            offsets: sides().map(offset).collect(),
            seams: sides()
                .filter(|&side| layout.crosses_seam(cell, side))
                .fold(Tile::HOLE, Tile::with)
                .code(),
        };
        before = centre;
        cells.push(*numbers.entry(setting).or_insert_with_key(|setting| {
            settings.push(setting.clone());
            settings.len() - 1
        }));
    }
    (settings, cells)
}

fn hundredths(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|along| (along * 100.0).round() as i64)
}

fn coordinates(point: Point) -> [f64; 2] {
    hundredths(point).map(|along| along as f64 / 100.0)
}
