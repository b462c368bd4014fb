//! Where bytes go: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::interrupt::Shield;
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

/// Whether a path stands for a file that the shell has opened, which is then added to.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("/dev/stdout")
        || (path.is_file()
            && Handle::stdout().is_ok_and(|ours| Handle::from_path(path).is_ok_and(|it| it == ours)))
}

/// Replacing a file needs only the right to change its folder, so the file's own rights are checked here.
pub(super) fn require_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => File::options().write(true).open(path).map(drop),
        Err(_) => Ok(()),
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::Stream(Box::new(io::stdout())));
        }
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::other("it names a folder; name a file in it"));
        }
        if is_descriptor(path) || (path.exists() && !path.is_file()) {
            return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?)));
        }
        require_writable(path)?;
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = folder_of(&path);
        match tempfile::tempfile_in(folder) {
            Ok(draft) => Ok(Self::Draft(draft, path)),
            // The system's own error would name a temporary file that the user never asked for.
            Err(_) if !folder.is_dir() => {
                Err(io::Error::other(format!("there is no folder {}", folder.display())))
            }
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                Err(io::Error::other(format!("you may not make files in the folder {}", folder.display())))
            }
            Err(error) => Err(error),
        }
    }
}

impl Destination {
    /// Opens a path, or standard output. A path that cannot be written fails here, before any work.
    pub fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        match path.map_or(Ok(Target::Stream(Box::new(io::stdout()))), Target::open) {
            Ok(target) => Ok(Self { name, writer: BufWriter::with_capacity(1 << 16, target) }),
            Err(error) => Err(Failure::Write { target: name, error }),
        }
    }

    /// Whether this is a file that `commit` will make or replace.
    pub fn is_file(&self) -> bool {
        matches!(self.writer.get_ref(), Target::Draft(..))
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
        draft.rewind().and_then(|()| replace(path, draft)).map_err(|error| self.failure(error))
    }
}

/// Makes `content` the file at `path`, in one step.
pub(super) fn replace(path: &Path, content: &mut impl Read) -> io::Result<()> {
    // Declared first so that it is dropped last, when the copy is in place or gone.
    let shield = Shield::raise();
    // Created as any new file is, so that it gets the usual permissions.
    let mut copy = tempfile::Builder::new().make_in(folder_of(path), |name| File::create_new(name))?;
    io::copy(content, copy.as_file_mut())?;
    if let Ok(old) = fs::metadata(path) {
        copy.as_file().set_permissions(old.permissions())?;
        copy.as_file().sync_all()?;
    }
    if shield.was_hit() {
        return Err(ErrorKind::Interrupted.into());
    }
    copy.persist(path).map(drop).map_err(|error| error.error)
}

/// A nameless file on the same disk as `path`.
pub(super) fn scratch_beside(path: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder_of(path))
}
