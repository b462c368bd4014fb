//! The outline of a Pips board: a random one, or a word or figure that the request names.

mod abstract_shapes;
mod choose;
mod distortion;
mod drawings;
mod model;
mod named;
mod source;
mod stretch;
mod tileable;

pub(super) use self::choose::choose_outline;
pub use self::model::Symmetry;
pub(super) use self::model::{Extent, Outline, OutlineLimits};
pub(super) use self::named::{drawings_of_figure, drawings_of_text, resize};
pub(super) use self::source::OutlineSource;
pub(super) use self::tileable::advice;
