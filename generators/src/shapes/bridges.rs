//! Joins the pieces of an outline with as few cells as will do, or nearly.

use std::cmp::Reverse;

use crate::pipes::frame::Frame;

/// The way from a cell to the piece that is nearest to it.
#[derive(Clone, Copy)]
struct Way {
    piece: u32,
    length: u32,
    next: u32,
}

/// Every piece spreads over the holes at one pace. Where two meet there could be a bridge, and the shortest
/// of those are built until all is joined. Of equal ones the lowest wins, so letters join at their feet.
pub(super) fn join(frame: &Frame) -> Frame {
    let pieces = frame.pieces_as_drawn();
    if pieces.len() == 1 {
        return frame.clone();
    }
    let layout = frame.layout();
    let mut ways: Vec<Option<Way>> = vec![None; layout.area()];
    let mut reached = Vec::new();
    for (piece, cells) in (0..).zip(&pieces) {
        cells.iter().for_each(|&cell| ways[cell] = Some(Way { piece, length: 0, next: cell as u32 }));
        reached.extend_from_slice(cells);
    }
    let mut meetings = Vec::new();
    let mut nth = 0;
    while let Some((cell, way)) = reached.get(nth).and_then(|&cell| Some((cell, ways[cell]?))) {
        nth += 1;
        let sides = layout.polygon(cell).directions().filter(|&side| !layout.crosses_seam(cell, side));
        for other in
            sides.filter_map(|side| layout.neighbour(cell, side)).filter(|&other| !layout.is_void(other))
        {
            match ways[other] {
                None => {
                    ways[other] = Some(Way { length: way.length + 1, next: cell as u32, ..way });
                    reached.push(other);
                }
                Some(far) if far.piece > way.piece => {
                    let depth = (layout.centre(cell).y + layout.centre(other).y).round() as i64;
                    meetings.push((
                        way.length + far.length,
                        Reverse(depth),
                        [cell, other],
                        [way.piece, far.piece],
                    ));
                }
                Some(_) => {}
            }
        }
    }
    meetings.sort();

    let mut group_of: Vec<u32> = (0..pieces.len() as u32).collect();
    let mut is_bridge = vec![false; layout.area()];
    for (_, _, ends, pieces) in meetings {
        let [first, second] = pieces.map(|piece| group(&mut group_of, piece));
        if first == second {
            continue;
        }
        group_of[second as usize] = first;
        for mut cell in ends {
            while let Some(way) = ways[cell].filter(|way| way.length > 0) {
                is_bridge[cell] = true;
                cell = way.next as usize;
            }
        }
    }
    Frame::new(layout, |cell| frame.is_hole(cell) && !is_bridge[cell])
}

/// The root of a piece in a disjoint-set forest, with its path halved.
fn group(group_of: &mut [u32], mut piece: u32) -> u32 {
    while group_of[piece as usize] != piece {
        group_of[piece as usize] = group_of[group_of[piece as usize] as usize];
        piece = group_of[piece as usize];
    }
    piece
}
