//! Caps Lock and its kin, which would change what the keys type.

use x11rb::connection::Connection;
use x11rb::protocol::xkb::{ConnectionExt as _, Group, ID};
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode, ModMask};
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;

/// Keys that tell a US layout from the common others, with what they type there.
const TELLING_KEYS: [(Keycode, char); 4] = [(24, 'q'), (29, 'y'), (47, ';'), (51, '\\')];

/// The locked modifiers, and the chosen one of the keyboard's layouts.
#[derive(Clone, Copy)]
pub(crate) struct Locks {
    modifiers: ModMask,
    layout: Group,
}

impl Locks {
    /// Turns every lock off, and chooses the US layout if there is one. Gives what there was.
    pub(crate) fn release(server: &RustConnection) -> Result<Self, InputError> {
        server.xkb_use_extension(1, 0)?.reply()?;
        let state = server.xkb_get_state(ID::USE_CORE_KBD.into())?.reply()?;
        let earlier = Self {
            modifiers: state.locked_mods,
            layout: state.locked_group,
        };
        let released = Self {
            modifiers: ModMask::default(),
            layout: us_layout(server)?.unwrap_or(earlier.layout),
        };
        if released.modifiers != earlier.modifiers || released.layout != earlier.layout {
            released.apply(server)?;
        }
        Ok(earlier)
    }

    pub(crate) fn apply(self, server: &RustConnection) -> Result<(), InputError> {
        let all = ModMask::from(u8::MAX);
        let keyboard = ID::USE_CORE_KBD.into();
        let no_latches = ModMask::default();
        server
            .xkb_latch_lock_state(
                keyboard,
                all,
                self.modifiers,
                true,
                self.layout,
                no_latches,
                false,
                0,
            )?
            .check()?;
        Ok(())
    }
}

/// The core mapping starts each key with two symbols for each of the first two layouts.
fn us_layout(server: &RustConnection) -> Result<Option<Group>, InputError> {
    let first = server.setup().min_keycode;
    let count = (server.setup().max_keycode - first).saturating_add(1);
    let mapping = server.get_keyboard_mapping(first, count)?.reply()?;
    let is_us = |column: usize| {
        TELLING_KEYS.into_iter().all(|(key, character)| {
            let row = usize::from(key.saturating_sub(first));
            let index = row * usize::from(mapping.keysyms_per_keycode) + column;
            mapping.keysyms.get(index) == Some(&u32::from(character))
        })
    };
    let mut layouts = [(Group::M1, 0), (Group::M2, 2)].into_iter();
    let found = layouts.find(|(_, column)| is_us(*column));
    Ok(found.map(|(layout, _)| layout))
}
