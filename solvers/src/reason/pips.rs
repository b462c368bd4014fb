//! What a Pips hint can say. `wording/languages/en.ftl` has the words of each variant.

use pipsmith_puzzles::pips::{Clue, Domino};
use pipsmith_puzzles::{Cell, named_enum};

use super::phrase::{keywords, phrases};
use super::{Argument, Clause, Quantity};

named_enum! {
    /// What tells a region or a cell from others like it.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Qualifier {
        Top = "top",
        Bottom = "bottom",
        Left = "left",
        Right = "right",
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
        Middle = "middle",
        /// It is the only cell of its region that is not covered.
        Empty = "empty",
        /// Its number of cells.
        Size = "size",
        /// Its coordinates.
        At = "at",
    }
}

named_enum! {
    /// Where a cell lies from its neighbour.
    #[allow(missing_docs)]
    pub enum Heading {
        Up = "up",
        Down = "down",
        Left = "left",
        Right = "right",
    }
}

named_enum! {
    /// Why a clue plainly refuses a number.
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Refusal {
        TooBig = "too-big",
        TooSmall = "too-small",
        /// An `=` region has another number already.
        Mismatch = "mismatch",
        /// A `≠` region has that number already.
        Repeat = "repeat",
    }
}

named_enum! {
    /// Which halves of the tray are counted.
    #[allow(missing_docs)]
    pub enum Stock {
        Whole = "whole",
        /// Those that no other cell is known to need. A clause's `besides` names such cells, if they are few and no
        /// sentence has given their numbers.
        Remaining = "remaining",
    }
}

named_enum! {
    /// Which dominoes a clause is about.
    #[allow(missing_docs)]
    pub enum Among {
        Tray = "tray",
        /// Those that no earlier sentence has given a place.
        Remaining = "remaining",
        /// Those that the clause before has not excluded.
        Others = "others",
    }
}

keywords!(Qualifier, Heading, Refusal, Stock, Among);

phrases! {
    /// How a region, a cell or two cells are referred to.
    pub enum Name {
        /// A region by its clue. `cell` is its first cell.
        Region = "region" { clue: Clue, has_target: bool, cell: Cell, size: Quantity, qualifier: Option<Qualifier> },
        /// A region by its letter in a prompt. `cell` is given if the region is one cell.
        LetteredRegion = "lettered-region" { letter: String, rule: String, target: u32, cell: Option<Cell> },
        /// The cells of a region that are not covered yet.
        Rest = "rest" { region: Box<Name> },
        Cell = "cell" { cell: Cell },
        FreeCell = "free-cell" { cell: Cell, qualifier: Option<Qualifier> },
        /// `region` is missing if it has just been named.
        CellOfRegion = "cell-of-region" { cell: Cell, qualifier: Qualifier, region: Option<Box<Name>> },
        /// A cell beside the one that has just been named. `clue` is given if it is a whole region.
        Neighbour = "neighbour" { cell: Cell, heading: Heading, clue: Option<Clue> },
        Cells = "cells" { cells: Vec<Name> },
    }
}

phrases! {
    /// The numbers that a cell or a half may show.
    pub enum FaceLimit {
        OneOf = "one-of" { faces: Vec<u8> },
        AtLeast = "face-at-least" { face: u8 },
        AtMost = "face-at-most" { face: u8 },
        NoneOf = "none-of" { faces: Vec<u8> },
    }
}

phrases! {
    /// A number of pips.
    pub enum Total {
        Exactly = "exactly" { pips: i32 },
        AtLeast = "at-least" { pips: i32 },
        AtMost = "at-most" { pips: i32 },
        Between = "between" { least: i32, most: i32 },
    }
}

phrases! {
    /// What a domino must be to lie somewhere.
    pub enum DominoTest {
        Has = "has" { half: FaceLimit },
        HasBoth = "has-both" { first: FaceLimit, second: FaceLimit },
        HasTwice = "has-twice" { half: FaceLimit },
        OtherHalf = "other-half" { half: FaceLimit },
        Double = "double" { half: Option<FaceLimit> },
        NotDouble = "not-double",
        Totals = "totals" { total: Total },
        All = "all-tests" { tests: Vec<DominoTest> },
    }
}

phrases! {
    /// A part of a larger clause.
    pub enum Detail {
        /// What some cells of a region need. With no `cells`, it is each empty cell.
        CellsNeed = "cells-need" { cells: Vec<Name>, limit: FaceLimit },
        Share = "share" { pips: i32, region: Name },
        /// In a list of pairs, only the first has a verb.
        Partners = "partners" { cell: Name, neighbour: Name, is_first: bool },
        /// A number that the player has written.
        Written = "written" { face: u8, cell: Name },
        PlacedDomino = "placed-domino" { domino: Domino },
    }
}

phrases! {
    /// Where a domino lies, and which way round.
    pub enum Orientation {
        /// A double.
        On = "lies-on" { cells: Name },
        /// `face` is on the upper or left cell of the region that the domino fills.
        Filling = "lies-filling" { region: Name, face: Option<u8>, is_upright: bool },
        Beside = "lies-beside" { face: u8, cell: Name, other_face: u8, heading: Heading },
        OnCells = "lies-on-cells" { face: u8, cell: Name, other_face: u8, other_cell: Name, region: Option<Name> },
    }
}

phrases! {
    /// A statement about Pips.
    pub enum PipsClause {
        // The numbers on cells.
        Shows = "shows" { cells: Vec<Name>, limit: FaceLimit },
        Avoids = "avoids" { cell: Name, faces: Vec<u8> },
        /// Every empty cell of an `=` region shows one of these numbers. `region` is missing if it has just been named.
        RegionHolds = "region-holds" { region: Option<Name>, faces: Vec<u8> },
        RegionAvoids = "region-avoids" { region: Name, faces: Vec<u8> },

        // Clues.
        /// With no `regions`, it is the region that has just been named.
        EachCell = "each-cell" { regions: Vec<Name>, limit: FaceLimit },
        /// What the empty cells of a region that is begun must total.
        StillNeeds = "still-needs" { region: Name, total: Total },
        AlreadyHas = "already-has" { region: Name, faces: Vec<u8> },
        NoOtherCell = "no-other-cell" { region: Name, faces: Vec<u8> },
        RegionNeeds = "region-needs" { region: Name, needs: Vec<Detail> },
        RegionRefuses = "region-refuses" { region: Name, faces: Vec<u8>, cells: Vec<Name> },
        Refused = "refused" { faces: Vec<u8>, regions: Vec<Name>, why: Refusal },
        NotInside = "not-inside" { dominoes: Vec<Domino>, regions: Vec<Name> },

        // The tray.
        TrayLacks = "tray-lacks" { faces: Vec<u8> },
        TooFewFor = "too-few-for" { faces: Vec<u8>, regions: Vec<Name>, stock: Stock, besides: Vec<Name> },
        Plentiful = "plentiful" { faces: Vec<u8>, regions: Vec<Name>, stock: Stock, besides: Vec<Name> },
        TooFewForBoth = "too-few-for-both" { face: u8, region: Name, stock: Stock, besides: Vec<Name> },
        /// The highest or lowest halves that a region can get, if need be `without` one of some number. It
        /// `skips` halves that its cells are known to refuse.
        ExtremeHalves = "extreme-halves" {
            are_highest: bool, faces: Vec<u8>, skips: bool, without: Option<u8>, stock: Stock, besides: Vec<Name>,
        },
        TakeAll = "take-all" { cells: Vec<Name>, faces: Vec<u8> },
        TakeRest = "take-rest" { region: Name, face: u8 },
        NeedTooMany = "need-too-many" { cells: Vec<Name>, faces: Vec<u8> },
        FitOnly = "fit-only" { face: u8, cells: Vec<Name> },
        TooFewCells = "too-few-cells" { face: u8 },
        /// The `=` regions need a different number each, since the tray has too few of any for two of them.
        CannotShare = "cannot-share" { regions: Vec<Name>, stock: Stock, besides: Vec<Name> },
        /// The regions that cannot share take these numbers, one each.
        OneEach = "one-each" { faces: Vec<u8> },
        /// What they leave of these numbers is too little for these `regions`, or with none, for any other cell.
        LeaveTooFew = "leave-too-few" { faces: Vec<u8>, regions: Vec<Name> },
        TooFewNumbers = "too-few-numbers" { faces: Vec<u8> },
        LeftoverPips = "leftover-pips" { tray: i32, totals: i32, leftover: i32 },
        /// What the regions with no exact total hold.
        OthersHold = "others-hold" { total: Total, shares: Vec<Detail> },
        RegionGets = "region-gets" { region: Name, total: Total },
        LeftoverFails = "leftover-fails" { leftover: i32 },

        // Dominoes and pairs.
        Paired = "paired" { pairs: Vec<Detail> },
        NotPaired = "not-paired" { cell: Name, neighbours: Vec<Name> },
        NotFilled = "not-filled" { region: Name },
        NoneInside = "none-inside" { region: Name },
        OneDominoCovers = "one-domino-covers" { cells: Name },
        /// Either is missing if it has just been named.
        Covers = "covers" { domino: Option<Domino>, cells: Option<Name> },
        Lies = "lies" { domino: Domino, orientation: Orientation },
        DoesNotLie = "does-not-lie" { domino: Domino, orientation: Orientation },
        /// These dominoes are out of the question, because they are `needed` elsewhere or were ruled out.
        Excluded = "excluded" { dominoes: Vec<Domino>, needed: bool },
        OnlyFits = "only-fits" { domino: Domino, test: DominoTest, among: Among },
        NoneFits = "none-fits" { test: DominoTest, among: Among },
        OnlyCovers = "only-covers" { dominoes: Vec<Domino>, cell: Name },
        /// Of the `count` dominoes that can cover a cell, one suits one neighbour. `cell` is missing if it has just
        /// been named.
        OnlySuits = "only-suits" { domino: Domino, count: Quantity, cell: Option<Name>, neighbour: Name },
        NeededFor = "needed-for" { domino: Domino, cell: Name },
        /// Every place of the domino includes the cell, and none of them includes the neighbours in `not_with`.
        MustCover = "must-cover" { domino: Domino, cell: Name, not_with: Vec<Name> },
        NoneSuits = "none-suits" { count: Quantity },
        FitsOnly = "fits-only" { domino: Domino, places: Vec<Name> },
        LastDomino = "last-domino" { domino: Domino },
        Gives = "gives" { domino: Domino, cell: Name, faces: Vec<u8> },
        /// The cell pairs with one of the `partners`, which come only with one of the `faces`.
        PairsWithFace = "pairs-with-face" { cell: Name, partners: Vec<u8>, faces: Vec<u8> },
        /// No domino that passes the `test` has one of the `faces` for the cell. With no test, it is no domino that
        /// suits the cell's neighbours.
        NothingBrings = "nothing-brings" { cell: Name, faces: Vec<u8>, test: Option<DominoTest>, among: Among },
        Strands = "strands" { pair: Name, cell: Name },
        CutsOff = "cuts-off" { pair: Name, count: Quantity },
        Crowds = "crowds" { pair: Name, cells: Vec<Name>, neighbours: Quantity },

        // Conflicts.
        NoPartner = "no-partner" { cell: Name },
        NoFace = "no-face" { cell: Name },
        /// `cells` is missing if they have just been named.
        Uncoverable = "uncoverable" { cells: Option<Name> },
        NoPlace = "no-place" { domino: Domino, copies: Quantity },
        WouldHold = "would-hold" { region: Name, first: u8, second: u8 },
        WouldTotal = "would-total" { region: Name, total: Total },
        WouldGet = "would-get" { region: Name, faces: Vec<u8> },
        ClueFails = "clue-fails" { region: Name },

        // Mistakes.
        Stays = "stays" { fault: Detail },
        WithFault = "with-fault" { fault: Detail, consequence: Box<Clause> },
        Overlap = "overlap" { first: Domino, second: Domino, cell: Cell },
        OverlapsAnother = "overlaps-another" { fault: Detail },
        OffBoard = "off-board" { fault: Detail },
        Split = "split" { fault: Detail },

        // Nudges and headlines.
        LookAt = "look-at" { place: Name, argument: Argument },
        Lay = "lay" { domino: Domino, orientation: Orientation },
        TakeBack = "take-back" { faults: Vec<Detail> },
        RubOut = "rub-out" { faults: Vec<Detail> },
    }
}

impl PipsClause {
    /// Whether the clause is a fact of the board and the tray, which stays true when a what-if ends.
    pub(crate) fn is_unconditional(&self) -> bool {
        matches!(
            self,
            Self::StillNeeds { .. }
                | Self::Refused { .. }
                | Self::TrayLacks { .. }
                | Self::TooFewFor { stock: Stock::Whole, .. }
                | Self::CannotShare { stock: Stock::Whole, .. }
                | Self::ExtremeHalves { skips: false, stock: Stock::Whole, .. }
                | Self::LeftoverPips { .. }
                | Self::OnlyFits { among: Among::Tray, .. }
                | Self::NoneFits { among: Among::Tray, .. }
        )
    }
}
