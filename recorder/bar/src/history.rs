//! The last few entries of the capture, in plain words.

const SHOWN_STEPS: usize = 3;
/// So many characters fit on a line of the bar.
const LONGEST_LINE: usize = 58;

/// An entry that repeats, as a timer's message does, takes one line, and so leaves the others in view.
#[derive(Default)]
pub(crate) struct History {
    /// Each with how often it has come.
    steps: Vec<(String, u64)>,
}

impl History {
    pub(crate) fn add(&mut self, words: String) {
        match self.steps.last_mut() {
            Some((last, times)) if *last == words => *times += 1,
            _ => self.steps.push((words, 1)),
        }
        if self.steps.len() > SHOWN_STEPS {
            self.steps.remove(0);
        }
    }

    pub(crate) fn text(&self) -> String {
        let lines = self.steps.iter().map(|(words, times)| match times {
            1 => one_line(words),
            _ => one_line(&format!("{times} × {words}")),
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// As much of a text as fits on a line.
pub(crate) fn one_line(text: &str) -> String {
    let line = text.replace('\n', " · ");
    match line.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_step_takes_one_line_of_the_last_three() {
        let mut history = History::default();
        for words in ["Open", "Type", "Start", "Tick", "Tick", "Tick"] {
            history.add(words.to_owned());
        }
        assert_eq!(history.text(), "Type\nStart\n3 × Tick");
    }
}
