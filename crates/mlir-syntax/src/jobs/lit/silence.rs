//! Findings that a project or a comment has turned off.

use crate::Diagnostic;
use crate::text::lines::{line_end, line_start};
use crate::text::lit::directive::{comment, is_word_part};

/// How far from a finding its comment is looked for. One line may have very many findings.
const REACH: usize = 4096;

impl Diagnostic {
    /// Whether its rule is among the `disabled`, or is named by a comment such as
    /// `// mlir-syntax: ignore unused-prefix`. That stands after the code of the finding's line, or
    /// alone on the line above. `text` is the one that the finding's span counts in.
    pub fn is_turned_off(&self, text: &[u8], disabled: &[String]) -> bool {
        let at = self.span().start.min(text.len());
        let start = at.saturating_sub(REACH);
        let (near, at) = (&text[start..text.len().min(at + REACH)], at - start);
        let own = line_start(near, at)..line_end(near, at);
        let before = near[..own.start].strip_suffix(b"\n").unwrap_or(&near[..own.start]);
        let before = before.strip_suffix(b"\r").unwrap_or(before);
        let above = before[line_start(before, before.len())..].trim_ascii_start();
        let above = above.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(above);
        disabled.iter().any(|rule| rule == self.rule())
            || ignores(&near[own], self.rule())
            || (above.starts_with(b"//") && ignores(above, self.rule()))
    }
}

fn ignores(line: &[u8], rule: &str) -> bool {
    let order = comment(line, 0..line.len()).and_then(|words| line[words].strip_prefix(b"mlir-syntax:"));
    let rules = order.and_then(|order| order.trim_ascii_start().strip_prefix(b"ignore"));
    rules.is_some_and(|rules| rules.split(|&byte| !is_word_part(byte)).any(|word| word == rule.as_bytes()))
}
