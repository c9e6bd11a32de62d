//! Reading XML as a stream of interactions.

use std::io::Read;

use super::datum::parse_datum;
use super::element::Element;
use super::error::{XmlError, excerpt};
use super::tags::{Tag, Tags};
use crate::datum::Datum;
use crate::interaction::Interaction;
use crate::limits::{self, LimitError, MAX_DATA, MAX_TEXT};
use crate::source::Source;

/// The interactions of an XML record, in order. It stops after its first error.
pub struct XmlReader<'a> {
    tags: Tags<'a>,
    source: Source,
    is_done: bool,
}

impl<'a> XmlReader<'a> {
    /// Reads all that comes before the first interaction.
    pub fn new(input: impl Read + 'a) -> Result<Self, XmlError> {
        let mut reader = Self {
            tags: Tags::new(input),
            source: Source::default(),
            is_done: false,
        };
        reader.read_head()?;
        Ok(reader)
    }

    /// Where the record came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    fn read_head(&mut self) -> Result<(), XmlError> {
        let mut record = self.start_tag("Record")?;
        record.expect("Record")?;
        if let Some(version) = record.optional("Version") {
            self.source.record_version = version;
        }
        record.finish()?;

        let mut next = self.start_tag("Interactions")?;
        if next.is("Source") {
            self.read_source(next)?;
            next = self.start_tag("Interactions")?;
        }
        next.expect("Interactions")?;
        next.finish()
    }

    fn read_source(&mut self, mut element: Element) -> Result<(), XmlError> {
        let fields = [
            ("File", &mut self.source.file),
            ("Vendor", &mut self.source.vendor),
            ("Tool", &mut self.source.tool),
            ("Version", &mut self.source.version),
            ("Date", &mut self.source.date),
        ];
        for (name, field) in fields {
            if let Some(value) = element.optional(name) {
                *field = value;
            }
        }
        element.finish()?;
        self.end_tag("Source")
    }

    fn read_interaction(&mut self) -> Result<Option<Interaction>, XmlError> {
        let Some(mut element) = self.child("Interaction", "Interactions")? else {
            self.read_tail()?;
            return Ok(None);
        };
        let mut interaction = take_interaction(&mut element)?;
        if let Some(datas) = self.child("Datas", "Interaction")? {
            datas.finish()?;
            interaction.data = self.read_data()?;
            self.end_tag("Interaction")?;
        }
        limits::check(&interaction).map_err(|limit| element.error(limit))?;
        Ok(Some(interaction))
    }

    fn read_data(&mut self) -> Result<Vec<Datum>, XmlError> {
        let mut data = Vec::new();
        let mut text_length = 0;
        while let Some(mut element) = self.child("Data", "Datas")? {
            let due = data.len() + 1;
            if let Some(number) = element.optional("Num")
                && number.trim().parse() != Ok(due)
            {
                let number = excerpt(&number);
                return Err(element.error(format!("Num is `{number}` where {due} is due")));
            }
            let type_name = element.required("Type")?;
            let value = element.required("Value")?;
            element.finish()?;

            // These limits bound what is held in memory, so they cannot wait for the last datum.
            text_length += value.len();
            if due > MAX_DATA {
                return Err(element.error(LimitError::Data));
            }
            if text_length > MAX_TEXT {
                return Err(element.error(LimitError::Text));
            }
            data.push(parse_datum(&type_name, &value).map_err(|cause| element.error(cause))?);
            self.end_tag("Data")?;
        }
        Ok(data)
    }

    fn read_tail(&mut self) -> Result<(), XmlError> {
        self.end_tag("Record")?;
        match self.tags.next()? {
            Tag::EndOfFile => Ok(()),
            _ => Err(self.tags.error("the file goes on after </Record>")),
        }
    }

    /// Any start tag. If there is none, the error says that `needed` is missing.
    fn start_tag(&mut self, needed: &str) -> Result<Element, XmlError> {
        match self.tags.next()? {
            Tag::Start(element) => Ok(element),
            _ => Err(self.tags.error(format!("there is no <{needed}>"))),
        }
    }

    /// The next child of `parent`, or `None` at its end tag.
    fn child(&mut self, name: &str, parent: &str) -> Result<Option<Element>, XmlError> {
        match self.tags.next()? {
            Tag::Start(element) => {
                element.expect(name)?;
                Ok(Some(element))
            }
            Tag::End => Ok(None),
            Tag::EndOfFile => Err(self.tags.error(format!("the file ends before </{parent}>"))),
        }
    }

    fn end_tag(&mut self, name: &str) -> Result<(), XmlError> {
        // No element's name starts with `/`, so a child is refused as "expected </name>".
        self.child(&format!("/{name}"), name)?;
        Ok(())
    }
}

impl Iterator for XmlReader<'_> {
    type Item = Result<Interaction, XmlError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let item = self.read_interaction().transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

/// The interaction that a start tag describes, with no data yet.
fn take_interaction(element: &mut Element) -> Result<Interaction, XmlError> {
    let id = element.required("ID")?;
    let mut path = element.required("Path")?;
    if !path.ends_with('/') {
        path.push('/');
    }
    let event = element.required("Event")?;
    let mut interaction = Interaction::new(id.as_str().into(), &path, &event);
    interaction.label = element.optional("Label").map(Into::into);
    if let Some(time) = element.optional("Time") {
        let Ok(milliseconds) = time.trim().parse() else {
            let time = excerpt(&time);
            let cause = format!("Time `{time}` is not a whole number of milliseconds");
            return Err(element.error(cause));
        };
        interaction.time = Some(milliseconds);
    }
    element.finish()?;
    Ok(interaction)
}
