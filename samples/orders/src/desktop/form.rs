//! The fields of an order, and reading an order back from them.

use dacapo::widgets::*;
use dacapo::{Handle, Layout, NodeId, Slot};

use super::app::Ui;
use crate::order::{Invalid, Order, QUANTITIES, Status, format_cents, parse_cents};

#[derive(Clone, Copy)]
pub(super) struct Form {
    customer: Handle<Editor>,
    item: Handle<Editor>,
    quantity: Handle<Spinner>,
    price: Handle<Editor>,
    due: Handle<DateField>,
    status: Handle<Combo>,
}

impl Form {
    pub(super) fn new(ui: &mut Ui, dialog: Handle<Dialog>, order: &Order) -> Self {
        let quantities = f64::from(*QUANTITIES.start())..=f64::from(*QUANTITIES.end());
        let quantity = Spinner::new(quantities, order.quantity.into()).with_step(1.0);
        let price = Editor::new(format_cents(order.cents.into()));
        let due = DateField::new(order.due);
        let mut status = Combo::new(Status::ALL.map(|status| status.to_string()));
        status.select(Status::ALL.iter().position(|it| *it == order.status));

        let grid = ui.layout(dialog, Layout::grid(2));
        Self {
            customer: add_field(ui, grid, "Customer", Editor::new(&order.customer)),
            item: add_field(ui, grid, "Item", Editor::new(&order.item)),
            quantity: add_field(ui, grid, "Quantity", quantity),
            price: add_field(ui, grid, "Price", price),
            due: add_field(ui, grid, "Due", due),
            status: add_field(ui, grid, "Status", status),
        }
    }

    /// `original` with the person's changes.
    pub(super) fn read(self, ui: &Ui, original: &Order) -> Result<Order, Invalid> {
        let order = Order {
            id: original.id.clone(),
            customer: ui[self.customer].text().trim().to_owned(),
            item: ui[self.item].text().trim().to_owned(),
            quantity: ui[self.quantity].value().round() as u32,
            cents: parse_cents(ui[self.price].text())?,
            due: ui[self.due].date().ok_or(Invalid::Date)?,
            status: Status::named(ui[self.status].text()).unwrap_or(original.status),
        };
        order.validate_change(original, ui.date_time().date())?;
        Ok(order)
    }

    /// Takes the person to the field that needs mending.
    pub(super) fn focus_on(self, ui: &mut Ui, invalid: &Invalid) {
        let field: NodeId = match invalid {
            Invalid::Customer => self.customer.into(),
            Invalid::Item => self.item.into(),
            Invalid::Quantity => self.quantity.into(),
            Invalid::Price => self.price.into(),
            Invalid::Date | Invalid::PastDate => self.due.into(),
        };
        ui.set_focus(field);
    }
}

fn add_field<W: dacapo::custom::Widget>(
    ui: &mut Ui,
    grid: Slot,
    name: &str,
    field: W,
) -> Handle<W> {
    ui.add(grid, &format!("{name}Label"), Label::new(name));
    ui.add(grid, name, field)
}
