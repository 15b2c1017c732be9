//! What a notebook shows.

use std::borrow::Cow;
use std::fmt::Write;

use mlir_syntax::diff::{self, Change, Hunk, Role};
use mlir_syntax::highlight::{Format, Highlighter, Language, escape_html, stylesheet};

const MOST_LINES: usize = 200;

/// A longer line loses its middle, so that weights do not fill the notebook.
const LONGEST_LINE: usize = 400;

/// Coloured code, cut short if it is long.
pub fn code(text: &[u8]) -> String {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n');
    let shown: Vec<_> = lines.by_ref().take(MOST_LINES).map(shorten).collect();
    block(&coloured(&shown.concat()), lines.count())
}

/// A coloured diff, cut short if it is long. Each line is coloured alone, since a hunk is no whole text.
pub fn diff(titles: [&str; 2], hunks: &[Hunk]) -> String {
    let (mut html, mut count) = (String::new(), 0);
    // The line so far: its code with the sign, and the words after that.
    let (mut change, mut code, mut words) = (Change::Kept, String::new(), String::new());
    diff::paint(titles, hunks, &mut |role, text| match role {
        Role::LineEnd if count >= MOST_LINES => count += 1,
        _ if count >= MOST_LINES => {}
        Role::Code { change: own, .. } => {
            change = own;
            code += text;
        }
        Role::LineEnd => {
            let tag = match std::mem::replace(&mut change, Change::Kept) {
                Change::Kept => "div",
                Change::Removed => "del",
                Change::Added => "ins",
            };
            let (sign, rest) = code.split_at(code.len().min(1));
            let (rest, note) = (coloured(rest.as_bytes()), escape_html(&words));
            let _ = write!(html, "<{tag}>{sign}{rest}<span class=\"comment\">{note}</span></{tag}>");
            (code, words, count) = (String::new(), String::new(), count + 1);
        }
        _ => words += text,
    });
    if hunks.is_empty() { block("The IR is the same.", 0) } else { block(&html, count.saturating_sub(MOST_LINES)) }
}

fn shorten(line: &[u8]) -> Cow<'_, [u8]> {
    match line.len() > LONGEST_LINE {
        true => [&line[..LONGEST_LINE * 3 / 4], b"...", &line[line.len() - LONGEST_LINE / 4..]].concat().into(),
        false => line.into(),
    }
}

fn coloured(text: &[u8]) -> String {
    let mut html = Vec::new();
    Highlighter::new(Language::Mlir, Format::Html).write(text, &mut html).expect("a vector takes any bytes");
    String::from_utf8_lossy(&html).into()
}

/// The style is nested in the block's own class, so that it does not reach the rest of the notebook.
fn block(html: &str, lines_left_out: usize) -> String {
    let colours = stylesheet().replace("body {", "& {");
    let mut block = format!(
        "<style>pre.mlir-syntax.mlir-syntax {{ padding: 0.5em; white-space: pre; overflow-x: auto;\n{colours}\
         ins, del {{ display: block; text-decoration: none }} ins {{ background: #2ea04326 }} \
         del {{ background: #f8514926 }} }}</style><pre class=\"mlir-syntax\">{html}"
    );
    if lines_left_out > 0 {
        let _ = write!(block, "<span class=\"comment\">… and {lines_left_out} more lines</span>");
    }
    block + "</pre>"
}
