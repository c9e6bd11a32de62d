//! A whole file of answers, in memory.

use std::fmt;
use std::io::Read;

use foldhash::HashMap;

use super::error::AnswersError;
use super::exchange::Exchange;
use super::heading::{HEADER_LINE, SHARED, write_indented};
use super::reader::AnswersReader;

/// A value of so many bytes is stored once, however often it comes. A shorter one reads better in
/// its place.
const LARGE: usize = 512;

/// All that a scenario's application and the outside world said to each other.
///
/// It displays as the text of its file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// Oldest first.
    pub exchanges: Vec<Exchange>,
    /// A person's comments below the last.
    pub closing_comments: Vec<String>,
}

impl Answers {
    /// Reads a whole file.
    pub fn read(bytes: impl Read + 'static) -> Result<Self, AnswersError> {
        let mut reader = AnswersReader::new(bytes)?;
        let exchanges = reader.by_ref().collect::<Result<_, _>>()?;
        Ok(Self {
            exchanges,
            closing_comments: reader.into_closing_comments(),
        })
    }

    /// How often each large value comes.
    fn count_large_values(&self) -> HashMap<&str, usize> {
        let mut counts = HashMap::default();
        for exchange in self.exchanges.iter().filter(|it| it.value.len() >= LARGE) {
            *counts.entry(&*exchange.value).or_default() += 1;
        }
        counts
    }
}

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER_LINE}")?;
        let counts = self.count_large_values();
        let mut numbers: HashMap<&str, usize> = HashMap::default();
        for exchange in &self.exchanges {
            let value = &*exchange.value;
            if counts.get(value).is_none_or(|count| *count == 1) {
                write!(f, "{exchange}")?;
                continue;
            }
            // Under a heading of its own, so that a person can change any one use of it.
            if !numbers.contains_key(value) {
                numbers.insert(value, numbers.len() + 1);
                writeln!(f, "\n({SHARED} {})", numbers.len())?;
                write_indented(f, value)?;
            }
            exchange.write_with(f, &format!("{SHARED} {}", numbers[value]))?;
        }
        if !self.closing_comments.is_empty() {
            writeln!(f, "\n{}", self.closing_comments.join("\n"))?;
        }
        Ok(())
    }
}
