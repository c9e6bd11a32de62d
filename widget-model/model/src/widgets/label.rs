//! Labels.

use std::sync::Arc;

use super::text_span::TextSpan;
use super::tones::{self, TONES};
use crate::codec::shared_text;
use crate::{Action, Codec, Context, Focusability, Input, Refusal, Sends, Widget, Wording};

const EVENT: &str = "LinkActivate";

/// Text that a person reads. It may have styles and links.
#[derive(Debug)]
pub struct Label {
    text: String,
    /// Their texts make up `text`. A plain label has none.
    spans: Vec<TextSpan>,
    is_heading: bool,
    wraps: bool,
    /// Released baselines know a label by its text alone, so it has the property `links` only from
    /// its first link on.
    has_had_links: bool,
}

/// All the spans of a label that have one key.
#[derive(Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Link<'a> {
    pub key: &'a str,
    pub text: String,
}

impl Label {
    /// A label with this text, which wraps when it lacks room.
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            spans: Vec::new(),
            is_heading: false,
            wraps: true,
            has_had_links: false,
        }
    }

    /// A label in larger type.
    pub fn heading(text: impl Into<String>) -> Self {
        Self {
            is_heading: true,
            ..Self::new(text)
        }
    }

    /// A label whose text is these spans, one after the other.
    pub fn rich(spans: impl IntoIterator<Item = TextSpan>) -> Self {
        let mut label = Self::new("");
        label.set_spans(spans);
        label
    }

    /// Breaks its lines only at line feeds. What does not fit is cut off.
    #[must_use]
    pub fn without_wrapping(self) -> Self {
        Self {
            wraps: false,
            ..self
        }
    }

    /// The caption, without its styles.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Changes the caption to a plain one. Records do not depend on it.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
        self.spans.clear();
    }

    /// The spans of its text. A plain label has none.
    pub fn spans(&self) -> &[TextSpan] {
        &self.spans
    }

    /// Changes the caption to these spans. Empty ones are left out.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = TextSpan>) {
        let with_text = spans.into_iter().filter(|span| !span.text().is_empty());
        self.spans = with_text.collect();
        self.text = self.spans.iter().map(TextSpan::text).collect();
        self.has_had_links |= self.has_links();
    }

    /// Whether it is in larger type.
    #[doc(hidden)]
    pub fn is_heading(&self) -> bool {
        self.is_heading
    }

    /// Whether it breaks a line that lacks room.
    #[doc(hidden)]
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// Its links, in the order that they are read.
    #[doc(hidden)]
    pub fn links(&self) -> Vec<Link<'_>> {
        let mut links: Vec<Link<'_>> = Vec::new();
        for span in &self.spans {
            let Some(key) = span.key() else { continue };
            match links.iter_mut().find(|link| link.key == key) {
                Some(link) => link.text.push_str(span.text()),
                None => links.push(Link {
                    key,
                    text: span.text().to_owned(),
                }),
            }
        }
        links
    }

    fn has_links(&self) -> bool {
        self.spans.iter().any(|span| span.key().is_some())
    }
}

/// The person followed a link of a label. What that leads to is up to the application.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkActivated {
    /// The link's key.
    pub key: String,
}

impl Sends<LinkActivated> for Label {}

/// Follows the link with this key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowLink(pub Arc<str>);

impl From<FollowLink> for Input {
    fn from(FollowLink(key): FollowLink) -> Self {
        Self::new(EVENT).with(&*key)
    }
}

impl Codec for Label {
    type Typed = FollowLink;

    fn encode(&self, typed: FollowLink) -> Input {
        typed.into()
    }

    fn decode(&self, input: &Input) -> Result<FollowLink, Refusal> {
        // A label with no links takes no event, so it suggests none.
        if !self.has_links() && input.event() != EVENT {
            return Err(input.unknown(&[]));
        }
        input.expect(EVENT)?;
        let key = shared_text(input, 0)?;
        if self.spans.iter().any(|span| span.key() == Some(&key)) {
            return Ok(FollowLink(key));
        }
        let links = self.links();
        let present = links.iter().map(|link| format!("{:?}", link.key));
        Err(Refusal::missing(format!("the link {key:?}"), present))
    }
}

impl Widget for Label {
    fn class(&self) -> &'static str {
        "CATDlgLabel"
    }

    fn focusability_in_window(&self) -> Focusability {
        if self.links().is_empty() {
            Focusability::Never
        } else {
            Focusability::Control
        }
    }

    fn label(&self) -> Option<&str> {
        Some(&self.text)
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        let FollowLink(key) = self.decode(input)?;
        let key = key.to_string();
        context.notify(LinkActivated { key });
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        if !wording.is(EVENT) {
            return None;
        }
        Some(format!("Follow the link {}", wording.datum(0)))
    }

    fn properties(&self) -> &'static [&'static str] {
        if self.has_had_links {
            &["text", "links", TONES]
        } else {
            &["text", TONES]
        }
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "text" => Some(self.text.clone()),
            TONES => Some(tones::summary(self.spans.iter().map(|it| it.style().tone))),
            "links" if self.has_had_links => {
                let keys: Vec<&str> = self.links().iter().map(|link| link.key).collect();
                Some(keys.join("\n"))
            }
            _ => None,
        }
    }

    fn examples(&self) -> Vec<Input> {
        let follow = |link: Link<'_>| FollowLink(link.key.into()).into();
        self.links().into_iter().map(follow).collect()
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        match action {
            Action::Choose(key) if self.has_links() => Some(FollowLink(key.into()).into()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    fn notice() -> Label {
        Label::rich([
            TextSpan::new("Read "),
            TextSpan::link("terms", "the "),
            TextSpan::link("terms", "terms").bold(),
            TextSpan::link("unseen", ""),
            TextSpan::link("help", "!"),
        ])
    }

    #[test]
    fn its_input_comes_back_from_its_record() {
        assert_round_trips(&notice(), &[FollowLink("help".into())]);
    }

    #[test]
    fn spans_with_one_key_are_one_link_and_an_empty_one_is_none() {
        let label = notice();
        assert_eq!(label.text(), "Read the terms!");
        assert_eq!(label.property("links").unwrap(), "terms\nhelp");
        assert_eq!(label.links()[0].text, "the terms");
        assert_eq!(label.examples().len(), 2);
    }

    #[test]
    fn a_missing_link_is_refused_with_those_that_are_there() {
        let refusal = notice().decode(&FollowLink("faq".into()).into());
        let refusal = refusal.unwrap_err();
        assert_eq!(refusal.expected, r#"the link "faq""#);
        assert!(refusal.found.contains(r#""terms", "help""#), "{refusal:?}");
    }

    #[test]
    fn a_plain_text_takes_the_links_away() {
        let mut label = notice();
        label.set_text("Thanks");
        assert_eq!(label.property("links").unwrap(), "");
        assert_eq!(label.examples(), []);
        assert_eq!(Label::new("Thanks").properties(), ["text", TONES]);
    }
}
