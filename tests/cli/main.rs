//! End-to-end tests that run `gen` from a shell. Ignored tests are slow, or need outside programs or the shared data;
//! `.ci/run` and `.ci/release` run them, except the full soaks.

mod analyses;
mod answers;
mod authoring;
mod books;
mod budgets;
mod commands;
mod compatibility;
mod days;
mod documented;
mod files;
mod formats;
mod hints;
mod input_format;
mod lattices;
mod library_parity;
mod outside;
mod overwriting;
mod proofs;
mod publishing;
mod report;
mod schema;
mod shards;
mod shared_data;
mod soak;
mod stress;
mod studies;
mod tricky_inputs;
mod windows;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The exit code and output of a shell script.
#[derive(Debug)]
struct CommandOutput {
    code: i32,
    stdout: String,
    stderr: String,
}

impl CommandOutput {
    /// Asserts the exit code, and that nothing panicked.
    #[track_caller]
    fn exits(self, code: i32) -> Self {
        assert!(self.code == code && !self.stderr.contains("panicked"), "{self:?}");
        self
    }

    /// Asserts that standard output or standard error contains `words`.
    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.stdout.contains(words) || self.stderr.contains(words), "no {words:?} in {self:?}");
        self
    }

    /// Parses standard output as JSON Lines.
    fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every record, without quotes.
    fn column(&self, field: &str) -> Vec<String> {
        self.records()
            .iter()
            .map(|record| record[field].as_str().map_or(record[field].to_string(), str::to_owned))
            .collect()
    }
}

/// A temporary folder in which to run shell scripts.
struct TestDir(tempfile::TempDir);

impl TestDir {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Runs a script in bash with `-e` and `pipefail`. `gen` is on the path, and `$ROOT` is the repository's root.
    /// To test another build of `gen`, name its folder in `GEN_FOLDER`.
    fn run(&self, script: &str) -> CommandOutput {
        let built = Path::new(env!("CARGO_BIN_EXE_gen")).parent().unwrap();
        let folder = std::env::var_os("GEN_FOLDER").map_or(built.to_owned(), PathBuf::from);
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
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        CommandOutput { code: output.status.code().unwrap_or(-1), stdout, stderr }
    }

    /// Runs a script that must succeed, and returns its standard output.
    #[track_caller]
    fn stdout_of(&self, script: &str) -> String {
        self.run(script).exits(0).stdout
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }
}

const UNIQUE: &str = "3x2:6ah1ca8";
const AMBIGUOUS: &str = "4x3:89c83eb61634";
const UNSOLVABLE: &str = "3x2:6av1ca8";
