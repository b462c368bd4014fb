//! Stages output files, one after another in a single unnamed temporary file, until all are complete. Every file that
//! `gen` writes goes through this module, and so through the overwrite guard. An interrupted run leaves nothing
//! behind.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::guard::{self, Contents};
use super::interrupt::SignalGuard;
use crate::status::Failure;

/// The longest chain of symbolic links to follow, which is also the limit of Linux.
const MAX_LINKS: usize = 40;

struct StagedFile {
    path: PathBuf,
    /// The offset of this file's bytes in the temporary file.
    start: u64,
    length: u64,
}

pub struct Staging {
    /// The file or the folder that the user named, for messages.
    target: PathBuf,
    temp_file: BufWriter<File>,
    files: Vec<StagedFile>,
}

pub fn write_failure(path: &Path, error: io::Error) -> Failure {
    Failure::Write { target: path.display().to_string(), error }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that a write to `path` reaches. Unlike `canonicalize`, this follows a link whose target is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("it is a loop of links"))
}

/// Whether writes to two paths reach one file, which need not exist yet.
pub fn is_same_target(first: &Path, second: &Path) -> bool {
    let target = |path: &Path| {
        let path = follow_links(path).ok()?;
        Some((folder_of(&path).canonicalize().ok()?, path.file_name()?.to_ascii_lowercase()))
    };
    target(first).is_some_and(|first| Some(first) == target(second))
}

/// Fails if an existing file is not writable. Renaming over a file needs only write permission on its folder, so the
/// system would not check this.
fn require_writable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("the file is read-only")),
        Ok(_) => File::options().write(true).open(path).map(drop),
        Err(_) => Ok(()),
    }
}

/// Creates an unnamed temporary file. Errors are reworded, because the system's message would name a file that the
/// user never asked for.
fn temp_file_in(folder: &Path) -> io::Result<File> {
    tempfile::tempfile_in(folder).map_err(|error| match error.kind() {
        _ if !folder.is_dir() => io::Error::other(format!("there is no folder {}", folder.display())),
        ErrorKind::PermissionDenied => {
            io::Error::other(format!("you may not make files in the folder {}", folder.display()))
        }
        _ => error,
    })
}

/// `name-001.png` for `name.png`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:03}"));
    path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
    path.with_file_name(name)
}

impl Staging {
    fn new(target: &Path, temp_file: io::Result<File>) -> Result<Self, Failure> {
        let temp_file = temp_file.map_err(|error| write_failure(target, error))?;
        Ok(Self {
            target: target.to_owned(),
            temp_file: BufWriter::with_capacity(1 << 16, temp_file),
            files: Vec::new(),
        })
    }

    /// Stages a single file. A path that cannot be written fails here, before any work.
    pub fn for_file(path: &Path) -> Result<Self, Failure> {
        let mut staging =
            Self::new(path, follow_links(path).and_then(|real| temp_file_in(folder_of(&real))))?;
        staging.start_file(path.to_owned())?;
        Ok(staging)
    }

    /// Stages files for a folder. If the folder does not exist, `commit` creates it.
    pub fn for_folder(folder: &Path) -> Result<Self, Failure> {
        Self::new(
            folder,
            temp_file_in(folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."))),
        )
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Starts the next file, which receives all later writes.
    pub fn start_file(&mut self, path: PathBuf) -> Result<(), Failure> {
        require_writable(&path).map_err(|error| write_failure(&path, error))?;
        let start = self.files.last().map_or(0, |last| last.start + last.length);
        self.files.push(StagedFile { path, start, length: 0 });
        Ok(())
    }

    /// Starts another file, for a format that holds one puzzle. Once there are two files, the first gets a number too.
    pub fn start_numbered_file(&mut self) -> Result<(), Failure> {
        if let [only] = &mut self.files[..] {
            only.path = numbered(&self.target, 1);
            require_writable(&only.path).map_err(|error| write_failure(&only.path, error))?;
        }
        self.start_file(numbered(&self.target, self.files.len() + 1))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.files.last_mut().into_iter().for_each(|file| file.length += bytes.len() as u64);
        self.temp_file.write_all(bytes).map_err(|error| write_failure(&self.target, error))
    }

    /// The first staged file whose path already exists.
    pub fn existing(&self) -> Option<&Path> {
        self.files.iter().map(|file| file.path.as_path()).find(|path| path.exists())
    }

    /// Moves the files into place, if the guard allows every one. Existing files are untouched until then.
    pub fn commit(self, contents: Contents) -> Result<(), Failure> {
        let temp_file =
            self.temp_file.into_inner().map_err(|error| write_failure(&self.target, error.into_error()))?;
        let bytes_of = |file: &StagedFile| {
            let start = (&temp_file).seek(SeekFrom::Start(file.start));
            start.map(|_| (&temp_file).take(file.length)).map_err(|error| write_failure(&file.path, error))
        };
        self.files.iter().try_for_each(|file| guard::check(&file.path, contents, bytes_of(file)?))?;
        self.files.iter().try_for_each(|file| {
            replace(&file.path, bytes_of(file)?).map_err(|error| write_failure(&file.path, error))
        })
    }
}

/// Writes some named texts into a folder, which is made if need be. No file is replaced unless the guard allows all.
pub fn save_in_folder<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<(), Failure> {
    let mut staging = Staging::for_folder(folder)?;
    for (name, text) in files {
        staging.start_file(folder.join(name))?;
        staging.write(text.as_bytes())?;
    }
    staging.commit(Contents::Other)
}

/// Atomically replaces or creates the file at `path`.
fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let path = follow_links(path)?;
    // Declared first so that it is dropped last, after the copy has been renamed or deleted.
    let signals = SignalGuard::hold();
    // `File::create_new` gives the copy the usual permissions of a new file.
    let mut copy = tempfile::Builder::new().make_in(folder_of(&path), |name| File::create_new(name))?;
    io::copy(&mut content, copy.as_file_mut())?;
    if let Ok(old) = fs::metadata(&path) {
        copy.as_file().set_permissions(old.permissions())?;
        copy.as_file().sync_all()?;
    }
    if signals.any_pending() {
        return Err(ErrorKind::Interrupted.into());
    }
    copy.persist(path).map(drop).map_err(|error| error.error)
}
