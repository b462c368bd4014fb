//! Joins the pieces of an outline by adding close to the fewest cells.

use std::cmp::Reverse;

use crate::tile_mask::TileMask;

/// The shortest route from a cell to the nearest piece.
#[derive(Clone, Copy)]
struct Route {
    piece: u32,
    length: u32,
    next: u32,
}

/// Joins all the pieces. A breadth-first search spreads from every piece over the holes, and each place where two
/// pieces meet is a possible bridge. Kruskal's algorithm then builds the shortest bridges. Among bridges of equal
/// length the lowest on the board wins, so that letters join at their feet.
pub(super) fn join(mask: &TileMask) -> TileMask {
    let pieces = mask.pieces_as_drawn();
    if pieces.len() == 1 {
        return mask.clone();
    }
    let layout = mask.layout();
    let mut routes: Vec<Option<Route>> = vec![None; layout.area()];
    let mut reached = Vec::new();
    for (piece, cells) in (0..).zip(&pieces) {
        cells.iter().for_each(|&cell| routes[cell] = Some(Route { piece, length: 0, next: cell as u32 }));
        reached.extend_from_slice(cells);
    }
    let mut meetings = Vec::new();
    let mut index = 0;
    while let Some((cell, route)) = reached.get(index).and_then(|&cell| Some((cell, routes[cell]?))) {
        index += 1;
        let sides = layout.polygon(cell).directions().filter(|&side| !layout.crosses_seam(cell, side));
        for other in
            sides.filter_map(|side| layout.neighbour(cell, side)).filter(|&other| !layout.is_void(other))
        {
            match routes[other] {
                None => {
                    routes[other] = Some(Route { length: route.length + 1, next: cell as u32, ..route });
                    reached.push(other);
                }
                Some(far) if far.piece > route.piece => {
                    let depth = (layout.centre(cell).y + layout.centre(other).y).round() as i64;
                    meetings.push((
                        route.length + far.length,
                        Reverse(depth),
                        [cell, other],
                        [route.piece, far.piece],
                    ));
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort();

    let mut parents: Vec<u32> = (0..pieces.len() as u32).collect();
    let mut is_bridge = vec![false; layout.area()];
    for (_, _, ends, pieces) in meetings {
        let [first, second] = pieces.map(|piece| find_root(&mut parents, piece));
        if first == second {
            continue;
        }
        parents[second as usize] = first;
        for mut cell in ends {
            while let Some(route) = routes[cell].filter(|route| route.length > 0) {
                is_bridge[cell] = true;
                cell = route.next as usize;
            }
        }
    }
    TileMask::new(layout, |cell| mask.is_hole(cell) && !is_bridge[cell])
}

/// The root of a piece in a disjoint-set forest, with path halving.
fn find_root(parents: &mut [u32], mut piece: u32) -> u32 {
    while parents[piece as usize] != piece {
        parents[piece as usize] = parents[parents[piece as usize] as usize];
        piece = parents[piece as usize];
    }
    piece
}
