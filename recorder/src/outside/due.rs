//! An answer or an item in its two forms: for the file, and for the application.

use dacapo_format::answers::{Exchange, without_position};
use dacapo_outside::{Outside, Ticket};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_store::Scenario;

use super::masking::unmasked;

/// An answer or an item that is ready to be delivered.
pub struct Due {
    /// The call or stream that it is for.
    pub ticket: Ticket,
    /// As a file holds it.
    pub stored: Exchange,
    /// As the application gets it.
    pub(super) json: String,
}

impl Due {
    /// A stored value, for the call or stream with this ticket.
    pub fn new(ticket: Ticket, stored: Exchange, scenario: &mut Scenario) -> Self {
        let json = unmasked(&stored.value, scenario).into_owned();
        Self {
            ticket,
            stored,
            json,
        }
    }

    /// An error if the value is not of the type that the application waits for.
    pub fn deliver(&self, outside: &Outside) -> Result<(), Failure> {
        let delivered = outside.deliver_stored(self.ticket, &self.json);
        delivered.map_err(|error| {
            let cause = format!(
                "the stored {} {:?} is not what the application can read",
                self.stored.verb.word(),
                self.stored.label.name
            );
            let advice = "Mend the value. If its type has changed, run the test again with \
                --live --update.";
            Failure::new(codes::RECORD, cause, advice)
                .of_kind(FailureKind::Setup)
                .comparing("a value of its type", without_position(&error))
        })
    }
}
