//! Pipes as a model: a rotation for each tile, a flag for each edge, and a depth for each tile.
//!
//! The first tile has the depth 0, and every other tile has a pipe to a tile whose depth is one less. So all the tiles
//! are connected. The number of pipes is fixed by the tiles, and if it is that of a tree there is no loop. In a tree
//! a tile's depth can only be its distance from the first tile, so the depths add no solutions.

use crate::pipes::{Board, Direction, Tile};

pub(super) const LEGEND: &str = "\
tile_R_C is how the tile in row R and column C lies, as a code with a bit for each side that has a pipe.
A solution is the tile_ variables. pipe_R_C_B says that a pipe crosses the side with the bit B.
depth_R_C is the number of pipes from the first tile, which keeps the network connected.";

/// A side of a tile that faces another tile.
struct Edge {
    side: Direction,
    flag: String,
    /// The depth variable of the other tile.
    other_depth: String,
    /// Whether this is the earlier of the edge's two tiles, which declares the flag.
    is_first: bool,
}

struct TileModel {
    tile: String,
    depth: String,
    rotations: Vec<Tile>,
    edges: Vec<Edge>,
}

fn tile_models(board: &Board) -> Vec<TileModel> {
    let layout = board.layout();
    let name = |index| layout.cell(index).in_name();
    let edge = |index, side: Direction| {
        let other = board.reach(index, side).filter(|&other| other != index)?;
        let (owner, own_side) =
            if index < other { (index, side) } else { (other, layout.lattice().opposite(side)) };
        let flag = format!("pipe_{}_{}", name(owner), 1 << own_side.index());
        Some(Edge { side, flag, other_depth: format!("depth_{}", name(other)), is_first: index < other })
    };
    let model = |index| TileModel {
        tile: format!("tile_{}", name(index)),
        depth: format!("depth_{}", name(index)),
        rotations: board.fitting_rotations(index),
        edges: layout.polygon(index).directions().filter_map(|side| edge(index, side)).collect(),
    };
    (0..layout.area()).filter(|&index| board.tiles()[index] != Tile::HOLE).map(model).collect()
}

impl TileModel {
    fn own_flags(&self) -> impl Iterator<Item = &str> {
        self.edges.iter().filter(|edge| edge.is_first).map(|edge| &*edge.flag)
    }

    /// The codes of the rotations that have a pipe on a side, or of all of them.
    fn codes(&self, side: Option<Direction>) -> impl Iterator<Item = u8> {
        self.rotations
            .iter()
            .filter(move |tile| side.is_none_or(|side| tile.has(side)))
            .map(|tile| tile.code())
    }
}

pub(super) fn smt2(board: &Board) -> Vec<String> {
    fn any(conditions: impl Iterator<Item = String>) -> String {
        format!("(or false false{})", conditions.map(|condition| format!(" {condition}")).collect::<String>())
    }
    let tiles = tile_models(board);
    let mut lines = Vec::new();
    for model in &tiles {
        lines.extend([&model.tile, &model.depth].map(|name| format!("(declare-const {name} Int)")));
        lines.extend(model.own_flags().map(|flag| format!("(declare-const {flag} Bool)")));
    }
    lines.extend(
        (!board.has_pipes_for_one_tree()).then(|| "(assert false) ; The pipe ends do not add up.".into()),
    );
    for (nth, model @ TileModel { tile, depth, edges, .. }) in tiles.iter().enumerate() {
        let lies = |side| any(model.codes(side).map(|code| format!("(= {tile} {code})")));
        lines.push(format!("(assert {})", lies(None)));
        lines
            .extend(edges.iter().map(|edge| format!("(assert (= {} {}))", edge.flag, lies(Some(edge.side)))));
        let parents =
            edges.iter().map(|edge| format!("(and {} (= {depth} (+ {} 1)))", edge.flag, edge.other_depth));
        lines.push(if nth == 0 {
            format!("(assert (= {depth} 0))")
        } else {
            format!("(assert {})", any(parents))
        });
    }
    lines
}

pub(super) fn minizinc(board: &Board) -> Vec<String> {
    let tiles = tile_models(board);
    let mut lines = Vec::new();
    lines.extend(
        (!board.has_pipes_for_one_tree()).then(|| "constraint false; % The pipe ends do not add up.".into()),
    );
    for (nth, model @ TileModel { tile, depth, edges, .. }) in tiles.iter().enumerate() {
        let codes = |side| {
            format!("{{{}}}", Vec::from_iter(model.codes(side).map(|code| code.to_string())).join(","))
        };
        lines.push(format!("var {}: {tile};", codes(None)));
        lines.push(format!("var 0..{}: {depth};", if nth == 0 { 0 } else { tiles.len() }));
        lines.extend(model.own_flags().map(|flag| format!("var bool: {flag};")));
        lines.extend(
            edges
                .iter()
                .map(|edge| format!("constraint {} <-> {tile} in {};", edge.flag, codes(Some(edge.side)))),
        );
        // As a minimum, the depths of an island rise by propagation until they fail. A choice of parent would be searched.
        let too_deep = tiles.len();
        let neighbours =
            edges.iter().map(|edge| format!(", {} + {too_deep} * (not {})", edge.other_depth, edge.flag));
        let least = format!("min([{too_deep}{}])", String::from_iter(neighbours));
        lines.extend((nth > 0).then(|| format!("constraint {depth} = 1 + {least};")));
    }
    let rotations = Vec::from_iter(tiles.iter().map(|model| &*model.tile)).join(", ");
    let depths = Vec::from_iter(tiles.iter().map(|model| &*model.depth)).join(", ");
    lines.push("% The tiles decide the depths, so they are chosen first.".into());
    lines.push(format!(
        "solve :: seq_search([int_search([{rotations}], dom_w_deg, indomain_min), \
         int_search([{depths}], smallest, indomain_min)]) satisfy;"
    ));
    lines
}
