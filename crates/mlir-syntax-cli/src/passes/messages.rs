//! Prints the compiler's messages.

use anstyle::{AnsiColor, Style};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{Message, Severity};
use serde_json::{Value, json};

/// Under one row of the list. `--diff` shows them all.
const MOST_IN_BRIEF: usize = 5;

pub fn is_grave(message: &Message) -> bool {
    message.severity >= Severity::Warning
}

/// The first line of the errors and then of the warnings, each after a line break and an indent.
pub fn brief(messages: &[Message], is_coloured: bool) -> String {
    let mut grave: Vec<_> = messages.iter().filter(|message| is_grave(message)).collect();
    grave.sort_by_key(|message| std::cmp::Reverse(message.severity));
    let lines = grave.iter().take(MOST_IN_BRIEF).map(|message| first_line(message, is_coloured));
    let more = (grave.len() > MOST_IN_BRIEF).then(|| format!("and {} more", grave.len() - MOST_IN_BRIEF));
    lines.chain(more).map(|line| format!("\n      {line}")).collect()
}

/// All their lines, each with its line break.
pub fn full(messages: &[Message], is_coloured: bool) -> String {
    let lines = messages.iter().flat_map(|message| {
        [first_line(message, is_coloured)].into_iter().chain(message.full.lines().skip(1).map(escape_controls))
    });
    lines.map(|line| line + "\n").collect()
}

fn first_line(message: &Message, is_coloured: bool) -> String {
    let style = match message.severity {
        Severity::Error if is_coloured => AnsiColor::Red.on_default(),
        Severity::Warning if is_coloured => AnsiColor::Magenta.on_default(),
        _ => Style::new(),
    };
    format!("{style}{}{style:#}", escape_controls(&message.to_string()))
}

pub fn json(messages: &[Message]) -> Value {
    let object = |it: &Message| json!({"severity": it.severity.to_string(), "line": it.line, "location": it.location, "text": it.text, "full": it.full});
    messages.iter().map(object).collect()
}
