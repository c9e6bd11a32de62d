//! A whole file of steps, which can be written back with other steps and all else as it was.

use std::collections::VecDeque;
use std::io::BufReader;

use foldhash::HashMap;

use super::cells::Cells;
use super::error::StepsError;
use super::lines::{Encoding, read_line};
use super::numbering::Ids;
use super::parse::{Statement, Step};
use super::print::{Earlier, Printer};
use super::reader::LineParser;
use super::renamed::Renamed;
use crate::id::Id;
use crate::interaction::Interaction;
use crate::limits::LimitError;
use crate::source::Source;
use crate::text::as_utf8;

/// The steps of a file, with its comments, its blank lines and its spelling. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct StepsFile {
    encoding: Encoding,
    cells: Cells,
    source: Source,
    lines: Vec<Line>,
}

#[derive(Clone, Debug)]
struct Line {
    text: String,
    end: &'static str,
    statement: Statement,
}

/// A file with other steps.
#[derive(Debug)]
pub struct Rewritten {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What the baseline and the answers must follow. It is empty if the IDs were pinned.
    pub renamed: Renamed,
}

impl Line {
    fn step(&self) -> Option<&Step> {
        match &self.statement {
            Statement::Step(step) => Some(step),
            Statement::Nothing | Statement::Source(_) => None,
        }
    }
}

impl StepsFile {
    /// Reads UTF-8, or UTF-16 with a byte-order mark.
    pub fn parse(bytes: &[u8], cells: Cells) -> Result<Self, StepsError> {
        let mut input = BufReader::new(as_utf8(bytes));
        let mut parser = LineParser::new(cells);
        let mut lines = Vec::new();
        while let Some(raw) = read_line(&mut input).expect("bytes in memory can be read") {
            let (text, statement) = parser.next(raw.bytes)?;
            lines.push(Line {
                text,
                end: raw.end,
                statement,
            });
        }
        Ok(Self {
            encoding: Encoding::of(bytes),
            cells: parser.cells,
            source: parser.source,
            lines,
        })
    }

    /// Where the record came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Its interactions.
    pub fn steps(&self) -> impl Iterator<Item = &Interaction> {
        let steps = self.lines.iter().filter_map(Line::step);
        steps.map(|step| &step.interaction)
    }

    /// The file with these steps, each of which takes the line that has its ID.
    ///
    /// A line whose step is the same stays as it is, and no comment is dropped. A new step comes
    /// right after the one before it.
    pub fn rewrite(
        &self,
        source: &Source,
        steps: &[Interaction],
        ids: Ids,
    ) -> Result<Rewritten, LimitError> {
        let mut places = Places::of(&self.lines);
        let mut printer = Printer::new(ids, self.cells.clone());
        let mut renamed = Renamed::default();
        let mut output = Output::new(self, source);
        for step in steps {
            let place = places.take(step, output.copied);
            if let Some(index) = place {
                output.copy_up_to(index);
                output.copied += 1;
            }
            let line = place.map(|index| &self.lines[index]);
            let earlier = line.and_then(|line| {
                let step = line.step()?;
                let text = &line.text;
                Some(Earlier { text, step })
            });
            let (text, id) = printer.revise(step, earlier, output.lines.len() + 1)?;
            renamed.note(&step.id, id);
            let end = line.map_or(output.usual_end, |line| line.end);
            output.lines.push((text, end));
        }
        output.copy_up_to(self.lines.len());
        Ok(Rewritten {
            bytes: self.encoding.encode(output.into_text()),
            renamed,
        })
    }
}

/// The indexes of the lines that have each ID. Only an odd record has one twice.
struct Places<'a>(HashMap<&'a Id, VecDeque<usize>>);

impl<'a> Places<'a> {
    fn of(lines: &'a [Line]) -> Self {
        let mut by_id: HashMap<_, VecDeque<_>> = HashMap::default();
        for (index, line) in lines.iter().enumerate() {
            if let Some(step) = line.step() {
                let indexes = by_id.entry(&step.interaction.id).or_default();
                indexes.push_back(index);
            }
        }
        Self(by_id)
    }

    /// The step's line, unless that is before `first`, as it is for a step that has been moved.
    fn take(&mut self, step: &'a Interaction, first: usize) -> Option<usize> {
        let indexes = self.0.get_mut(&step.id)?;
        while indexes.pop_front_if(|index| *index < first).is_some() {}
        indexes.pop_front()
    }
}

/// The lines of the new file.
struct Output<'a> {
    earlier: &'a [Line],
    /// How many of the earlier lines have been dealt with.
    copied: usize,
    usual_end: &'static str,
    lines: Vec<(String, &'static str)>,
}

impl<'a> Output<'a> {
    /// Starts with all that comes before the first step.
    fn new(file: &'a StepsFile, source: &Source) -> Self {
        let mut ends = file.lines.iter().map(|line| line.end);
        let mut output = Self {
            earlier: &file.lines,
            copied: 0,
            usual_end: ends.find(|end| !end.is_empty()).unwrap_or("\n"),
            lines: Vec::new(),
        };
        let is_same_source = *source == file.source;
        if !is_same_source && let Some(text) = Printer::source_line(source) {
            output.lines.push((text, output.usual_end));
        }
        for line in file.lines.iter().take_while(|line| line.step().is_none()) {
            if is_same_source || matches!(line.statement, Statement::Nothing) {
                output.lines.push((line.text.clone(), line.end));
            }
            output.copied += 1;
        }
        output
    }

    /// Copies what is no step. Of a step, which has been dropped, only its comment stays.
    fn copy_up_to(&mut self, end: usize) {
        for line in &self.earlier[self.copied..end] {
            let Some(step) = line.step() else {
                self.lines.push((line.text.clone(), line.end));
                continue;
            };
            let comment = line.text[step.end..].trim_start();
            if !comment.is_empty() {
                let indent = &line.text[..step.words[0].span.start];
                self.lines.push((format!("{indent}{comment}"), line.end));
            }
        }
        self.copied = end;
    }

    fn into_text(self) -> String {
        let mut text = String::new();
        let mut lines = self.lines.iter().peekable();
        while let Some((line, end)) = lines.next() {
            let needs_end = end.is_empty() && lines.peek().is_some();
            text += line;
            text += if needs_end { self.usual_end } else { end };
        }
        text
    }
}
