//! Reads the `results.csv` that a playable page saves.

use pipsmith_puzzles::Level;

const REQUIRED_COLUMNS: [&str; 4] = ["id", "level", "effort", "seconds"];

/// A puzzle that a player solved unaided.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Win {
    pub level: Level,
    pub effort: f64,
    pub seconds: f64,
}

/// One row of a results file.
pub(crate) struct ResultRow {
    /// The row's number in a spreadsheet, where the header is 1.
    pub number: u64,
    /// `None` if the file has no such column.
    pub player: Option<String>,
    pub id: String,
    /// `None` if the player had a hint, or there is no time or no grade.
    pub win: Option<Win>,
}

/// The rows of a file, or what is wrong with it. A spreadsheet may have changed its delimiter, and the case of its header.
pub(crate) fn read(text: &str) -> Result<Vec<ResultRow>, String> {
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).trim(csv::Trim::All).from_reader(text.as_bytes());
    let header = reader.headers().map_err(|error| error.to_string())?.clone();
    let position = |column: &str| header.iter().position(|own| own.eq_ignore_ascii_case(column));
    if let Some(column) = REQUIRED_COLUMNS.into_iter().find(|column| position(column).is_none()) {
        return Err(format!(
            "the first line has no column {column}; it must name {}",
            REQUIRED_COLUMNS.join(", ")
        ));
    }
    let row = |(number, record): (u64, csv::Result<csv::StringRecord>)| {
        let record = record.map_err(|error| error.to_string())?;
        read_row(number, |column| record.get(position(column)?))
            .map_err(|cause| format!("row {number}: {cause}"))
    };
    (2..).zip(reader.records()).map(row).collect()
}

fn read_row<'a>(number: u64, cell: impl Fn(&str) -> Option<&'a str>) -> Result<ResultRow, String> {
    let filled = |column: &str| cell(column).filter(|text| !text.is_empty());
    let positive = |column: &str| match filled(column) {
        None => Ok(None),
        Some(text) => match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number).filter(|&number| number > 0.0)),
            _ => Err(format!("{column} is \"{text}\"; write a plain number, such as 83.5")),
        },
    };
    let level = filled("level")
        .map(|name| Level::from_name(name).ok_or(format!("\"{name}\" is not a level")))
        .transpose()?;
    let win = match (level, positive("effort")?, positive("seconds")?, positive("hints")?) {
        (Some(level), Some(effort), Some(seconds), None) => Some(Win { level, effort, seconds }),
        _ => None,
    };
    // Either fault would make one player of several.
    match cell("player") {
        Some("") if win.is_some() => Err("the player is blank; name one in every row".to_owned()),
        Some(name) if name.contains(char::REPLACEMENT_CHARACTER) => {
            Err("the file is not in UTF-8; save it as that".to_owned())
        }
        player => Ok(ResultRow {
            number,
            player: player.map(str::to_owned),
            id: cell("id").unwrap_or_default().to_owned(),
            win,
        }),
    }
}
