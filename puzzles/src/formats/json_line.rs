//! Writes JSON on one line, with a fast path for the long lists of tiles that make up most of a record.

use std::io::{self, Write};
use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::pipes::Tile;

pub(super) fn line(fields: &impl Serialize) -> String {
    let mut json = Vec::new();
    let mut serializer = serde_json::Serializer::with_formatter(&mut json, Compact);
    fields.serialize(&mut serializer).expect("these structs have string keys and infallible fields");
    crate::escape_hidden_json(String::from_utf8(json).expect("JSON is UTF-8"))
}

/// A list of the tiles' numbers.
#[derive(Clone, Copy)]
pub(super) enum Tiles<'a> {
    /// For any serializer.
    OneByOne(&'a [Tile]),
    /// For [`line`], which writes bytes as the same list. Other formats would not.
    AsBytes(&'a [Tile]),
}

impl Serialize for Tiles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::OneByOne(tiles) => tiles.serialize(serializer),
            Self::AsBytes(tiles) => {
                serializer.serialize_bytes(&tiles.iter().map(|tile| tile.code()).collect::<Vec<_>>())
            }
        }
    }
}

/// For each byte, its digits and a comma, padded to four bytes, and their length. Formatting each tile's number
/// afresh would be a large part of the time that it takes to generate and write a board.
static LIST_ITEMS: LazyLock<[([u8; 4], usize); 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let text = format!("{byte},");
        let mut padded = [0; 4];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        (padded, text.len())
    })
});

struct Compact;

impl Formatter for Compact {
    fn write_byte_array<W: ?Sized + Write>(&mut self, writer: &mut W, bytes: &[u8]) -> io::Result<()> {
        /// Small enough for the buffer to fit on the stack, and large enough that the cost of each write is
        /// negligible.
        const CHUNK_LEN: usize = 256;
        let Some((&last, others)) = bytes.split_last() else { return writer.write_all(b"[]") };
        writer.write_all(b"[")?;
        let list_items = &*LIST_ITEMS;
        let mut items = [0; 4 * CHUNK_LEN];
        for chunk in others.chunks(CHUNK_LEN) {
            let mut length = 0;
            for &byte in chunk {
                // A copy of fixed width needs no branch, and the next number overwrites the excess.
                let (digits_and_comma, used) = list_items[usize::from(byte)];
                items[length..length + 4].copy_from_slice(&digits_and_comma);
                length += used;
            }
            writer.write_all(&items[..length])?;
        }
        self.write_u8(writer, last)?;
        writer.write_all(b"]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_as_bytes_are_written_as_the_same_list() {
        let every: Vec<Tile> = (0..=255).chain(0..3).map(Tile::new).collect();
        for tiles in [&every[..], &every[..0], &every[..1], &every[200..256]] {
            assert_eq!(line(&Tiles::AsBytes(tiles)), serde_json::to_string(tiles).unwrap());
        }
    }
}
