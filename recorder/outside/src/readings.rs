//! The date, chance and the clipboard, which an application has at once.

use std::time::Duration;

use fastrand::Rng;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::{OffsetConflict, TimeZone, TimeZoneDatabase};
use jiff::{Timestamp, ZonedDateTime};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::outside::{Outside, Source};
use crate::request::{Kind, Work};

/// The name of the reading that holds the date, time and zone at which the logical clock started.
/// It is read once at most, and belongs to no step.
pub const DATE: &str = "date";
const RANDOM: &str = "random";
const ID: &str = "id";
const CLIPBOARD: &str = "clipboard";
const COPY: &str = "copy";
const MADE_UP_DATE: &str = "2000-01-01T00:00:00+00:00[UTC]";

/// An error, in words, unless a stored reading has a known name and the value that goes with it.
pub fn verify_reading(name: &str, json: &str) -> Result<(), String> {
    let (is_sound, expected) = match name {
        DATE => {
            let text = serde_json::from_str::<String>(json);
            let is_sound = text.is_ok_and(|text| parse_date(&text).is_some());
            (is_sound, "like \"2027-03-01T09:30:00+01:00[Europe/Paris]\"")
        }
        RANDOM => (is_a::<u64>(json), "a whole number from 0 up"),
        ID => (is_a::<String>(json), "a text"),
        CLIPBOARD => (is_a::<Option<String>>(json), "a text or null"),
        _ => {
            return Err(format!(
                "only {DATE:?}, {RANDOM:?}, {ID:?} and {CLIPBOARD:?} can be read"
            ));
        }
    };
    if is_sound {
        return Ok(());
    }
    Err(format!("the value of {name:?} must be {expected}"))
}

fn is_a<T: DeserializeOwned>(json: &str) -> bool {
    serde_json::from_str::<T>(json).is_ok()
}

impl Outside {
    /// The date and time, in the local zone. `elapsed` is the time on the logical clock.
    ///
    /// When it is watched, only the start is read. So a record does not depend on how often the
    /// application looks, and a person can move a whole scenario to another day in one place.
    pub fn date_time(&self, elapsed: Duration) -> ZonedDateTime {
        if !self.state().is_watched {
            return ZonedDateTime::now();
        }
        let known = self.state().start.clone();
        let start = known.unwrap_or_else(|| self.read_start(elapsed));
        start.saturating_add(elapsed)
    }

    fn read_start(&self, elapsed: Duration) -> ZonedDateTime {
        let text = self.read(DATE, || real_start(elapsed), |_| MADE_UP_DATE.to_owned());
        let start = parse_date(&text).unwrap_or_default();
        self.state().start = Some(start.clone());
        start
    }

    /// A random number.
    pub fn random(&self) -> u64 {
        self.read(RANDOM, real_random, |mut rng| rng.u64(..))
    }

    /// A random UUID, with its hyphens.
    pub fn new_id(&self) -> String {
        let real = || id_of(u128::from(real_random()) << u64::BITS | u128::from(real_random()));
        self.read(ID, real, |mut rng| id_of(rng.u128(..)))
    }

    /// The text on the clipboard, if there is any.
    pub fn clipboard(&self) -> Option<String> {
        let real = || self.with_clipboard(|clipboard| clipboard.get_text().ok());
        self.read(CLIPBOARD, real, |_| None)
    }

    /// Puts text on the clipboard. To a driver this is a call that has no answer.
    pub fn copy(&self, text: String) {
        self.copy_as(text, None);
    }

    /// The same, for a text so long that a record should hold and compare `stand_in` instead.
    pub fn copy_as(&self, text: String, stand_in: Option<String>) {
        let question = stand_in.as_ref().unwrap_or(&text);
        let mut request = self.new_request(Kind::Call, COPY, question);
        request.is_local = true;
        let outside = self.clone();
        request.work = Work::new(move || {
            outside.with_clipboard(|clipboard| clipboard.set_text(text).ok());
        });
        self.submit(request);
    }

    /// `None` if the machine has no clipboard.
    fn with_clipboard<T>(
        &self,
        action: impl FnOnce(&mut arboard::Clipboard) -> Option<T>,
    ) -> Option<T> {
        let mut state = self.state();
        if state.clipboard.is_none() {
            state.clipboard = arboard::Clipboard::new().ok();
        }
        action(state.clipboard.as_mut()?)
    }

    fn read<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        real: impl FnOnce() -> T,
        made_up: impl FnOnce(Rng) -> T,
    ) -> T {
        let stored = self
            .state()
            .provided
            .get_mut(name)
            .and_then(|it| it.pop_front());
        let source = self.state().source;
        let value = match stored.and_then(|json| serde_json::from_str(&json).ok()) {
            Some(value) => value,
            None if source == Source::Real => real(),
            None => made_up(self.seeded_rng()),
        };
        self.submit(self.new_request(Kind::Reading, name, &value));
        value
    }
}

/// The zone is one that any machine reads alike: a name that is bundled, or else a fixed offset.
fn real_start(elapsed: Duration) -> String {
    let now = Timestamp::now();
    let local = TimeZone::system();
    let database = TimeZoneDatabase::bundled();
    let bundled = local.iana_name().and_then(|name| database.get(name).ok());
    let zone = bundled.unwrap_or_else(|| TimeZone::fixed(local.to_offset(now)));
    let start = ZonedDateTime::new(now, zone).saturating_sub(elapsed);
    format!("{start:.3}")
}

fn parse_date(text: &str) -> Option<ZonedDateTime> {
    // A person who moves the date from winter to summer need not know the offset there.
    let parser = DateTimeParser::new().offset_conflict(OffsetConflict::PreferOffset);
    let parsed = parser.parse_zoned_datetime_with(&TimeZoneDatabase::bundled(), text);
    parsed.ok()
}

fn real_random() -> u64 {
    getrandom::u64().expect("the system gives no random numbers")
}

fn id_of(random: u128) -> String {
    let builder = uuid::Builder::from_random_bytes(random.to_le_bytes());
    builder.into_uuid().to_string()
}
