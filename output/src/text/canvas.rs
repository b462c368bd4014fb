//! A character grid for composing terminal art.

use anstyle::Style;

/// A grid of styled characters that grows as it is written on.
#[derive(Default)]
pub(super) struct Canvas(Vec<Vec<(char, Style)>>);

const BLANK: (char, Style) = (' ', Style::new());

impl Canvas {
    pub fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    pub fn put(&mut self, row: usize, column: usize, symbol: char, style: Style) {
        self.0.resize_with(self.0.len().max(row + 1), Vec::new);
        let line = &mut self.0[row];
        line.resize(line.len().max(column + 1), BLANK);
        line[column] = (symbol, style);
    }

    pub fn write(&mut self, row: usize, column: usize, text: &str, style: Style) {
        text.chars().enumerate().for_each(|(nth, symbol)| self.put(row, column + nth, symbol, style));
    }

    pub fn paste(&mut self, top: usize, left: usize, other: &Self) {
        for (row, line) in other.0.iter().enumerate() {
            line.iter()
                .enumerate()
                .for_each(|(column, &(symbol, style))| self.put(top + row, left + column, symbol, style));
        }
    }

    pub fn render(&self, colour: bool) -> String {
        let mut text = String::new();
        for line in &self.0 {
            let end = line.iter().rposition(|&(symbol, _)| symbol != ' ').map_or(0, |last| last + 1);
            for run in line[..end].chunk_by(|a, b| !colour || a.1 == b.1) {
                let style = if colour { run[0].1 } else { Style::new() };
                let symbols = run.iter().map(|cell| cell.0).collect::<String>();
                text += &format!("{style}{symbols}{style:#}");
            }
            text.push('\n');
        }
        text
    }
}
