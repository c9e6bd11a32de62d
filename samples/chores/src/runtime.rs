//! What iced's feature `tokio` would give. That would reach every other program of this workspace.

use std::io;
use std::time::Duration;

use iced::Subscription;
use iced::futures::stream;

pub(crate) struct Tokio(tokio::runtime::Runtime);

impl iced::Executor for Tokio {
    fn new() -> io::Result<Self> {
        tokio::runtime::Runtime::new().map(Self)
    }

    fn spawn(&self, future: impl Future<Output = ()> + Send + 'static) {
        self.0.spawn(future);
    }

    fn block_on<T>(&self, future: impl Future<Output = T>) -> T {
        self.0.block_on(future)
    }

    fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        let _entered = self.0.enter();
        work()
    }
}

pub(crate) fn every_second() -> Subscription<()> {
    Subscription::run(|| {
        stream::unfold((), async |()| {
            tokio::time::sleep(Duration::from_secs(1)).await;
            Some(((), ()))
        })
    })
}
