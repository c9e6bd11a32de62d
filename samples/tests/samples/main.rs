//! dacapo from end to end. These tests start `mkodt`, `recordtools`, the samples and `dacapo-os-input`,
//! which `./dev test` builds first.

mod architecture;
mod baselines;
mod capture;
mod capture_bar;
mod desktop;
mod device;
mod gestures;
mod in_process;
mod portability;
mod real_input;
mod remote;
mod repair;
mod report_page;
mod step_tests;
mod steps;
mod tux;
mod upkeep;
mod verdicts;
mod widgets;
mod workspace;
