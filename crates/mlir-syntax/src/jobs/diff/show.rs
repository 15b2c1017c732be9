//! Hunks as text for people.

use super::{Change, Hunk, Line};

/// A line with more bytes than this is shown in part: it may hold a model's weights.
const LONG_LINE: usize = 1000;

/// Of such a line, this much is shown around each change.
const NEAR_CHANGE: usize = 160;

const RENAMED: &str = "\\ Removed lines show values by their new names. A name with ' is that of a value that is gone.";

/// What a part of a printed diff is.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Role {
    Title,
    Ranges,
    Note,
    Code { change: Change, is_moved: bool, is_marked: bool },
    LineEnd,
}

impl Change {
    /// What starts such a line in a unified diff: a space, `-` or `+`.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Kept => " ",
            Self::Removed => "-",
            Self::Added => "+",
        }
    }
}

impl Line {
    /// Whether the other text has this removed or added line elsewhere, at [`counterpart`](Self::counterpart).
    pub fn is_moved(&self) -> bool {
        self.change != Change::Kept && self.counterpart.is_some()
    }

    /// The text to show, in parts of which every second is marked as changed. It has the
    /// [`renames`](Self::renames), and of a very long line only what is near a change.
    pub fn segments(&self) -> Vec<String> {
        let ends = self.marks.iter().flat_map(|mark| [mark.start, mark.end]).chain([self.text.len()]);
        let is_long = self.text.len() > LONG_LINE;
        let most = if self.marks.is_empty() { LONG_LINE } else { NEAR_CHANGE };
        let (mut segments, mut renames, mut at, mut shown) = (Vec::new(), self.renames.iter().peekable(), 0, 0);
        for end in ends {
            if is_long && shown > 2 * LONG_LINE && segments.len() % 2 == 0 {
                segments.push(shorten(&self.text[at..], 0));
                break;
            }
            let mut segment = String::new();
            while let Some((span, name)) = renames.next_if(|(span, _)| span.start < end) {
                segment.extend([&self.text[at..span.start.max(at)], name]);
                at = span.end.max(at);
            }
            segment += &self.text[at..end.max(at)];
            at = end.max(at);
            segment = if is_long { shorten(&segment, most) } else { segment };
            shown += segment.len();
            segments.push(segment);
        }
        segments
    }

    /// Gives its sign, its text and its end to `out`.
    #[doc(hidden)]
    pub fn paint(&self, out: &mut impl FnMut(Role, &str)) {
        let role = |is_marked| Role::Code { change: self.change, is_moved: self.is_moved(), is_marked };
        out(role(false), self.change.sign());
        self.segments().iter().enumerate().for_each(|(at, text)| out(role(at % 2 == 1), text));
        if let Some(line) = self.counterpart.filter(|_| self.is_moved()) {
            out(
                Role::Note,
                &format!("  // moved {} line {line}", if self.change == Change::Removed { "to" } else { "from" }),
            );
        }
        out(Role::LineEnd, "\n");
    }
}

/// Leaves out the middle of a text that has more than `most` bytes.
fn shorten(text: &str, most: usize) -> String {
    if text.len() <= most + 32 {
        return text.into();
    }
    let head = (0..=most / 2).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let tail = (text.len() - most / 2..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    format!("{}…({} bytes elided)…{}", &text[..head], tail - head, &text[tail..])
}

/// The hunks as a unified diff, under the titles of the two sides. It is empty if there is no hunk.
///
/// It is for reading, and not for `patch`. The control characters of the texts are not escaped.
pub fn render(titles: [&str; 2], hunks: &[Hunk]) -> String {
    let mut text = String::new();
    paint(titles, hunks, &mut |_, part| text += part);
    text
}

/// Gives the parts of [`render`] to `out`, which may colour them.
#[doc(hidden)]
pub fn paint(titles: [&str; 2], hunks: &[Hunk], out: &mut impl FnMut(Role, &str)) {
    let has_renames = hunks.iter().flat_map(|hunk| &hunk.lines).any(|line| !line.renames.is_empty());
    let heading = [(Role::Title, format!("--- {}", titles[0])), (Role::Title, format!("+++ {}", titles[1]))];
    for (role, text) in
        heading.into_iter().chain(has_renames.then(|| (Role::Note, RENAMED.into()))).filter(|_| !hunks.is_empty())
    {
        out(role, &text);
        out(Role::LineEnd, "\n");
    }
    for hunk in hunks {
        let without = |change| hunk.lines.iter().filter(|line| line.change != change).count();
        let (before, after) = (without(Change::Added), without(Change::Removed));
        out(Role::Ranges, &format!("@@ -{},{before} +{},{after} @@", hunk.before_line, hunk.after_line));
        if let Some(within) = &hunk.within {
            out(Role::Title, &format!(" {within}"));
        }
        out(Role::LineEnd, "\n");
        hunk.lines.iter().for_each(|line| line.paint(out));
    }
}
