//! Reading XML as a stream of interactions.

use std::io::Read;

use super::elements::{Element, Elements, Tag, XmlError, error, excerpt};
use crate::limits::{self, MAX_DATA, MAX_TEXT};
use crate::{Datum, Interaction, LimitError, Source};

/// The interactions of an XML record, in order. It stops after its first error.
pub struct XmlReader<'a> {
    elements: Elements<'a>,
    source: Source,
    is_done: bool,
}

impl<'a> XmlReader<'a> {
    /// Reads all that comes before the first interaction.
    pub fn new(input: impl Read + 'a) -> Result<Self, XmlError> {
        let mut reader = Self {
            elements: Elements::new(input),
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
        let mut record = self.needed("Record")?;
        expect_name(&record, "Record")?;
        take_into(&mut record, [("Version", &mut self.source.record_version)])?;
        let mut next = self.needed("Interactions")?;
        if next.is("Source") {
            let Source {
                file,
                vendor,
                tool,
                version,
                date,
                ..
            } = &mut self.source;
            let fields = [
                ("File", file),
                ("Vendor", vendor),
                ("Tool", tool),
                ("Version", version),
                ("Date", date),
            ];
            take_into(&mut next, fields)?;
            self.close("Source")?;
            next = self.needed("Interactions")?;
        }
        expect_name(&next, "Interactions")?;
        next.finish()
    }

    fn read(&mut self) -> Result<Option<Interaction>, XmlError> {
        let Some(mut element) = self.child("Interaction", "Interactions")? else {
            self.close("Record")?;
            return match self.elements.next()? {
                Tag::EndOfFile => Ok(None),
                _ => Err(error(
                    self.elements.line(),
                    "the file goes on after </Record>",
                )),
            };
        };
        let line = element.line;
        let (id, mut path) = (element.required("ID")?, element.required("Path")?);
        if !path.ends_with('/') {
            path.push('/');
        }
        let mut interaction =
            Interaction::new(id.as_str().into(), &path, &element.required("Event")?);
        interaction.label = element.optional("Label").map(Into::into);
        if let Some(time) = element.optional("Time") {
            let cause = || {
                error(
                    line,
                    format!(
                        "Time `{}` is not a whole number of milliseconds",
                        excerpt(&time)
                    ),
                )
            };
            interaction.time = Some(time.trim().parse().map_err(|_| cause())?);
        }
        element.finish()?;
        if let Some(datas) = self.child("Datas", "Interaction")? {
            datas.finish()?;
            interaction.data = self.read_data()?;
            self.close("Interaction")?;
        }
        limits::check(&interaction).map_err(|cause| error(line, cause))?;
        Ok(Some(interaction))
    }

    fn read_data(&mut self) -> Result<Vec<Datum>, XmlError> {
        let (mut data, mut total) = (Vec::new(), 0);
        while let Some(mut element) = self.child("Data", "Datas")? {
            let line = element.line;
            let due = data.len() + 1;
            if let Some(number) = element
                .optional("Num")
                .filter(|number| number.trim().parse() != Ok(due))
            {
                return Err(error(
                    line,
                    format!("Num is `{}` where {due} is due", excerpt(&number)),
                ));
            }
            let (kind, value) = (element.required("Type")?, element.required("Value")?);
            element.finish()?;
            total += value.len();
            if due > MAX_DATA || total > MAX_TEXT {
                return Err(error(
                    line,
                    if due > MAX_DATA {
                        LimitError::Data
                    } else {
                        LimitError::Text
                    },
                ));
            }
            data.push(parse_datum(&kind, &value).map_err(|cause| error(line, cause))?);
            self.close("Data")?;
        }
        Ok(data)
    }

    fn needed(&mut self, name: &str) -> Result<Element, XmlError> {
        match self.elements.next()? {
            Tag::Start(element) => Ok(element),
            _ => Err(error(self.elements.line(), format!("there is no <{name}>"))),
        }
    }

    /// The next child of `parent`, or `None` at its end tag.
    fn child(&mut self, name: &str, parent: &str) -> Result<Option<Element>, XmlError> {
        match self.elements.next()? {
            Tag::Start(element) => expect_name(&element, name).map(|()| Some(element)),
            Tag::End => Ok(None),
            Tag::EndOfFile => Err(error(
                self.elements.line(),
                format!("the file ends before </{parent}>"),
            )),
        }
    }

    fn close(&mut self, name: &str) -> Result<(), XmlError> {
        // No element's name starts with `/`, so a child is refused as "expected </name>".
        self.child(&format!("/{name}"), name).map(|_| ())
    }
}

impl Iterator for XmlReader<'_> {
    type Item = Result<Interaction, XmlError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let item = self.read().transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}

fn expect_name(element: &Element, name: &str) -> Result<(), XmlError> {
    if element.is(name) {
        return Ok(());
    }
    Err(error(
        element.line,
        format!("expected <{name}>, found <{}>", excerpt(&element.name)),
    ))
}

fn take_into<const N: usize>(
    element: &mut Element,
    fields: [(&str, &mut String); N],
) -> Result<(), XmlError> {
    for (name, field) in fields {
        if let Some(value) = element.optional(name) {
            *field = value;
        }
    }
    element.finish()
}

/// A value of the type with this name. The error is the cause.
pub(crate) fn parse_datum(kind: &str, value: &str) -> Result<Datum, String> {
    let number = value.trim();
    let datum = match kind.trim().to_ascii_uppercase().as_str() {
        "CHAR" => return Ok(value.into()),
        "SHORT" => number.parse().ok().map(Datum::Short),
        "USHORT" => number.parse().ok().map(Datum::UShort),
        "INT" => number.parse().ok().map(Datum::Int),
        "UINT" => number.parse().ok().map(Datum::UInt),
        "LONG" => number.parse().ok().map(Datum::Long),
        "ULONG" => number.parse().ok().map(Datum::ULong),
        "FLOAT" => number.parse().ok().map(Datum::Float),
        "DOUBLE" => number.parse().ok().map(Datum::Double),
        _ => {
            let known = "CHAR, SHORT, USHORT, INT, UINT, LONG, ULONG, FLOAT and DOUBLE";
            return Err(format!(
                "there is no type `{}`; the types are {known}",
                excerpt(kind)
            ));
        }
    };
    // Too large a real parses as infinity, which is not what was written.
    let has_digits = number.contains(|c: char| c.is_ascii_digit());
    datum
        .filter(|datum| !(has_digits && datum.real().is_some_and(f64::is_infinite)))
        .ok_or_else(|| {
            let hint = if number.contains(',') {
                " (write a decimal point, and no commas)"
            } else {
                ""
            };
            format!("`{}` does not fit the type {kind}{hint}", excerpt(value))
        })
}
