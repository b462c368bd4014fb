//! The destination of output bytes: a stream, or files that are written completely or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use same_file::Handle;

use super::guard::Contents;
use super::staging::{Staging, write_failure};
use crate::status::Failure;

pub enum Destination {
    /// Standard output, or a device or pipe named by `-o`.
    Stream {
        name: String,
        writer: BufWriter<Box<dyn Write + Send>>,
    },
    Files(Staging),
}

/// Whether a path is an existing folder, or ends with a separator: a slash, or on Windows also a backslash.
pub fn is_folder_path(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Whether a path refers to an open file descriptor. Such a file is appended to, not replaced.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("/dev/stdout")
        || (path.is_file()
            && Handle::stdout().is_ok_and(|stdout| Handle::from_path(path).is_ok_and(|file| file == stdout)))
}

impl Destination {
    fn stream(name: impl ToString, stream: impl Write + Send + 'static) -> Self {
        Self::Stream { name: name.to_string(), writer: BufWriter::with_capacity(1 << 16, Box::new(stream)) }
    }

    /// Opens a path, or standard output. A path that cannot be written fails here, before any work.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path.filter(|path| !is_standard_output(path)) else {
            return Ok(Self::stream("standard output", io::stdout()));
        };
        if is_folder_path(path) {
            return Err(write_failure(path, io::Error::other("it names a folder; name a file in it")));
        }
        if is_descriptor(path) || (path.exists() && !path.is_file()) {
            let device =
                File::options().append(true).open(path).map_err(|error| write_failure(path, error))?;
            return Ok(Self::stream(path.display(), device));
        }
        Staging::for_file(path).map(Self::Files)
    }

    /// Writes `bytes`, which hold no puzzles, as a complete file or to standard output.
    pub fn save(path: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
        let mut destination = Self::open(path)?;
        destination.write(bytes)?;
        destination.commit(Contents::Other)
    }

    /// The file or folder that `commit` will write, unless this is a stream.
    pub fn path(&self) -> Option<&Path> {
        if let Self::Files(staging) = self { Some(staging.target()) } else { None }
    }

    /// The first file that `commit` would replace.
    pub fn existing(&self) -> Option<&Path> {
        if let Self::Files(staging) = self { staging.existing() } else { None }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Stream { name, writer } => {
                writer.write_all(bytes).map_err(|error| write_failure(name.as_ref(), error))
            }
            Self::Files(staging) => staging.write(bytes),
        }
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        let Self::Stream { name, writer } = self else { return Ok(()) };
        writer.flush().map_err(|error| write_failure(name.as_ref(), error))
    }

    pub fn commit(mut self, contents: Contents) -> Result<(), Failure> {
        self.flush()?;
        if let Self::Files(staging) = self { staging.commit(contents) } else { Ok(()) }
    }
}
