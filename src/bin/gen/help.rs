//! Trims each command's help to its own flags. Commands share groups of flags, of which some apply to only one format.
//! A hidden flag is still parsed, so that its error can say where it belongs.

use clap::builder::PossibleValue;
use clap::{Arg, Command, CommandFactory};
use pipsmith::Format;

use crate::Cli;

/// Flags that are shown only by the commands that write this format.
const FLAGS_OF_ONE_FORMAT: [(&str, Format); 3] =
    [("editor", Format::NytDay), ("no_hints", Format::Html), ("no_passes", Format::Cover)];
/// Flags that these commands share with others, but have no use for. `solve` always shows solutions, and the rest are
/// only for Pips.
const UNUSED_FLAGS: [(&str, &str); 4] =
    [("solve", "solutions"), ("passes", "wrap"), ("hardness", "wrap"), ("tree", "wrap")];
/// What `-o` also does in the commands that write this format.
const OUTPUT_NOTES: [(&str, Format); 2] =
    [("Several pictures get numbered names", Format::Png), ("nyt-day also takes a folder", Format::NytDay)];
/// Commands that only print a fixed text, and so have no use for the global flags.
const PRINTING_COMMANDS: [&str; 3] = ["schema", "completions", "man"];

/// The definition of the command line, for parsing, the man page and completions.
pub fn command() -> Command {
    let root = Cli::command();
    let hidden_globals: Vec<Arg> = root.get_arguments().map(|flag| flag.clone().hide(true)).collect();
    root.mut_subcommands(|command| {
        if PRINTING_COMMANDS.contains(&command.get_name()) {
            command.args(&hidden_globals)
        } else {
            for_its_formats(command)
        }
    })
}

fn for_its_formats(command: Command) -> Command {
    let format_flag = command.get_arguments().find(|flag| flag.get_id() == "format");
    let formats: Vec<PossibleValue> = format_flag.map(Arg::get_possible_values).unwrap_or_default();
    let writes =
        |format: Format| formats.iter().any(|own| !own.is_hide_set() && own.get_name() == format.name());
    let name = command.get_name().to_owned();
    let trim = |flag: Arg| {
        if flag.get_id() == "output" {
            let own = flag.get_help().map(ToString::to_string).unwrap_or_default();
            let notes = OUTPUT_NOTES.into_iter().filter(|&(_, format)| writes(format));
            return flag.help(notes.fold(own, |help, (note, _)| format!("{help}. {note}")));
        }
        let is_foreign =
            FLAGS_OF_ONE_FORMAT.iter().any(|&(id, format)| flag.get_id() == id && !writes(format));
        if is_foreign || UNUSED_FLAGS.contains(&(&name, flag.get_id().as_str())) {
            flag.hide(true)
        } else {
            flag
        }
    };
    command.mut_args(trim).mut_subcommands(for_its_formats)
}
