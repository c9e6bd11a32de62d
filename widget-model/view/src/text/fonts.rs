//! Which font draws a character: Fira Sans, then the application's fonts, then the system's.
//!
//! iced keeps one set of fonts for the whole process. It loads the system's first, and takes the
//! first of those that have a name, so an installed "Fira Sans" would replace ours.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::RwLockWriteGuard;
use std::sync::atomic::{AtomicBool, Ordering};

use iced::advanced::graphics::text::cosmic_text::fontdb::{Database, FaceInfo, Source};
use iced::advanced::graphics::text::cosmic_text::{Fallback, FontSystem, PlatformFallback};
use iced::advanced::graphics::text::{self, font_system};
use unicode_script::Script;

/// The families that iced brings along.
const BUILT_IN: [&str; 2] = ["Fira Sans", "Iced-Icons"];

/// Loads those of an application's fonts that are new, and puts all that are bundled first.
pub(crate) fn install(fonts: &[&'static [u8]]) {
    static IS_ORDERED: AtomicBool = AtomicBool::new(false);

    let mut system = lock();
    let version = system.version();
    for font in fonts {
        system.load_font(Cow::Borrowed(font));
    }
    let was_ordered = IS_ORDERED.swap(true, Ordering::Relaxed);
    if !was_ordered || system.version() != version {
        put_bundled_first(system.raw());
    }
}

/// The fonts of the process. iced must not be asked to shape or draw while this is held.
pub(crate) fn lock() -> RwLockWriteGuard<'static, text::FontSystem> {
    let system = font_system().write();
    system.expect("an earlier panic happened while text was shaped")
}

/// Whether a font is part of the program, and so the same on every machine.
pub(super) fn is_bundled(face: &FaceInfo) -> bool {
    matches!(face.source, Source::Binary(_))
}

fn put_bundled_first(system: &mut FontSystem) {
    rename_installed_namesakes(system.db_mut());
    let families = application_families(system.db());
    if families.is_empty() {
        return;
    }
    // A font system takes its order of fallback only when it is made. The faces keep their ids.
    let locale = system.locale().to_owned();
    let faces = system.db().clone();
    let fallback = BundledFirst::new(families);
    *system = FontSystem::new_with_locale_and_db_and_fallback(locale, faces, fallback);
}

/// They are not removed, since they may have characters that no other font has.
fn rename_installed_namesakes(faces: &mut Database) {
    let bundled = faces.faces().filter(|face| is_bundled(face));
    let taken: HashSet<String> = bundled.flat_map(names).cloned().collect();
    let is_namesake =
        |face: &&FaceInfo| !is_bundled(face) && names(face).any(|it| taken.contains(it));
    let namesakes: Vec<FaceInfo> = faces.faces().filter(is_namesake).cloned().collect();
    for mut face in namesakes {
        faces.remove_face(face.id);
        for (name, _) in &mut face.families {
            name.push_str(" (installed)");
        }
        faces.push_face_info(face);
    }
}

/// In the order that they were added. cosmic-text wants names that last for ever.
fn application_families(faces: &Database) -> Vec<&'static str> {
    let mut families: Vec<&'static str> = Vec::new();
    for face in faces.faces().filter(|face| is_bundled(face)) {
        if let Some(name) = names(face).next()
            && !BUILT_IN.contains(&name.as_str())
            && !families.contains(&name.as_str())
        {
            families.push(name.clone().leak());
        }
    }
    families
}

fn names(face: &FaceInfo) -> impl Iterator<Item = &String> {
    face.families.iter().map(|(name, _)| name)
}

/// The platform's order of fallback, with the application's families before each of its lists.
struct BundledFirst {
    families: Vec<&'static str>,
    common: Vec<&'static str>,
}

impl BundledFirst {
    fn new(families: Vec<&'static str>) -> Self {
        let common = [&families, PlatformFallback.common_fallback()].concat();
        Self { families, common }
    }
}

impl Fallback for BundledFirst {
    fn common_fallback(&self) -> &[&'static str] {
        &self.common
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        PlatformFallback.forbidden_fallback()
    }

    /// A font system asks once for each script, so little is leaked.
    fn script_fallback(&self, script: Script, locale: &str) -> &[&'static str] {
        let installed = PlatformFallback.script_fallback(script, locale);
        [&self.families, installed].concat().leak()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use iced::advanced::graphics::text::cosmic_text::{Buffer, Metrics, Shaping};
    use iced::advanced::graphics::text::{FIRA_SANS_REGULAR, to_attributes};

    use super::*;
    use crate::style::FONT;

    /// It has a square for the Georgian `ა` and for the snowman, and nothing else.
    const SQUARES: &[u8] = include_bytes!("../../tests/fonts/Squares.ttf");

    /// A machine on which each font is installed under a name, with a program that bundles some.
    fn machine(installed: &[(&'static [u8], &str)], bundled: &[&'static [u8]]) -> FontSystem {
        let mut faces = Database::new();
        for (font, name) in installed {
            let source = Source::SharedFile("installed.ttf".into(), Arc::new(*font));
            let id = faces.load_font_source(source)[0];
            let mut face = faces.face(id).unwrap().clone();
            face.families[0].0 = name.to_string();
            faces.remove_face(id);
            faces.push_face_info(face);
        }
        for font in bundled {
            faces.load_font_data(font.to_vec());
        }
        FontSystem::new_with_locale_and_db("en-US".into(), faces)
    }

    fn is_drawn_by_bundled(system: &mut FontSystem, text: &str) -> bool {
        let mut buffer = Buffer::new(system, Metrics::new(14.0, 20.0));
        buffer.set_text(system, text, &to_attributes(FONT), Shaping::Advanced, None);
        let glyph = &buffer.layout_runs().next().unwrap().glyphs[0];
        assert_ne!(glyph.glyph_id, 0, "no font has {text}");
        is_bundled(system.db().face(glyph.font_id).unwrap())
    }

    #[test]
    fn the_bundled_font_wins_over_an_installed_namesake() {
        let mut system = machine(&[(FIRA_SANS_REGULAR, "Fira Sans")], &[FIRA_SANS_REGULAR]);
        assert!(!is_drawn_by_bundled(&mut system, "a"));
        put_bundled_first(&mut system);
        assert!(is_drawn_by_bundled(&mut system, "a"));
    }

    #[test]
    fn an_applications_font_wins_over_its_namesake_and_the_platforms_favourites() {
        let installed = ["Squares", "Noto Sans Georgian", "Noto Sans"].map(|name| (SQUARES, name));
        let mut system = machine(&installed, &[FIRA_SANS_REGULAR, SQUARES]);
        assert!(!is_drawn_by_bundled(&mut system, "ა"));
        put_bundled_first(&mut system);
        assert!(is_drawn_by_bundled(&mut system, "ა"));
        assert!(is_drawn_by_bundled(&mut system, "☃"));
    }

    #[test]
    fn an_installed_font_still_draws_what_no_bundled_one_has() {
        let mut system = machine(&[(SQUARES, "Fira Sans")], &[FIRA_SANS_REGULAR]);
        put_bundled_first(&mut system);
        assert!(!is_drawn_by_bundled(&mut system, "ა"));
    }
}
