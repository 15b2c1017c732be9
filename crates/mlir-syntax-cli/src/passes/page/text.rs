//! Lines with their colours, in the form that script/code.js reads.

use mlir_syntax::Document;
use mlir_syntax::diff::Line;
use mlir_syntax::highlight::{self, escape_controls};
use xxhash_rust::xxh3::xxh3_64;

/// A longer line of a dump loses its middle, so that weights do not fill the page.
const LONGEST_LINE: usize = 2000;

/// Twice the number of a colour, where 0 is none, plus one if the text is marked as changed.
type Style = u8;

/// A line in parts. Each part starts with the digit of its style, and a line break stands between them.
#[derive(Default)]
struct Painted {
    text: String,
    style: Option<Style>,
}

impl Painted {
    fn push(&mut self, style: Style, text: &str) {
        if !text.is_empty() && self.style != Some(style) {
            self.text.extend(self.style.replace(style).map(|_| '\n'));
            self.text.push(char::from(b'0' + style));
        }
        self.text += text;
    }
}

fn characters(painted: &str) -> Vec<(Style, char)> {
    let parts = painted.split_terminator('\n').map(|part| (part.as_bytes()[0] - b'0', &part[1..]));
    parts.flat_map(|(style, text)| text.chars().map(move |character| (style, character))).collect()
}

/// The CSS class of each colour.
pub fn classes() -> Vec<String> {
    [String::new()].into_iter().chain(highlight::classes()).collect()
}

/// What a line of a diff has in common with its line in a dump.
pub fn key(line: &str) -> u64 {
    xxh3_64(line.trim().as_bytes())
}

/// The lines of a dump, less the blank ones at its end, each with its [`key`].
pub fn paint_dump(text: &[u8]) -> Vec<(u64, String)> {
    let text = text.trim_ascii_end();
    let mut styles = vec![0; text.len()];
    for (span, capture) in highlight::captures(&Document::parse(text), 0..text.len()) {
        styles[span].fill(highlight::class_of(capture).map_or(0, |class| 2 * (class as Style + 1)));
    }
    let mut start = 0;
    let paint_line = |line: &[u8]| {
        let (styles, mut painted) = (&styles[start..start + line.len()], Painted::default());
        start += line.len() + 1;
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let paint = |painted: &mut Painted, mut at: usize, end: usize| {
            for run in styles[at..end].chunk_by(Style::eq) {
                painted.push(run[0], &escape_controls(&String::from_utf8_lossy(&line[at..at + run.len()])));
                at += run.len();
            }
        };
        if line.len() <= LONGEST_LINE {
            paint(&mut painted, 0, line.len());
        } else {
            let whole_character = |at: usize| (at - 3..=at).rfind(|&at| line[at] & 0xC0 != 0x80).unwrap_or(at);
            let [head, tail] = [LONGEST_LINE * 3 / 4, line.len() - LONGEST_LINE / 8].map(whole_character);
            paint(&mut painted, 0, head);
            painted.push(0, &format!("…({} bytes elided)…", tail - head));
            paint(&mut painted, tail, line.len());
        }
        (key(&String::from_utf8_lossy(line)), painted.text)
    };
    text.split(|&byte| byte == b'\n').map(paint_line).collect()
}

/// A line of a diff with its marks, and no colours yet: the dump that it comes from may be still to come.
pub fn mark(line: &Line) -> String {
    let mut painted = Painted::default();
    for (at, segment) in line.segments().iter().enumerate() {
        painted.push(Style::from(at % 2 == 1), &escape_controls(segment));
    }
    painted.text
}

/// Gives a line of a diff the colours that it has in its dump. The diff may have indented it anew, renamed its values
/// or left out its middle, so the two are matched word by word, from both ends.
pub fn colour(marked: &str, in_dump: &str) -> String {
    let (mut line, source) = (characters(marked), characters(in_dump));
    let is_word = |c: char| c.is_alphanumeric() || "_%^$.'-".contains(c);
    let is_joined = |(_, a): &(Style, char), (_, b): &(Style, char)| is_word(*a) && is_word(*b);
    let is_blank = |word: &[(Style, char)]| word[0].1.is_whitespace();
    let mut words = Vec::from_iter(line.chunk_by_mut(is_joined).filter(|word| !is_blank(word)));
    let models = Vec::from_iter(source.chunk_by(is_joined).filter(|word| !is_blank(word)));
    // A word that starts alike is the same token, if perhaps under another name.
    let copy = |word: &mut [(Style, char)], model: &[(Style, char)]| {
        let is_alike = word[0].1 == model[0].1;
        for (at, (style, _)) in word.iter_mut().enumerate().filter(|_| is_alike) {
            *style |= model[at.min(model.len() - 1)].0;
        }
        is_alike
    };
    let done = words.iter_mut().zip(&models).map(|(word, model)| copy(word, model)).take_while(|&it| it).count();
    let _ = words[done..].iter_mut().rev().zip(models[done..].iter().rev()).all(|(word, model)| copy(word, model));

    let mut painted = Painted::default();
    line.iter().for_each(|&(style, character)| painted.push(style, character.encode_utf8(&mut [0; 4])));
    painted.text
}

#[test]
fn a_renamed_value_keeps_its_colour_and_its_mark() {
    let in_dump = "0  \n2%5\n0 = \n4x.neg\n0 \n2%4";
    assert_eq!(colour("0%12' = x.neg \n1%11", in_dump), "2%12'\n0 = \n4x.neg\n0 \n3%11");
}

#[test]
fn every_style_is_one_ascii_character() {
    assert!(usize::from(b'0') + 2 * classes().len() <= 0x80);
}
