//! Numbered files, for formats that hold one puzzle each. None is in place until all are made.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::destination::{replace, require_writable, scratch_beside};
use crate::status::Failure;

pub struct Series {
    path: PathBuf,
    /// The files end to end.
    drafts: File,
    lengths: Vec<u64>,
}

fn failure(path: &Path, error: io::Error) -> Failure {
    Failure::Write { target: path.display().to_string(), error }
}

/// `name-001.png` for `name.png`.
fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number:03}"));
    path.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
    path.with_file_name(name)
}

impl Series {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let drafts = scratch_beside(path).map_err(|error| failure(path, error))?;
        Ok(Self { path: path.to_owned(), drafts, lengths: Vec::new() })
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.lengths.push(bytes.len() as u64);
        let path = numbered(&self.path, self.lengths.len() as u64);
        require_writable(&path)
            .and_then(|()| self.drafts.write_all(bytes))
            .map_err(|error| failure(&path, error))
    }

    /// The first of the files that is there already.
    pub fn existing(&self) -> Option<PathBuf> {
        (1..=self.lengths.len() as u64).map(|number| numbered(&self.path, number)).find(|path| path.exists())
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.drafts.rewind().map_err(|error| failure(&self.path, error))?;
        (1..).zip(&self.lengths).try_for_each(|(number, &length)| {
            let path = numbered(&self.path, number);
            let real_path = path.canonicalize().unwrap_or_else(|_| path.clone());
            replace(&real_path, &mut (&self.drafts).take(length)).map_err(|error| failure(&path, error))
        })
    }
}
