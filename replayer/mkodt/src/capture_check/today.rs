//! Finding the date or the time of a capture in what its replays will be compared with.
//!
//! It counts only if the application came up with it. If a person typed it first, or it was in an
//! answer or in a file that they opened, then a replay will be given the same.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use dacapo_format::answers::{Answers, Moment, Verb};
use dacapo_format::{Baseline, Datum, EntryKind, Id, Interaction, Reader};
use dacapo_store::{INPUT_VARIABLE, answers, baselines, record_in};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use regex::Regex;

use crate::suite::workspace::Test;

/// The name of the reading that `ui.date_time` makes.
const DATE_READING: &str = "date";
const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
/// The times of only so many last minutes are looked for: a long capture covers every hour.
const MOST_MINUTES: usize = 30;
/// So many bytes of an input file are searched.
const SEARCHED_BYTES: u64 = 1 << 20;

/// A text that went into the application, or came out of it.
struct Passage {
    /// The number of its step. The start is 0.
    position: usize,
    text: String,
    /// Where a replay compares it, in words. `None` if a replay is given it.
    compared_in: Option<String>,
}

/// In words, where the date or a time of these seconds since 1970 is compared, if one is.
pub(super) fn find(test: &Test, seconds: RangeInclusive<i64>) -> Option<String> {
    // What cannot be read gets its error from the replay.
    let record = record_in(&test.record_folder());
    let steps = Reader::open(&record).ok()?.map_while(Result::ok);
    let steps: Vec<Interaction> = steps.collect();
    let answers = answers::read_optional(&answers::path_of(&record)).ok()?;
    let answers = answers.unwrap_or_default();
    let effects = baselines::read_optional(&baselines::path_of(&record)).ok()?;

    // The application knows the recorded date, and what it makes of that cannot be told apart.
    let mut exchanges = answers.exchanges.iter();
    if exchanges.any(|it| it.verb == Verb::Read && &*it.label.name == DATE_READING) {
        return None;
    }

    let positions: HashMap<&Id, usize> = steps.iter().map(|step| &step.id).zip(1..).collect();
    let mut passages = of_steps(&steps, &test.input_folder());
    passages.extend(of_answers(&answers, &positions));
    passages.extend(of_effects(&effects.unwrap_or_default(), &positions));
    // Within a step they stay in this order, which is that of cause and effect.
    passages.sort_by_key(|passage| passage.position);

    let moments = moments(seconds);
    let spellings = [date_spellings(&moments), time_spellings(&moments)];
    spellings.iter().find_map(|spellings| {
        let (passage, found) = first_match(&passages, spellings)?;
        let place = passage.compared_in.as_ref()?;
        Some(format!(
            "{place} holds {found:?}, which is when it was captured"
        ))
    })
}

fn first_match<'a>(passages: &'a [Passage], spellings: &Regex) -> Option<(&'a Passage, &'a str)> {
    passages.iter().find_map(|passage| {
        let found = spellings.captures(&passage.text)?.get(1)?;
        Some((passage, found.as_str()))
    })
}

fn of_steps(steps: &[Interaction], input_folder: &Path) -> Vec<Passage> {
    let mut passages = Vec::new();
    for (step, position) in steps.iter().zip(1..) {
        let compared_in = match step.kind() {
            EntryKind::Input => None,
            EntryKind::CheckProperty => Some(format!("the checkpoint {}", step.id)),
            _ => continue,
        };
        for text in step.arguments().iter().filter_map(Datum::text) {
            let content = content_of_input(text, input_folder).unwrap_or_default();
            passages.push(Passage {
                position,
                text: format!("{text}\n{content}"),
                compared_in: compared_in.clone(),
            });
        }
    }
    passages
}

/// The start of the file in `InputData` that a record's text names, if it names one.
fn content_of_input(stored: &str, input_folder: &Path) -> Option<String> {
    let below = stored.strip_prefix(&format!("${{{INPUT_VARIABLE}}}/"))?;
    let file = File::open(input_folder.join(below)).ok()?;
    let mut bytes = Vec::new();
    file.take(SEARCHED_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn of_answers(answers: &Answers, positions: &HashMap<&Id, usize>) -> Vec<Passage> {
    let mut passages = Vec::new();
    // A timer's exchange has no step, and comes after the one above it.
    let mut position = 0;
    for exchange in &answers.exchanges {
        if let Moment::Step(id) = &exchange.moment {
            position = positions.get(id).copied().unwrap_or(position);
        }
        let is_question = exchange.verb.is_question();
        let name = &exchange.label.name;
        let place = || format!("the question of {name:?} {}", exchange.moment);
        passages.push(Passage {
            position,
            text: exchange.value.to_string(),
            compared_in: is_question.then(place),
        });
    }
    passages
}

fn of_effects(effects: &Baseline, positions: &HashMap<&Id, usize>) -> Vec<Passage> {
    let mut passages = Vec::new();
    for block in &effects.blocks {
        let otherwise = if block.is_start_up() { 0 } else { usize::MAX };
        passages.push(Passage {
            position: positions.get(&block.id).copied().unwrap_or(otherwise),
            text: block.effects().collect::<Vec<_>>().join("\n"),
            compared_in: Some(format!("the baseline of {}", block.id)),
        });
    }
    passages
}

/// A minute of the capture, as a clock shows it.
struct Minute {
    second: i64,
    clock: DateTime,
}

/// The capture's last minutes, here and in UTC.
fn moments(seconds: RangeInclusive<i64>) -> Vec<Minute> {
    let each_minute = seconds.clone().rev().step_by(60).take(MOST_MINUTES);
    let mut minutes = Vec::new();
    for second in each_minute.chain([*seconds.start()]) {
        let timestamp = Timestamp::from_second(second).unwrap_or_default();
        for zone in [TimeZone::system(), TimeZone::UTC] {
            let clock = zone.to_datetime(timestamp);
            minutes.push(Minute { second, clock });
        }
    }
    minutes
}

fn date_spellings(minutes: &[Minute]) -> Regex {
    let mut spellings = BTreeSet::new();
    for Minute { clock, .. } in minutes {
        let year = clock.year();
        let any_year = format!("(?:{year}|{:02})", year % 100);
        let month = format!("0?{}", clock.month());
        let day = format!("0?{}", clock.day());
        let name = format!(r"{}[a-z]*\.?", MONTHS[clock.month() as usize - 1]);
        let ordinal = format!(r"{day}(?:st|nd|rd|th|\.)?");
        spellings.extend([
            format!("{year}[-/.年] ?{month}[-/.月] ?{day}"),
            format!("{year}{:02}{:02}[0-9]*", clock.month(), clock.day()),
            format!("{day}[-/.] ?{month}[-/.] ?{any_year}"),
            format!("{month}[-/.]{day}[-/.]{any_year}"),
            format!("{ordinal}[ -](?:of )?{name},?[ -]{any_year}"),
            format!("{name} +{ordinal},? {year}"),
            // With no year: what follows must not be another.
            format!(r#"{ordinal} (?:of )?{name}(?:"|$|,? at|,? [0-9]+:[0-9]+)"#),
            format!(r#"{name} +{ordinal}(?:"|$|,? at|,? [0-9]+:[0-9]+)"#),
        ]);
    }
    any_of(spellings, "[^0-9]")
}

fn time_spellings(minutes: &[Minute]) -> Regex {
    let mut spellings = BTreeSet::new();
    for Minute { second, clock } in minutes {
        let minute = clock.minute();
        let hour_of_twelve = (clock.hour() + 11) % 12 + 1;
        spellings.extend([
            format!("0?{}:{minute:02}", clock.hour()),
            format!("0?{hour_of_twelve}:{minute:02}(?::[0-9]+)? ?[ap]m"),
            // Seconds since 1970, or thousandths of them and so on.
            format!("{}[0-9]{{3}}(?:[0-9]{{3}})*", second / 1000),
        ]);
    }
    // After a colon it would be minutes and seconds.
    any_of(spellings, "[^0-9:]")
}

/// Its first group is one of the spellings, where that is no part of a longer number.
fn any_of(spellings: BTreeSet<String>, before: &str) -> Regex {
    let spellings = Vec::from_iter(spellings).join("|");
    let pattern = format!("(?im)(?:^|{before})({spellings})(?:$|[^0-9])");
    Regex::new(&pattern).expect("the spellings are valid patterns")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_found(text: &str) -> bool {
        let minutes = [Minute {
            second: 1_804_084_200,
            clock: jiff::civil::date(2027, 3, 5).at(14, 30, 0, 0),
        }];
        date_spellings(&minutes).is_match(text) || time_spellings(&minutes).is_match(text)
    }

    #[test]
    fn the_usual_spellings_are_found() {
        let texts = "2027-03-05T09:00|2027/3/5|log-20270305.txt|05.03.2027|5/3/27|3/5/2027|\
            5 March 2027|Fri, 05 Mar 2027|05-Mar-27|March 5th, 2027|Friday 5 March|Mar  5 09:00|\
            2027年3月5日|at 14:30|2:30 PM|1804084231|1804084231999";
        for text in texts.split('|') {
            assert!(is_found(text), "{text}");
        }
    }

    #[test]
    fn other_days_and_other_numbers_are_not() {
        let texts = "2027-03-15|2027-03-051|15.03.2027|5 March 1990|March 5, 1990|25 March|\
            2027|3/5|09:14:30|2:30|14:300|18040842";
        for text in texts.split('|') {
            assert!(!is_found(text), "{text}");
        }
    }
}
