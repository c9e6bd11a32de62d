//! A record in plain words, with what its steps asked and were told.

use std::io::{self, Write};
use std::mem;
use std::path::Path;

use dacapo_format::Interaction;
use dacapo_format::answers::{Exchange, Moment};
use dacapo_format::steps::Printer;
use dacapo_model::sentence;

use crate::answers;
use crate::sources::{Record, SourceError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum DescribeError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("the records differ")]
    Different,
    #[error("the steps are the same, but their questions or answers differ")]
    DifferentAnswers,
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

/// How much a description says.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    /// Numbered sentences.
    Sentences,
    /// Every value, and no numbers, which one new step would shift for all the rest.
    Full,
}

/// A side of a change.
#[derive(Clone, Copy)]
pub(crate) enum Side {
    Old,
    New,
}

impl Side {
    pub(crate) fn sign(self) -> char {
        match self {
            Self::Old => '-',
            Self::New => '+',
        }
    }
}

pub(crate) fn describe(
    source: &Path,
    detail: Detail,
    output: &mut impl Write,
) -> Result<(), DescribeError> {
    let record = Record::verified(source)?;
    // Git gives its converter a lone copy of an old record, but today's file in its place. Answers
    // that only one of them shows would all seem new, and git shows their own changes anyway.
    let is_for_git = matches!(detail, Detail::Full) && !source.is_dir();
    let mut stored = None;
    // Nothing says when a timer fired. It is shown as late as it may have, beside its answer.
    let mut of_timers = Vec::new();
    if !is_for_git {
        answers::verify(record.path())?;
        let mut lockstep = answers::verified(record.path())?;
        let mut of_start = lockstep.between_steps();
        of_timers = split_off_timers(&mut of_start);
        print_exchanges(of_start, detail, output)?;
        stored = Some(lockstep);
    }
    for (number, interaction) in (1..).zip(record) {
        let interaction = interaction?;
        let id = &interaction.id;
        let mut own = stored
            .as_mut()
            .map(|it| it.through(&interaction))
            .unwrap_or_default();
        if !own.is_empty() {
            let later = split_off_timers(&mut own);
            print_exchanges(mem::replace(&mut of_timers, later), detail, output)?;
        }
        let words = interaction.words(sentence);
        match detail {
            Detail::Sentences => writeln!(output, "{number}. {words}. [{id}]")?,
            Detail::Full => {
                write!(output, "[{id}] {words}")?;
                if let Some(time) = interaction.time {
                    write!(output, ", at {time} ms")?;
                }
                writeln!(output, "\n    {}", values(&interaction))?;
            }
        }
        print_exchanges(own, detail, output)?;
    }
    print_exchanges(of_timers, detail, output)?;
    for left in stored.into_iter().flat_map(|stored| stored.rest()) {
        writeln!(output, "Out of step: {}", left.heading())?;
    }
    Ok(())
}

/// Takes those of timers off the end.
fn split_off_timers(exchanges: &mut Vec<Exchange>) -> Vec<Exchange> {
    let last_other = exchanges.iter().rposition(|it| it.moment != Moment::Timer);
    exchanges.split_off(last_other.map_or(0, |index| index + 1))
}

fn print_exchanges(
    exchanges: Vec<Exchange>,
    detail: Detail,
    output: &mut impl Write,
) -> io::Result<()> {
    for exchange in exchanges {
        let value = match detail {
            Detail::Sentences => answers::brief(&exchange.value),
            Detail::Full => answers::one_line(&exchange.value),
        };
        writeln!(output, "    {} {value}", title(&exchange))?;
    }
    Ok(())
}

/// What an exchange is, but for its step and its number, which go by its neighbours.
pub(crate) fn title(exchange: &Exchange) -> String {
    let mut title = format!("{} {:?}", exchange.verb.word(), exchange.label.name);
    if !matches!(exchange.moment, Moment::Step(_)) {
        title += &format!(" {}", exchange.moment);
    }
    if exchange.is_kept {
        title += ", kept";
    }
    title + ":"
}

pub(crate) fn print_side(
    side: Side,
    interaction: &Interaction,
    output: &mut impl Write,
) -> io::Result<()> {
    let sign = side.sign();
    let words = interaction.words(sentence);
    writeln!(output, "{sign} [{}] {words}", interaction.id)?;
    writeln!(output, "{sign}     {}", values(interaction))
}

/// All that a replay makes of an interaction but its time, on one line.
pub(crate) fn values(interaction: &Interaction) -> String {
    if interaction.is_hand_written()
        && let Ok(line) = Printer::words(interaction)
    {
        return line;
    }
    let path = interaction.path.as_str().escape_debug();
    let event = interaction.event.escape_debug();
    let mut line = format!("{path} {event}");
    for datum in &interaction.data {
        line += &match datum.text() {
            Some(text) => format!(" {text:?}"),
            None => format!(" {datum}"),
        };
    }
    line
}
