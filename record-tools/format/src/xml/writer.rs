//! Writing XML as a stream.

use std::io::{self, Write};

use super::spelling::Spelt;
use crate::interaction::Interaction;
use crate::source::Source;

/// Writes interactions as XML, one element a line so that differences read well.
#[derive(Debug)]
pub struct XmlWriter<W> {
    output: W,
}

impl<W: Write> XmlWriter<W> {
    /// Writes all that comes before the first interaction.
    pub fn new(mut output: W, source: &Source) -> io::Result<Self> {
        writeln!(output, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            output,
            r#"<Record Version="{}">"#,
            Spelt(&source.record_version)
        )?;
        writeln!(
            output,
            r#"  <Source File="{}" Vendor="{}" Tool="{}" Version="{}" Date="{}"/>"#,
            Spelt(&source.file),
            Spelt(&source.vendor),
            Spelt(&source.tool),
            Spelt(&source.version),
            Spelt(&source.date),
        )?;
        writeln!(output, "  <Interactions>")?;
        Ok(Self { output })
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> io::Result<()> {
        let Interaction {
            id,
            path,
            event,
            time,
            label,
            data,
            cells: _,
        } = interaction;
        let out = &mut self.output;
        let id = id.key();
        write!(
            out,
            r#"    <Interaction ID="{}" Path="{}" Event="{}""#,
            Spelt(&id),
            Spelt(path.as_str()),
            Spelt(event)
        )?;
        if let Some(time) = time {
            write!(out, r#" Time="{time}""#)?;
        }
        if let Some(label) = label {
            write!(out, r#" Label="{}""#, Spelt(label))?;
        }
        writeln!(out, ">\n      <Datas>")?;
        for (number, datum) in (1..).zip(data) {
            let type_name = datum.type_name();
            let value = datum.to_string();
            writeln!(
                out,
                r#"        <Data Num="{number}" Type="{type_name}" Value="{}"/>"#,
                Spelt(&value)
            )?;
        }
        writeln!(out, "      </Datas>\n    </Interaction>")
    }

    /// Closes the document, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        writeln!(self.output, "  </Interactions>\n</Record>")?;
        self.output.flush()?;
        Ok(self.output)
    }
}
