//! A booklet or a playable page, which is made from all its puzzles at once.

use pipsmith_puzzles::Entry;
use pipsmith_solvers::Step;

use super::Writer;
use crate::Error;
use crate::error::Cause;

#[derive(Default)]
pub(super) struct Collection {
    entries: Vec<Entry>,
    #[cfg(feature = "page")]
    hints: Vec<Vec<pipsmith_output::play::Hint>>,
    #[cfg(feature = "pdf")]
    pub walkthroughs: Vec<pipsmith_output::picture::Walkthrough>,
}

impl Collection {
    #[cfg_attr(not(feature = "page"), expect(unused_variables))]
    pub fn add(&mut self, entry: Entry, steps: &[Step]) {
        self.entries.push(entry);
        #[cfg(feature = "page")]
        self.hints.push(super::hints::hints(steps));
    }

    #[cfg(feature = "page")]
    pub fn to_html(&self, writer: &Writer) -> Result<Vec<u8>, Error> {
        let page = pipsmith_output::play::to_html(writer.view.title.as_deref(), &self.entries, &self.hints);
        page.map(String::into_bytes).map_err(Cause::into_error)
    }

    #[cfg(feature = "pdf")]
    pub fn to_pdf(&self, writer: &Writer) -> Result<Vec<u8>, Error> {
        if !self.walkthroughs.is_empty() {
            if !self.entries.is_empty() {
                return Err(Error::refused("one pdf holds either puzzles or their moves"));
            }
            let pdf = pipsmith_output::picture::Walkthrough::to_pdf(&self.walkthroughs, writer.booklet.paper);
            return pdf.map_err(Cause::into_error);
        }
        let mut options = writer.booklet.clone();
        options.title.clone_from(&writer.view.title);
        options.solutions = writer.solutions;
        pipsmith_output::booklet::to_pdf(&self.entries, &options).map_err(Cause::into_error)
    }
}
