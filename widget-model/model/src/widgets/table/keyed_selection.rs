//! A table's selection, which follows its rows' keys when the rows are replaced.

use foldhash::HashMap;

use super::source::TableRows;
use crate::widgets::selection::Selection;

#[derive(Default)]
pub(super) struct KeyedSelection {
    pub(super) rows: Selection<usize>,
    /// Those of the rows that it refers to. They are noted at once, since an application that
    /// shares its data with the table has changed them by the time it says so.
    keys: HashMap<usize, String>,
}

impl KeyedSelection {
    /// To be called after each change of `rows`.
    pub(super) fn note_keys(&mut self, source: &dyn TableRows) {
        let keyed = |row| Some((row, source.key(row)?));
        self.keys = self.rows.mentioned().filter_map(keyed).collect();
    }

    /// A row with no key stays selected by its number, as in a list.
    pub(super) fn follow(&mut self, source: &dyn TableRows) {
        let count = source.count();
        let mut moved: HashMap<&str, Option<usize>> = HashMap::default();
        let is_in_place = |row: usize, key: &String| {
            row < count && source.key(row).is_some_and(|new| new == *key)
        };
        for (row, key) in &self.keys {
            if !is_in_place(*row, key) {
                moved.insert(key, None);
            }
        }
        if !moved.is_empty() {
            for row in 0..count {
                if let Some(new_row) = source.key(row).and_then(|key| moved.get_mut(&*key)) {
                    new_row.get_or_insert(row);
                }
            }
        }
        self.rows.remap(|row| match self.keys.get(&row) {
            Some(key) if !is_in_place(row, key) => moved.get(&**key).copied().flatten(),
            _ => (row < count).then_some(row),
        });
        self.note_keys(source);
    }
}
