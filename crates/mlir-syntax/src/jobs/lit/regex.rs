//! Whether LLVM accepts a regex. Its dialect is strict POSIX, which the usual engines are not: it
//! refuses `.*?` and `a|`, and accepts `[\]` and a lone `{`.

use crate::words::{REGEX_CLASSES, is_among};

type Read<T> = Result<T, &'static str>;

const MAX_REPEAT: u32 = 255;

/// The number of groups in a regex, or why it is refused.
pub(super) fn count_groups(mut rest: &[u8]) -> Read<usize> {
    const EMPTY: &str = "it, or one side of a `|`, is empty";
    let (mut groups, mut open) = (0, Vec::new());
    // Whether the current alternative has anything in it, and whether that ends in what may be repeated.
    let (mut has_content, mut is_repeatable) = (false, false);
    while let [first, after @ ..] = rest {
        let is_repetition = matches!(rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..]);
        rest = match (first, after) {
            _ if is_repetition && !is_repeatable => return Err("a `*`, `+`, `?` or count has nothing to repeat"),
            (b'{', _) if is_repetition => pass_count(after)?,
            (b'(', [b')', after @ ..]) => {
                groups += 1;
                after
            }
            (b'(', _) => {
                groups += 1;
                open.push(groups);
                (rest, has_content, is_repeatable) = (after, false, false);
                continue;
            }
            (b')', _) if open.pop().is_none() => return Err("a `)` closes nothing"),
            (b')' | b'|', _) if !has_content => return Err(EMPTY),
            (b'[', _) => pass_set(after)?,
            (b'\\', []) => return Err("it ends with a backslash"),
            (b'\\', [digit @ b'1'..=b'9', ..])
                if usize::from(digit - b'0') > groups || open.contains(&usize::from(digit - b'0')) =>
            {
                return Err("it refers back to a group that is not there");
            }
            (b'\\', [_, after @ ..]) => after,
            _ => after,
        };
        has_content = *first != b'|';
        is_repeatable = !is_repetition && !b"|^".contains(first);
    }
    match (open.is_empty(), has_content) {
        (false, _) => Err("a `(` is not closed"),
        (_, false) => Err(EMPTY),
        _ => Ok(groups),
    }
}

/// From after the `{` of `{2}`, `{2,}` or `{2,5}`.
fn pass_count(text: &[u8]) -> Read<&[u8]> {
    let end = memchr::memchr(b'}', text).ok_or("a count has no `}`; before `}}`, put it in parentheses")?;
    let number =
        |digits: &str| digits.parse::<u32>().ok().filter(|&count| count <= MAX_REPEAT && !digits.starts_with('+'));
    let counts = str::from_utf8(&text[..end]).unwrap_or_default();
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    let most = if most.is_empty() { Some(MAX_REPEAT) } else { number(most) };
    let is_valid = number(least).zip(most).is_some_and(|(least, most)| least <= most);
    if is_valid { Ok(&text[end + 1..]) } else { Err("a count is `{n}`, `{n,}` or `{n,m}`, from 0 to 255") }
}

/// From after a `[`. A backslash is an ordinary character here.
fn pass_set(text: &[u8]) -> Read<&[u8]> {
    const BAD_RANGE: &str = "a `-` in `[...]` makes no range";
    if let Some(rest) = text.strip_prefix(b"[:<:]]").or(text.strip_prefix(b"[:>:]]")) {
        return Ok(rest);
    }
    let mut rest = text.strip_prefix(b"^").unwrap_or(text);
    if let [b']' | b'-', after @ ..] = rest {
        rest = after;
    }
    loop {
        rest = match rest {
            [] => return Err("a `[` is not closed"),
            [b']', after @ ..] | [b'-', b']', after @ ..] => return Ok(after),
            [b'-', ..] => return Err(BAD_RANGE),
            [b'[', mark @ (b':' | b'=' | b'.'), name @ ..] => {
                let len = memchr::memmem::find(name, &[*mark, b']']).ok_or("a `[` is not closed")?;
                if *mark == b':' && !is_among(&name[..len], REGEX_CLASSES) {
                    return Err("it names no class of characters, such as `[:alnum:]`");
                }
                &name[len + 2..]
            }
            [first, b'-', last, after @ ..] if *last != b']' => (first <= last).then_some(after).ok_or(BAD_RANGE)?,
            [_, after @ ..] => after,
        };
    }
}
