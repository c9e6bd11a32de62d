//! The command line of a test binary, as Rust's own harness takes it.

use std::env;

use clap::Parser;

/// What `libtest-mimic` takes, and what it lacks.
#[derive(Debug, Parser)]
#[command(name = "scenarios", about = None, long_about = None)]
// Its own group would have the same name as that of the struct within it.
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    pub(super) libtest: libtest_mimic::Arguments,
    /// A test runs if its name holds any of the filters
    #[arg(value_name = "MORE FILTERS")]
    more_filters: Vec<String>,
    /// Show what the scripts print, as they print it
    #[arg(long)]
    no_capture: bool,
}

impl Arguments {
    /// Those of this process, and the variables that stand for them.
    pub(super) fn from_environment() -> Self {
        let mut arguments = Self::parse();
        arguments.no_capture |= env::var_os("RUST_TEST_NOCAPTURE").is_some_and(|it| it != "0");
        if arguments.libtest.test_threads.is_none()
            && let Ok(threads) = env::var("RUST_TEST_THREADS")
        {
            arguments.libtest.test_threads = threads.parse().ok();
        }
        arguments
    }

    pub(super) fn shows_output(&self) -> bool {
        self.no_capture || self.libtest.nocapture || self.libtest.show_output
    }

    /// Whether a filter names this test, or there is none.
    pub(super) fn selects(&self, name: &str) -> bool {
        let Some(first) = &self.libtest.filter else {
            return true;
        };
        let mut filters = self.more_filters.iter().chain([first]);
        filters.any(|filter| self.matches(name, filter))
    }

    /// The same selection among these tests for `libtest-mimic`, which takes only one filter.
    pub(super) fn for_libtest(&self, names: &[String]) -> libtest_mimic::Arguments {
        let mut libtest = self.libtest.clone();
        if self.more_filters.is_empty() {
            return libtest;
        }
        let is_skipped = |name: &str| self.libtest.skip.iter().any(|it| self.matches(name, it));
        let left_out = names
            .iter()
            .filter(|name| !self.selects(name) || is_skipped(name));
        libtest.skip = left_out.cloned().collect();
        libtest.filter = None;
        libtest.exact = true;
        libtest
    }

    fn matches(&self, name: &str, filter: &str) -> bool {
        if self.libtest.exact {
            name == filter
        } else {
            name.contains(filter)
        }
    }
}
