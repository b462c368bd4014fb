//! Reads files and standard input, as UTF-8 text or as bytes.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use pipsmith_puzzles::formats::MAX_INPUT_BYTES;
use pipsmith_puzzles::system_reason;

use super::registry::{self, Purpose};
use crate::status::Failure;

pub type TextReader = BufReader<Box<dyn Read + Send>>;

/// Strips a byte-order mark, and converts UTF-16 to UTF-8 if the mark says that the text is UTF-16.
pub fn decode_to_utf8<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(bytes)
}

pub fn read_failure(path: &Path, error: io::Error) -> Failure {
    Failure::Usage(system_reason(&error)).context(&path.to_string_lossy())
}

/// Opens a file, or `-`, as text, and records it as an input.
pub fn open_text(path: &Path, purpose: Purpose) -> Result<TextReader, Failure> {
    registry::record(path, purpose);
    open_unrecorded(path)
}

/// Like `open_text`, but does not record the file, which may turn out not to be an input.
pub(super) fn open_unrecorded(path: &Path) -> Result<TextReader, Failure> {
    let text: Box<dyn Read + Send> = if path == Path::new("-") {
        Box::new(decode_to_utf8(io::stdin()))
    } else {
        Box::new(decode_to_utf8(File::open(path).map_err(|error| read_failure(path, error))?))
    };
    Ok(BufReader::with_capacity(1 << 16, text))
}

/// Reads all of a file, or of `-`, as text. Fails if it is longer than `MAX_INPUT_BYTES`.
pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    match open_text(path, Purpose::Other)?.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes) {
        Ok(length) if length as u64 <= MAX_INPUT_BYTES => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Ok(_) => Err(read_failure(
            path,
            io::Error::other(format!("the limit is {} MiB of text", MAX_INPUT_BYTES >> 20)),
        )),
        Err(error) => Err(read_failure(path, error)),
    }
}

/// Reads a binary file, up to `MAX_INPUT_BYTES`.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    registry::record(path, Purpose::Other);
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_INPUT_BYTES).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| read_failure(path, error))
}
