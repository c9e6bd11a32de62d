//! From a widget to the names that single it out in its window, and back.
//!
//! A path below the window is `[context/]name[#number]`, as in `Pay rent/Edit`. The context is the
//! nearest widget whose name no other has. A box that has no widget is `@0.2.1`: which child leads
//! to it at each level.

use std::ops::Range;

use foldhash::HashMap;

use super::address::Address;
use super::boxes::{BoxId, Boxes};
use super::names::steady_part;
use super::widget::{Naming, Widget};
use super::{Part, Scene};

/// So many unique names are tried as a context.
const MOST_CONTEXTS: usize = 8;

impl Scene {
    pub(crate) fn address(&self, part: Part) -> &Address {
        let slot = match part {
            Part::Widget(index) => index,
            Part::Box(id) => self.widgets.len() + id,
        };
        let count = self.widgets.len() + self.boxes.len();
        let all = self
            .addresses
            .get_or_init(|| vec![Default::default(); count]);
        all[slot].get_or_init(|| {
            Box::new(match part {
                Part::Widget(index) => self.address_of_widget(index),
                Part::Box(id) => self.address_of_box(id),
            })
        })
    }

    fn address_of_widget(&self, index: usize) -> Address {
        let widget = &self.widgets[index];
        let address = |context: Option<usize>, among: &[usize]| {
            let number = among.iter().position(|it| *it == index)? + 1;
            let mut name = widget.name.to_string();
            if among.len() > 1 {
                name += &format!("#{number}");
            }
            let label = match context {
                Some(context) => format!("{name} ({})", self.widgets[context].name),
                None => name.clone(),
            };
            let has_no_label = widget.naming == Naming::Kind && !widget.kind.is_container();
            Some(Address {
                context,
                name,
                label,
                is_positional: among.len() > 1 || (context.is_none() && has_no_label),
            })
        };
        // Most steps ask for one address, of a unique name. That is not worth an index of all names.
        let is_first_asked = !self.has_sought_namesake.replace(true);
        let has_name = |other: &&Widget| other.name == widget.name;
        let namesakes = if is_first_asked && self.widgets.iter().filter(has_name).count() == 1 {
            &[index]
        } else {
            self.namesakes(&widget.name)
        };
        let contexts = || self.contexts_for(index).take(MOST_CONTEXTS);
        // Words say more than an icon or a figure that is nearer, and change less often.
        let is_telling = |context: &usize| {
            steady_part(&self.widgets[*context].name).is_some()
                && self.nearest_to(*context, namesakes) == [index]
        };
        let best = if namesakes.len() > 1 {
            let mut contexts = contexts().filter(is_telling).chain(contexts());
            contexts.find_map(|it| address(Some(it), self.nearest_to(it, namesakes)))
        } else {
            None
        };
        best.or_else(|| address(None, namesakes))
            .expect("it is among its own namesakes")
    }

    /// The widgets that have this name, in their order.
    fn namesakes(&self, name: &str) -> &[usize] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: HashMap<_, Vec<usize>> = HashMap::default();
            for (index, widget) in self.widgets.iter().enumerate() {
                by_name.entry(widget.name.clone()).or_default().push(index);
            }
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The widgets that could be this one's context, the nearest first.
    fn contexts_for(&self, index: usize) -> impl Iterator<Item = usize> {
        let mut seen = index..index + 1;
        let rings = self.boxes.lineage(self.widgets[index].layout_box);
        let outwards = rings.flat_map(move |ancestor| {
            let within = self.widgets_within(ancestor);
            let before = (within.start..seen.start).rev();
            let after = seen.end..within.end;
            seen = within;
            before.chain(after)
        });
        outwards.filter(|other| {
            let other = &self.widgets[*other];
            let has_own_name = matches!(other.naming, Naming::Id | Naming::Label);
            has_own_name && self.namesakes(&other.name).len() == 1
        })
    }

    pub(crate) fn widgets_within(&self, id: BoxId) -> Range<usize> {
        let first_from = |id| self.widgets.partition_point(|it| it.layout_box < id);
        first_from(id)..first_from(self.boxes[id].end)
    }

    /// Those of `namesakes` that share the smallest box with `context`.
    fn nearest_to<'a>(&self, context: usize, namesakes: &'a [usize]) -> &'a [usize] {
        for ancestor in self.boxes.lineage(self.widgets[context].layout_box) {
            let within = self.widgets_within(ancestor);
            let first_from = |index| namesakes.partition_point(|it| *it < index);
            let nearest = &namesakes[first_from(within.start)..first_from(within.end)];
            if !nearest.is_empty() {
                return self.only_one_beside(context, nearest).unwrap_or(nearest);
            }
        }
        &[]
    }

    /// A table has no box for a row, so only their height says which cells belong together.
    fn only_one_beside<'a>(&self, context: usize, among: &'a [usize]) -> Option<&'a [usize]> {
        let column = self.widgets[among[0]].bounds;
        let is_in_column = |index: &usize| {
            let bounds = self.widgets[*index].bounds;
            bounds.x <= column.x + column.width && column.x <= bounds.x + bounds.width
        };
        // Otherwise they may wrap, and be beside another at another size.
        if !among.iter().all(is_in_column) {
            return None;
        }
        let line = self.widgets[context].bounds;
        let is_beside = |one: &&[usize]| {
            let bounds = self.widgets[one[0]].bounds;
            bounds.y < line.y + line.height && line.y < bounds.y + bounds.height
        };
        let mut beside = among.chunks(1).filter(is_beside);
        let first = beside.next()?;
        beside.next().is_none().then_some(first)
    }

    fn address_of_box(&self, id: BoxId) -> Address {
        let mut positions = Vec::new();
        for id in self.boxes.lineage(id).filter(|id| *id != Boxes::WINDOW) {
            let siblings = self.boxes.children(self.boxes[id].parent);
            positions.push(siblings.take_while(|it| *it != id).count().to_string());
        }
        positions.reverse();
        Address {
            context: None,
            name: format!("@{}", positions.join(".")),
            label: String::new(),
            is_positional: true,
        }
    }

    /// What a name stands for below the window, or below a context.
    pub(crate) fn find(
        &self,
        context: Option<usize>,
        name: &str,
        is_clickable: &dyn Fn(usize) -> bool,
    ) -> Option<Part> {
        let Some(context) = context else {
            let widget = self.find_alone(name, is_clickable);
            let widget = widget.or_else(|| self.find_numbered(None, name));
            return widget.map(Part::Widget).or_else(|| self.find_box(name));
        };
        let found = match self.nearest_to(context, self.namesakes(name)) {
            [only] => Some(*only),
            // If there are several, the context's own is gone, and these are those of other rows.
            _ => self.find_numbered(Some(context), name),
        };
        found.map(Part::Widget)
    }

    /// A name that was unique at capture may since have got a namesake, such as a heading.
    fn find_alone(&self, name: &str, is_clickable: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mut namesakes = (0..self.widgets.len()).filter(|it| self.widgets[*it].name == name);
        let first = namesakes.next()?;
        if namesakes.clone().next().is_none() || is_clickable(first) {
            return Some(first);
        }
        Some(namesakes.find(|it| is_clickable(*it)).unwrap_or(first))
    }

    fn find_numbered(&self, context: Option<usize>, name: &str) -> Option<usize> {
        let (name, number) = name.rsplit_once('#')?;
        let position = number.parse::<usize>().ok()?.checked_sub(1)?;
        let mut among = self.namesakes(name);
        if let Some(context) = context {
            among = self.nearest_to(context, among);
        }
        among.get(position).copied()
    }

    fn find_box(&self, name: &str) -> Option<Part> {
        let mut id = Boxes::WINDOW;
        for position in name.strip_prefix('@')?.split('.') {
            id = self.boxes.children(id).nth(position.parse().ok()?)?;
        }
        Some(Part::Box(id))
    }
}
