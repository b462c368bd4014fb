//! Shell completions and the man page, both made from the command-line definition.

use std::io;

use clap::Args;
use clap_complete::Shell;

use crate::delivery::Destination;
use crate::help;
use crate::status::{Failure, Status};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Examples:
  gen completions bash > gen.bash")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Status, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut help::command(), "gen", &mut script);
        Destination::save(None, &script).map(|()| Status::Done)
    }
}

/// Print the man page
#[derive(Args)]
#[command(after_help = "Examples:
  gen man > gen.1")]
pub struct Man {}

impl Man {
    pub fn run() -> Result<Status, Failure> {
        let mut command = help::command().disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let rendered = clap_mangen::Man::new(command.clone())
            .render_title(&mut page)
            .and_then(|()| render(&command, true, &mut page));
        rendered.map_err(|error| Failure::Write { target: "the man page".into(), error })?;
        Destination::save(None, &page).map(|()| Status::Done)
    }
}

/// Appends a command and its subcommands to the page. Each subcommand becomes one section.
fn render(command: &clap::Command, is_root: bool, page: &mut Vec<u8>) -> io::Result<()> {
    let man = clap_mangen::Man::new(command.clone());
    let mut body = Vec::new();
    if is_root {
        man.render_name_section(&mut body)?;
    }
    man.render_synopsis_section(&mut body)?;
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default().replace('-', "\\-");
    let body = format!("{}.PP\n.nf\n{examples}\n.fi\n", String::from_utf8_lossy(&body));
    let heading = command.get_bin_name().unwrap_or_default().to_uppercase();
    page.extend(
        if is_root { body } else { format!(".SH \"{heading}\"\n{}", body.replace(".SH ", ".SS ")) }.bytes(),
    );
    command.get_subcommands().try_for_each(|command| render(command, false, page))
}
