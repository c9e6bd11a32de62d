//! iced applications under `mkodt`, each time in a moved checkout.

mod process;
mod scenarios;
