//! What an application says of the fields in its questions and answers.

/// The fields that are to be treated in another way than their names suggest.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// Each name, with whether it holds a secret.
    secrecy: Vec<(String, bool)>,
    /// Each is the name of a call or a stream, and that of a field.
    uncompared: Vec<(String, String)>,
}

impl Marks {
    /// Says whether a field of this name holds a secret, in whichever call or stream.
    pub fn set_secret(&mut self, field: &str, is_secret: bool) {
        self.secrecy.retain(|(other, _)| other != field);
        self.secrecy.push((field.to_owned(), is_secret));
    }

    /// Keeps a field of this name out of the comparisons of one call or stream.
    pub fn set_uncompared(&mut self, call: &str, field: &str) {
        if !self.is_uncompared(call, field) {
            self.uncompared.push((call.to_owned(), field.to_owned()));
        }
    }

    /// `None` if the application has not said.
    pub fn is_secret(&self, field: &str) -> Option<bool> {
        let mark = self.secrecy.iter().find(|(other, _)| other == field);
        mark.map(|(_, is_secret)| *is_secret)
    }

    /// Whether the field is kept out of that call's comparisons.
    pub fn is_uncompared(&self, call: &str, field: &str) -> bool {
        let mut marks = self.uncompared.iter();
        marks.any(|(other_call, other_field)| other_call == call && other_field == field)
    }
}
