//! dacapo from end to end. These tests start `mkodt`, `recordtools`, the samples and `dacapo-os-input`,
//! which `./dev test` builds first.

mod architecture;
mod baselines;
mod capture;
mod capture_bar;
mod desktop;
mod gestures;
mod in_process;
mod portability;
mod real_input;
mod repair;
mod report_page;
mod steps;
mod upkeep;
mod verdicts;
mod widgets;
mod workspace;
