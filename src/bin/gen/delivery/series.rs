//! Several files: numbered ones for a format that holds one puzzle, or dated ones for days. None is in place until all are made.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::destination::{replace, require_writable, scratch_beside};
use crate::console::Console;
use crate::input::read_text;
use crate::status::Failure;

pub struct Series {
    path: PathBuf,
    /// The files end to end.
    drafts: File,
    /// The name and length of each.
    files: Vec<(PathBuf, u64)>,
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

/// The day that a folder has already, or null. One that cannot be read may hold puzzles, so it is not written over.
fn day_at(path: &Path) -> Result<Value, Failure> {
    let text = if path.is_file() { read_text(path)? } else { String::new() };
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_str(&text).map_err(|error| {
        let reason =
            format!("its puzzles would be lost, as its JSON is broken ({error}); mend it or remove it");
        failure(path, io::Error::other(reason))
    })
}

impl Series {
    /// Files to be numbered after `path`.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let drafts = scratch_beside(path).map_err(|error| failure(path, error))?;
        Ok(Self { path: path.to_owned(), drafts, files: Vec::new() })
    }

    /// Files to be dated in a folder, which is made if need be.
    pub fn in_folder(folder: &Path) -> Result<Self, Failure> {
        fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
        Self::new(&folder.join("day.json"))
    }

    pub fn add_numbered(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.add(numbered(&self.path, self.files.len() as u64 + 1), bytes)
    }

    /// Takes the JSON of a day, and passes over anything else. If the folder has that day already, it keeps
    /// the puzzles that this one has no others for.
    pub fn add_day(&mut self, bytes: &[u8], console: &Console) -> Result<(), Failure> {
        let mut day: Value = serde_json::from_slice(bytes).unwrap_or_default();
        let Some(date) = day["printDate"].as_str() else { return Ok(()) };
        let path = self.path.with_file_name(format!("{date}.json"));
        let old = day_at(&path)?;
        let is_filled = |day: &Value, slot: &str| day[slot]["dominoes"].is_array();
        let mut kept = vec!["easy", "medium", "hard"];
        kept.retain(|slot| is_filled(&old, slot) && !is_filled(&day, slot));
        if kept.is_empty() {
            return self.add(path, bytes);
        }
        for &slot in &kept {
            day[slot] = old[slot].clone();
        }
        if day["editor"] == "" && old["editor"].is_string() {
            day["editor"] = old["editor"].clone();
        }
        console.note(&format!("{} keeps its {}", path.display(), kept.join(" and ")));
        self.add(path, format!("{day}\n").as_bytes())
    }

    fn add(&mut self, path: PathBuf, bytes: &[u8]) -> Result<(), Failure> {
        require_writable(&path)
            .and_then(|()| self.drafts.write_all(bytes))
            .map_err(|error| failure(&path, error))?;
        self.files.push((path, bytes.len() as u64));
        Ok(())
    }

    /// The first of the files that is there already.
    pub fn existing(&self) -> Option<PathBuf> {
        self.files.iter().map(|(path, _)| path).find(|path| path.exists()).cloned()
    }

    pub fn commit(mut self) -> Result<(), Failure> {
        self.drafts.rewind().map_err(|error| failure(&self.path, error))?;
        self.files.iter().try_for_each(|(path, length)| {
            let real_path = path.canonicalize().unwrap_or_else(|_| path.clone());
            replace(&real_path, &mut (&self.drafts).take(*length)).map_err(|error| failure(path, error))
        })
    }
}
