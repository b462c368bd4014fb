//! `gen` as its users run it. Ignored tests need outside programs or the shared data; .ci/run has both.

mod analyses;
mod answers;
mod books;
mod commands;
mod days;
mod documented;
mod faults;
mod files;
mod formats;
mod front_door;
mod hints;
mod lattices;
mod limits;
mod outside;
mod overwriting;
mod promises;
mod report;
mod setting;
mod shards;
mod shared_data;
mod soak;
mod stress;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// What a shell command did.
#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert!(self.code == code && !self.err.contains("panicked"), "{self:?}");
        self
    }

    /// Checks that standard output or standard error has these words.
    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.out.contains(words) || self.err.contains(words), "no {words:?} in {self:?}");
        self
    }

    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every record, without quotes.
    fn column(&self, field: &str) -> Vec<String> {
        self.records()
            .iter()
            .map(|record| record[field].as_str().map_or(record[field].to_string(), str::to_owned))
            .collect()
    }
}

/// A scratch folder in which shell commands find `gen` on the path.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, script: &str) -> Ran {
        let folder = Path::new(env!("CARGO_BIN_EXE_gen")).parent().unwrap();
        let mut shell = Command::new("bash");
        shell
            .args(["-o", "pipefail", "-ec", script])
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        shell
            .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
            .env("ROOT", env!("CARGO_MANIFEST_DIR"));
        let output = shell.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Ran { code: output.status.code().unwrap_or(-1), out, err }
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn out(&self, script: &str) -> String {
        self.run(script).exits(0).out
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }
}

const UNIQUE: &str = "3x2:6ah1ca8";
const AMBIGUOUS: &str = "4x3:89c83eb61634";
const UNSOLVABLE: &str = "3x2:6av1ca8";
