//! The three widths of tile code: 4, 6 and 8 bits. The solver is compiled once for each, with the narrowest
//! storage that fits. Everything else about a lattice comes from its table.

use std::sync::OnceLock;

use pipsmith_puzzles::pipes::{Direction, Lattice, Polygon, Tile};

use super::domain::{Domain, Mask};

/// A domain for the code width `C`.
pub(super) type DomainOf<C> = Domain<<C as CodeWidth>::Mask>;

/// For each tile code, a mask of tiles.
pub(super) type MaskTable = [[u64; 4]; 256];

/// For each set of sides, the tiles that have no pipe on any of them.
static AVOIDING: MaskTable = {
    let mut table = [[0; 4]; 256];
    let mut nth = 0;
    while nth < 256 * 256 {
        let sides = nth / 256;
        let code = nth % 256;
        table[sides][code / 64] |= ((sides & code == 0) as u64) << (code % 64);
        nth += 1;
    }
    table
};

/// A look-up table for [`Sides`], by the position and the value of one byte of a mask's word. The low byte of
/// an entry holds the sides on which some tile in that byte has a pipe, and the high byte the sides on which
/// some tile has none. Only the six low sides are covered.
static LOW_SIDES: [[u16; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut nth = 0;
    while nth < 64 * 256 {
        let code = nth / 256;
        let byte = nth % 256;
        if byte >> (code % 8) & 1 == 1 {
            table[code / 8][byte] |= (code | (63 ^ code) << 8) as u16;
        }
        nth += 1;
    }
    table
};

/// For each cell of a lattice's unit, the rotations of each tile.
pub(super) fn rotation_tables(lattice: Lattice) -> &'static [MaskTable] {
    static TABLES: [OnceLock<Vec<MaskTable>>; Lattice::ALL.len()] = [const { OnceLock::new() }; _];
    let table = |polygon: &Polygon| -> MaskTable {
        std::array::from_fn(|code| {
            let tile = Tile::new(code as u8);
            let rotations = polygon.rotations(tile).filter(|_| polygon.holds(tile));
            rotations.map(Domain::only).fold(Domain::empty(), Domain::or).0
        })
    };
    TABLES[lattice as usize].get_or_init(|| lattice.unit().iter().map(table).collect())
}

/// The sides on which some tile of a set has a pipe, and those on which some tile has none.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub may_have: u8,
    pub may_lack: u8,
}

impl Sides {
    /// The six low sides, from the low `bytes` bytes of a mask's word.
    #[inline]
    fn low(word: u64, bytes: usize) -> Self {
        let entries = word.to_le_bytes().into_iter().zip(&LOW_SIDES).take(bytes);
        let [may_have, may_lack] =
            entries.fold(0, |both, (byte, table)| both | table[usize::from(byte)]).to_le_bytes();
        Self { may_have, may_lack }
    }

    /// The `undecided` sides on which all the tiles agree.
    #[inline]
    pub fn agreed(self, undecided: u8) -> u8 {
        undecided & !(self.may_have & self.may_lack)
    }
}

/// A width of tile code, as a type.
pub(super) trait CodeWidth: 'static {
    const BITS: u8;
    type Mask: Mask;
    /// A mask as it is stored.
    type Packed: Copy + Default + Send + Sync + Into<Self::Mask>;

    fn pack(domain: DomainOf<Self>) -> Self::Packed;

    fn sides(domain: DomainOf<Self>) -> Sides;

    #[inline]
    fn avoiding(sides: Tile) -> DomainOf<Self> {
        Domain(Mask::cut_from(&AVOIDING[usize::from(sides.code())]))
    }

    /// The tiles that have a pipe on `side` if `piped`, and otherwise those that have none.
    #[inline]
    fn facing(side: Direction, piped: bool) -> DomainOf<Self> {
        Self::avoiding(Tile::HOLE.with(side)).complement_unless(!piped)
    }
}

pub(super) struct FourBits;

impl CodeWidth for FourBits {
    const BITS: u8 = 4;
    type Mask = u64;
    type Packed = u16;

    #[inline]
    fn pack(domain: DomainOf<Self>) -> u16 {
        domain.0 as u16
    }

    #[inline]
    fn sides(domain: DomainOf<Self>) -> Sides {
        Sides::low(domain.0, 2)
    }
}

pub(super) struct SixBits;

impl CodeWidth for SixBits {
    const BITS: u8 = 6;
    type Mask = u64;
    type Packed = u64;

    #[inline]
    fn pack(domain: DomainOf<Self>) -> u64 {
        domain.0
    }

    #[inline]
    fn sides(domain: DomainOf<Self>) -> Sides {
        Sides::low(domain.0, 8)
    }
}

pub(super) struct EightBits;

impl CodeWidth for EightBits {
    const BITS: u8 = 8;
    type Mask = [u64; 4];
    type Packed = [u64; 4];

    #[inline]
    fn pack(domain: DomainOf<Self>) -> [u64; 4] {
        domain.0
    }

    /// The two high bits of a code select the word of the mask, and the six low bits select the bit in that
    /// word.
    #[inline]
    fn sides(Domain([neither, sixth, seventh, both]): DomainOf<Self>) -> Sides {
        let low = Sides::low(neither | sixth | seventh | both, 8);
        let high = |sixth: u64, seventh: u64| u8::from(sixth != 0) << 6 | u8::from(seventh != 0) << 7;
        Sides {
            may_have: low.may_have | high(sixth | both, seventh | both),
            may_lack: low.may_lack | high(neither | seventh, neither | sixth),
        }
    }
}

/// Evaluates `$body` with `$C` as the width of the codes of `$layout`.
macro_rules! with_code_width {
    ($layout:expr, $C:ident => $body:expr) => {
        match $layout.lattice().bits() {
            ..=4 => {
                type $C = $crate::pipes::code_width::FourBits;
                $body
            }
            5 | 6 => {
                type $C = $crate::pipes::code_width::SixBits;
                $body
            }
            _ => {
                type $C = $crate::pipes::code_width::EightBits;
                $body
            }
        }
    };
}
pub(super) use with_code_width;
