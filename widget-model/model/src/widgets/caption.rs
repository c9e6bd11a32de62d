//! What the widgets whose caption is the field `text` have in common.

/// Gives the widget its caption's getter and setter.
macro_rules! caption_accessors {
    ($widget:ty) => {
        impl $widget {
            /// The caption.
            pub fn text(&self) -> &str {
                &self.text
            }

            /// Changes the caption. Records do not depend on it.
            pub fn set_text(&mut self, text: impl Into<String>) {
                self.text = text.into();
            }
        }
    };
}

/// The methods of [`Widget`](crate::Widget) for one whose only property is its caption.
macro_rules! caption_as_property {
    () => {
        fn label(&self) -> Option<&str> {
            Some(&self.text)
        }

        fn properties(&self) -> &'static [&'static str] {
            &["text"]
        }

        fn property(&self, name: &str) -> Option<String> {
            (name == "text").then(|| self.text.clone())
        }
    };
}

pub(super) use {caption_accessors, caption_as_property};
