//! iced applications under `mkodt`, each time in a moved checkout.

mod scenarios;
