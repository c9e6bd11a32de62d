//! Pages, of which one is shown, under a row of tabs.
//!
//! A tab is a part of its page, and so is disabled and focused with it, but its input goes to the
//! container. That is why the two views share a file.

use dacapo_model::widgets::tabs::SelectPage;
use dacapo_model::widgets::{Page, Tabs};
use dacapo_model::{Node, NodeId, Refusal, Shortcut};
use iced::widget::{Row, button, column};
use iced::{Length, Size};

use crate::accessibility::{AccessContext, Accessible, Role};
use crate::description::FocusPolicy;
use crate::elements::layouts::{SPACING, fluid_size};
use crate::elements::texts::caption;
use crate::gestures::input_pair::InputPair;
use crate::hit_target::{HitTarget, Part};
use crate::keyboard::Handled;
use crate::message::Element;
use crate::primitives::arranged::{Arranged, Largest};
use crate::style::ButtonVariant;
use crate::widget_view::{ElementContext, EventContext, GesturePlan, WidgetView};

pub(super) struct TabsView;

impl WidgetView for TabsView {
    fn element<'a>(&self, cx: ElementContext<'a>, id: NodeId) -> Option<Element<'a>> {
        let selected = selected_page(&cx.tree[id]);
        let headers = pages(cx, id).map(|page| tab(cx, page, Some(page) == selected));
        // Those that do not fit go on another line, where the pointer can reach them.
        let headers = Row::with_children(headers).spacing(2).wrap();
        let body: Element<'a> = if cx.is_measuring {
            // Room for the largest page, so that turning to another does not resize the window.
            Element::new(Arranged {
                arrangement: Largest,
                size: Size::new(Length::Shrink, Length::Shrink),
                children: pages(cx, id).map(|page| content(cx, page)).collect(),
            })
        } else {
            let shown = pages(cx, id).find(|page| Some(*page) == selected);
            shown.map(|page| content(cx, page)).into()
        };
        let size = cx.size_of(id, cx.fill_width(Length::Shrink), fluid_size(&body).height);
        let top = column![headers, cx.rule()].spacing(4);
        let whole = column![top, body]
            .spacing(SPACING)
            .width(size.width)
            .height(size.height);
        Some(cx.container(id, whole))
    }

    fn focus_policy(&self, node: &Node) -> FocusPolicy {
        selected_page(node).map_or(FocusPolicy::Skip, FocusPolicy::Page)
    }

    fn plan_gesture(&self, plan: &mut GesturePlan<'_>) -> Result<(), Refusal> {
        if let Some((tabs, SelectPage(name))) = plan.decode::<Tabs>()
            && tabs.selected() != Some(&*name)
            && let Some(page) = plan.tree[plan.id].child(&name)
        {
            plan.click(Part::Tab.of(page));
        }
        Ok(())
    }

    fn is_same_input(&self, pair: InputPair<'_>) -> bool {
        pair.decodes_alike::<Tabs>()
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let selected = selected_page(&cx.tree[id]);
        let tabs = cx.tree[id].children().iter().filter_map(|child| {
            let page = &cx.tree[*child];
            let caption = page.downcast::<Page>()?.text();
            let tab = Accessible::pressable(Part::Tab.of(*child), Role::Tab, caption);
            page.is_shown()
                .then(|| tab.selected(selected == Some(*child)))
        });
        let headers = Accessible::piece(id, "tabs", Role::TabList).with_children(tabs);
        Some(
            Accessible::new(id, Role::Group)
                .with_child(headers)
                .with_node(selected),
        )
    }
}

pub(super) struct PageView;

impl WidgetView for PageView {
    fn on_press(&self, cx: &mut EventContext<'_>, target: HitTarget) {
        let page = &cx.tree()[target.node];
        if target.part == Part::Tab
            && let Some(parent) = page.parent()
            && let Some(tabs) = cx.tree().widget::<Tabs>(parent)
            && tabs.selected() != Some(page.name())
        {
            let select = SelectPage(page.name().into());
            cx.activate(target, parent, select);
        }
    }

    fn on_key(&self, cx: &mut EventContext<'_>, target: HitTarget, keys: Shortcut) -> Handled {
        cx.press_neighbour::<Page>(target, keys)
    }

    fn accessible(&self, cx: AccessContext<'_>, id: NodeId) -> Option<Accessible> {
        let caption = cx.tree.widget::<Page>(id)?.text();
        Some(
            Accessible::new(id, Role::TabPanel)
                .named(caption)
                .with_contents(),
        )
    }
}

fn selected_page(tabs: &Node) -> Option<NodeId> {
    tabs.child(tabs.downcast::<Tabs>()?.selected()?)
}

/// Those that have a tab.
fn pages(cx: ElementContext<'_>, tabs: NodeId) -> impl Iterator<Item = NodeId> {
    let tree = cx.tree;
    let children = tree[tabs].children().iter().copied();
    children.filter(move |child| tree[*child].is::<Page>() && tree[*child].is_shown())
}

fn tab(mut cx: ElementContext<'_>, page: NodeId, is_selected: bool) -> Element<'_> {
    let node = &cx.tree[page];
    cx.is_enabled &= node.is_enabled();
    let button = button(caption(node.widget().label().unwrap_or_default())).padding([5, 12]);
    let variant = ButtonVariant::flat_or_selected(is_selected);
    cx.button(Part::Tab.of(page), variant, button)
}

fn content(mut cx: ElementContext<'_>, page: NodeId) -> Element<'_> {
    let node = &cx.tree[page];
    cx.is_enabled &= node.is_enabled();
    cx.container(page, cx.column(node.items()))
}
