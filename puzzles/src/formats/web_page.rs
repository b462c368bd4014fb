//! Task strings as puzzle-pipes.com carries them: `var task = '…';`, alone or in a saved page.

use super::lines::Lines;
use super::pattern;

/// Every task that a line of script sets.
pub(super) fn tasks_in(text: &str) -> impl Iterator<Item = &str> {
    let assignment = pattern!(r#"(?i)(?:var|let|const)\s+task\s*=\s*['"‘’“]([^'"‘’”]*)['"’”]"#);
    let found = text.contains('=').then(|| assignment.captures_iter(text));
    found.into_iter().flatten().map(|parts| parts.extract::<1>().1[0])
}

/// The tag that ends the page or the script that a line opens.
pub(super) fn closing_tag(text: &str) -> Option<&'static str> {
    let opening = pattern!(r"(?i)^(?:!doctype|html|(script))\b").captures(text.strip_prefix('<')?)?;
    Some(if opening.get(1).is_some() { "</script>" } else { "</html>" })
}

/// Takes lines up to the line with `closing_tag`, and returns each task in them with its line number.
pub(super) fn take_tasks(lines: &mut Lines, closing_tag: &str) -> Vec<(usize, String)> {
    let mut tasks = Vec::new();
    while let Some(line) = lines.next() {
        tasks.extend(tasks_in(&line.text).map(|task| (line.number, task.to_owned())));
        if line.text.to_ascii_lowercase().contains(closing_tag) {
            break;
        }
    }
    tasks
}
