//! Writes JSON on one line, with a fast path for the long lists of tiles that make up most of a record.

use std::io::{self, Write};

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

/// For each byte, its decimal digits followed by a comma, and the length of that text.
static DECIMAL_DIGITS: [([u8; 4], u8); 256] = {
    let mut table = [([b','; 4], 0); 256];
    let mut byte: usize = 0;
    while byte < 256 {
        let digits = if byte == 0 { 1 } else { byte.ilog10() + 1 };
        let mut place = 0;
        while place < digits {
            table[byte].0[place as usize] = b'0' + (byte / 10usize.pow(digits - 1 - place) % 10) as u8;
            place += 1;
        }
        table[byte].1 = digits as u8 + 1;
        byte += 1;
    }
    table
};

struct Compact;

impl Formatter for Compact {
    fn write_byte_array<W: ?Sized + Write>(&mut self, writer: &mut W, bytes: &[u8]) -> io::Result<()> {
        /// Small enough for the buffer to fit on the stack, and large enough that the cost of each write is
        /// negligible.
        const CHUNK_LEN: usize = 256;
        let Some((&last, others)) = bytes.split_last() else { return writer.write_all(b"[]") };
        writer.write_all(b"[")?;
        let mut items = [0; 4 * CHUNK_LEN];
        for chunk in others.chunks(CHUNK_LEN) {
            let mut length = 0;
            for &byte in chunk {
                // A copy of fixed width needs no branch, and the next number overwrites the excess.
                let (digits_and_comma, used) = DECIMAL_DIGITS[usize::from(byte)];
                items[length..length + 4].copy_from_slice(&digits_and_comma);
                length += usize::from(used);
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
