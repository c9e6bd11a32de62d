//! Images.

use super::bitmap::Bitmap;
use crate::Widget;

/// A picture that a person looks at. It keeps its proportions in whatever room it is given.
#[derive(Debug)]
pub struct Image {
    bitmap: Option<Bitmap>,
    description: String,
}

impl Image {
    /// One that shows a bitmap, or nothing yet. A screen reader reads the description instead.
    pub fn new(bitmap: impl Into<Option<Bitmap>>, description: impl Into<String>) -> Self {
        Self {
            bitmap: bitmap.into(),
            description: description.into(),
        }
    }

    /// What it shows.
    pub fn bitmap(&self) -> Option<&Bitmap> {
        self.bitmap.as_ref()
    }

    /// Shows another bitmap, or none.
    pub fn set_bitmap(&mut self, bitmap: impl Into<Option<Bitmap>>) {
        self.bitmap = bitmap.into();
    }

    /// What a screen reader reads.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Changes what a screen reader reads.
    pub fn set_description(&mut self, description: impl Into<String>) {
        self.description = description.into();
    }
}

impl Widget for Image {
    fn class(&self) -> &'static str {
        "Image"
    }

    fn label(&self) -> Option<&str> {
        Some(&self.description)
    }

    fn properties(&self) -> &'static [&'static str] {
        &["text", "pixels"]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "text" => Some(self.description.clone()),
            "pixels" => Some(self.bitmap().map(Bitmap::digest).unwrap_or_default()),
            _ => None,
        }
    }
}
