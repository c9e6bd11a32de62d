//! A list of chores with a timer: a plain iced program, with no test code but the call of `attach`.

mod app;
mod chore;
mod runtime;
mod storage;
mod view;

use app::App;

fn main() -> iced::Result {
    let app = iced::application(App::new, App::update, view::view)
        .title(App::title)
        .subscription(App::subscription)
        .executor::<runtime::Tokio>()
        .default_font(iced::Font::with_name("Fira Sans"))
        .window_size((720.0, 560.0));
    dacapo_iced::attach(app).run()
}
