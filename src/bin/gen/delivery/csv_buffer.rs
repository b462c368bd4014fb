//! Buffers CSV rows in a temporary file. The header must be written first, but even the last puzzle may add a column.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use pipsmith::write::{CsvColumns, CsvRow};

use super::Destination;
use crate::status::Failure;

pub struct CsvBuffer {
    file: BufWriter<File>,
    columns: CsvColumns,
}

fn temp_file_failure(error: impl Into<io::Error>) -> Failure {
    Failure::Write { target: "a temporary file".into(), error: error.into() }
}

impl CsvBuffer {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile().map_err(temp_file_failure)?),
            columns: CsvColumns::default(),
        })
    }

    pub fn add(&mut self, row: &CsvRow) -> Result<(), Failure> {
        self.columns.add_for_row(row);
        serde_json::to_writer(&mut self.file, row).map_err(temp_file_failure)?;
        self.file.write_all(b"\n").map_err(temp_file_failure)
    }

    pub fn write_to(&mut self, destination: &mut Destination) -> Result<(), Failure> {
        self.file.rewind().map_err(temp_file_failure)?;
        destination.write(self.columns.header().as_bytes())?;
        BufReader::new(self.file.get_ref()).lines().try_for_each(|line| {
            let row = serde_json::from_str(&line.map_err(temp_file_failure)?).map_err(temp_file_failure)?;
            destination.write(self.columns.line(row).as_bytes())
        })
    }
}
