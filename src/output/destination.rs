//! Where bytes go: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use crate::status::Failure;

enum Target {
    /// Standard output, or a device or pipe named by `-o`.
    Stream(Box<dyn Write + Send>),
    /// A nameless file beside the real one. An interrupted run leaves no trace of it.
    Draft(File, PathBuf),
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::Draft(file, _) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(stream) = self { stream.flush() } else { Ok(()) }
    }
}

pub struct Destination {
    name: String,
    writer: BufWriter<Target>,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Destination {
    /// Opens a path, or standard output. A path that cannot be written fails here, before any work.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let target = match path {
            None => Ok(Target::Stream(Box::new(io::stdout()))),
            Some(path) if path.exists() && !path.is_file() => {
                File::options().write(true).open(path).map(|file| Target::Stream(Box::new(file)))
            }
            Some(path) => {
                let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
                tempfile::tempfile_in(folder_of(&path)).map(|draft| Target::Draft(draft, path))
            }
        };
        match target {
            Ok(target) => Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, target) }),
            Err(error) => Err(Failure::Write { target: name, error: error.kind().into() }),
        }
    }

    /// Writes one whole file.
    pub fn save(path: Option<&Path>, bytes: &[u8]) -> Result<(), Failure> {
        let mut destination = Self::open(path)?;
        destination.write(bytes)?;
        destination.commit()
    }

    fn failure(&self, error: io::Error) -> Failure {
        Failure::Write { target: self.name.clone(), error }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.writer.write_all(bytes).map_err(|error| self.failure(error))
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(|error| self.failure(error))
    }

    /// Puts the file in place. Until then, whatever was there is untouched.
    pub fn commit(mut self) -> Result<(), Failure> {
        self.flush()?;
        let Target::Draft(draft, path) = self.writer.get_mut() else { return Ok(()) };
        replace(path, draft).map_err(|error| self.failure(error))
    }
}

fn replace(path: &Path, draft: &mut File) -> io::Result<()> {
    // Created as any new file is, so that it gets the usual permissions.
    let mut copy = tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    draft.rewind()?;
    io::copy(draft, copy.as_file_mut())?;
    if let Ok(old) = fs::metadata(path) {
        copy.as_file().set_permissions(old.permissions())?;
        copy.as_file().sync_all()?;
    }
    copy.persist(path).map(drop).map_err(|error| error.error)
}
