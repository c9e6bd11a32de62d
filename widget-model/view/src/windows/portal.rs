//! Whether the desktop portal is there to show a file dialog.
//!
//! rfd cannot say: with no portal it tries zenity and then answers as for Cancel, and it waits for
//! ever on a portal that has died. It answers as for Cancel too if it cannot load libdbus.

use std::fs;
use std::pin::pin;
use std::time::Duration;

use futures_timer::Delay;
use iced::futures::StreamExt;
use iced::futures::future::{Either, select};
use zbus::proxy::{Builder, CacheProperties, OwnerChangedStream};
use zbus::{Connection, Proxy};

use super::event::SystemAnswer;

/// The bus may have to start the portal first. One that takes longer is taken for broken.
const LONGEST_START: Duration = Duration::from_secs(10);

/// The dialog's answer, unless there is no portal or it goes away. Without one, the dialog is never
/// started.
pub(super) async fn while_present(dialog: impl Future<Output = SystemAnswer>) -> SystemAnswer {
    let found = pin!(find());
    let Either::Left((Ok((_connection, mut owners)), _)) =
        select(found, Delay::new(LONGEST_START)).await
    else {
        return SystemAnswer::Unavailable;
    };
    match select(pin!(dialog), owners.next()).await {
        Either::Left((SystemAnswer::Cancelled, _)) if lacks_libdbus() => SystemAnswer::Unavailable,
        Either::Left((answer, _)) => answer,
        Either::Right(_) => SystemAnswer::Unavailable,
    }
}

/// Whether rfd, which has just run, failed to load the library that it talks to the portal with.
///
/// It never unloads one that has loaded. To try the library ourselves would take unsafe code.
fn lacks_libdbus() -> bool {
    let mappings = fs::read("/proc/self/maps");
    mappings.is_ok_and(|mappings| !String::from_utf8_lossy(&mappings).contains("/libdbus-1.so"))
}

/// Gives what tells of the portal's end.
async fn find() -> zbus::Result<(Connection, OwnerChangedStream<'static>)> {
    let connection = Connection::session().await?;
    let portal: Proxy<'static> = Builder::new(&connection)
        .destination("org.freedesktop.portal.Desktop")?
        .path("/org/freedesktop/portal/desktop")?
        .interface("org.freedesktop.portal.FileChooser")?
        .cache_properties(CacheProperties::No)
        .build()
        .await?;
    // A portal lacks this interface if none of its back ends has a file dialog.
    portal.get_property::<u32>("version").await?;
    let owners = portal.receive_owner_changed().await?;
    Ok((connection, owners))
}
