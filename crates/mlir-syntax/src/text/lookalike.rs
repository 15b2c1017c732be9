//! Characters that look like MLIR's own, or like nothing. A paste from a web page or a chat brings them.

use super::lines::comment_start;
use super::tokens::string_len;
use crate::Span;

/// The first such character of a line outside its strings and its comment, and a message that names it.
pub(crate) fn find(text: &[u8], line: Span) -> Option<(Span, String)> {
    let end = comment_start(&text[line.clone()]).map_or(line.end, |len| line.start + len);
    let mut at = line.start;
    while let Some(len) = text.get(at..end)?.iter().position(|&byte| byte == b'"' || !byte.is_ascii()) {
        at += len;
        let character = text[at..end.min(at + 4)].utf8_chunks().next()?.valid().chars().next();
        // A byte-order mark may start a file.
        if let Some((character, (name, remedy))) = character.zip(character.and_then(describe))
            && (at > 0 || character != '\u{FEFF}')
        {
            let message = format!("unexpected U+{:04X} ({name}); {remedy}", u32::from(character));
            return Some((at..at + character.len_utf8(), message));
        }
        at += if text[at] == b'"' { string_len(&text[at..end]) } else { 1 };
    }
    None
}

fn describe(character: char) -> Option<(&'static str, &'static str)> {
    const SPACE: &str = "use a plain space";
    Some(match character {
        '\u{A0}' => ("no-break space", SPACE),
        '\u{202F}' => ("narrow no-break space", SPACE),
        '\u{2028}' | '\u{2029}' | '\u{85}' => ("line separator", "use a plain line break"),
        _ if character.is_whitespace() => ("typographic space", SPACE),
        '\u{AD}' => ("soft hyphen", "delete it"),
        '\u{FEFF}' => ("byte-order mark", "delete it"),
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => {
            ("invisible character", "delete it")
        }
        '\u{201C}' | '\u{201D}' => ("curly quote", "use `\"`"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("dash", "use `-`"),
        _ => return None,
    })
}
