//! Takes colour codes and a logger's prefixes out of a log's lines, before the splitter sees them.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use anstream::adapter::StripBytes;

use super::log;
use super::prefix::{self, Prefix};
use crate::Span;
use crate::text::lines::{mark_len, starts_operation};

/// A longer line is read in parts.
pub(crate) const CHUNK: usize = 64 << 10;

/// How far to look for a first header, by which the lines before it are cleaned too.
const MOST_AHEAD: usize = 16 << 20;

const BELL: u8 = 0x07;
const ESCAPE: u8 = 0x1B;

/// Text that was taken out.
#[derive(Clone, Debug)]
pub(crate) struct Removal {
    /// Where it stood in the clean text.
    pub(crate) at: usize,
    pub(crate) bytes: u32,
    pub(crate) characters: u32,
    /// For the prefix of a header, the process that it names.
    #[cfg_attr(not(feature = "diff"), expect(dead_code, reason = "only the module `log` asks"))]
    pub(crate) process: Option<Box<str>>,
}

#[derive(Debug, Default)]
pub(crate) struct Cleaner {
    /// What has been looked at and not yet given.
    ahead: VecDeque<u8>,
    has_started: bool,
    is_amid_line: bool,
    /// A file of IR is left as it is, since a string in it may hold a colour code.
    is_log: bool,
    prefix: Option<Prefix>,
    /// Set amid a long line that has colour codes.
    colours: Option<StripBytes>,
    /// In order. The caller takes them away with the text that they belong to.
    pub(crate) removals: Vec<Removal>,
}

impl Cleaner {
    /// Adds a clean line to `text`, or a part of a long one. Returns how many bytes of the file that took.
    pub(crate) fn read_line(&mut self, reader: &mut impl BufRead, text: &mut Vec<u8>) -> io::Result<usize> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        if is_first {
            self.read_ahead(reader)?;
        }
        let start = text.len();
        let len = self.read_raw(reader, text)?;
        let is_amid_line = text.last() != Some(&b'\n');
        let starts_line = !std::mem::replace(&mut self.is_amid_line, is_amid_line);
        let start = start + if is_first { mark_len(&text[start..]) } else { 0 };
        if starts_line {
            self.colours = None;
        }
        let has_colours = memchr::memchr(ESCAPE, &text[start..]).is_some();
        self.is_log = self.is_log || (has_colours && log::dump_header(&without_colours(&text[start..])).is_some());
        if self.is_log && (has_colours || self.colours.is_some()) {
            self.remove_colours(text, start);
        }
        if starts_line {
            let header = log::dump_header(&text[start..]);
            if let Some(at) = header {
                self.follow_header(&text[start..], at, reader)?;
            }
            self.remove_prefix(text, start, header.is_some());
        }
        Ok(len)
    }

    fn read_raw(&mut self, reader: &mut impl BufRead, text: &mut Vec<u8>) -> io::Result<usize> {
        (&mut self.ahead).chain(reader).take(CHUNK as u64).read_until(b'\n', text)
    }

    /// Unless the file starts as MLIR does, learns the prefix from its first header or its first module.
    fn read_ahead(&mut self, reader: &mut impl BufRead) -> io::Result<()> {
        let (mut text, mut previous) = (Vec::new(), Vec::new());
        while text.len() < MOST_AHEAD {
            let start = text.len();
            if reader.take(CHUNK as u64).read_until(b'\n', &mut text)? == 0 {
                break;
            }
            let raw = &text[start + mark_len(&text[start..])..];
            let line = without_colours(raw);
            if !self.is_log && !raw.trim_ascii().is_empty() {
                let is_code = log::has_no_code(raw) || !log::is_foreign(raw.trim_ascii_start());
                self.is_log = !is_code || log::dump_header(&line).is_some();
                if !self.is_log {
                    break;
                }
            }
            if let Some(at) = log::dump_header(&previous) {
                self.prefix = learn(&previous[..at], &line, starts_ir);
                break;
            }
            if log::dump_header(&line) == Some(0) {
                self.prefix = None;
                break;
            }
            if self.prefix.is_none() && previous.trim_ascii_end().ends_with(b"{") {
                let module = memchr::memmem::rfind(&previous, b"module ");
                self.prefix = module.and_then(|at| learn(&previous[..at], &line, |rest| rest.starts_with(b"  ")));
            }
            previous = line;
        }
        self.ahead = text.into();
        Ok(())
    }

    /// Each header shows anew what the prefix is: a log may be put together from several.
    fn follow_header(&mut self, line: &[u8], at: usize, reader: &mut impl BufRead) -> io::Result<()> {
        let known = self.prefix.as_ref().and_then(|prefix| prefix.len_in(line));
        // In a file of IR, a header is indented as any comment is.
        let may_be_prefix = self.is_log || !line[..at].trim_ascii().is_empty();
        let mut learnt = None;
        if at > 0 && known != Some(at) && may_be_prefix {
            let mut next = Vec::new();
            self.read_raw(reader, &mut next)?;
            learnt = learn(&line[..at], &without_colours(&next), starts_ir);
            next.into_iter().rev().for_each(|byte| self.ahead.push_front(byte));
        }
        self.prefix = learnt.or(self.prefix.take().filter(|_| known.is_some()));
        self.is_log |= at == 0 || self.prefix.is_some();
        Ok(())
    }

    fn remove_colours(&mut self, text: &mut Vec<u8>, start: usize) {
        let raw = text.split_off(start);
        let mut taken = 0;
        for kept in plain_parts(self.colours.get_or_insert_default(), &raw) {
            let bytes = (kept.start - taken) as u32;
            self.removals.extend((bytes > 0).then_some(Removal {
                at: text.len(),
                bytes,
                characters: bytes,
                process: None,
            }));
            taken = kept.end;
            text.extend_from_slice(&raw[kept]);
        }
    }

    fn remove_prefix(&mut self, text: &mut Vec<u8>, start: usize, is_header: bool) {
        let Some(len) = self.prefix.as_ref().and_then(|prefix| prefix.len_in(&text[start..])) else { return };
        let first = self.removals.len() - self.removals.iter().rev().take_while(|removal| removal.at >= start).count();
        self.removals[first..].iter_mut().for_each(|colour| colour.at = colour.at.saturating_sub(len).max(start));
        let prefix = &text[start..start + len];
        let characters = prefix.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u32;
        let process = is_header.then(|| prefix::process(prefix)).flatten().map(Into::into);
        self.removals.insert(first, Removal { at: start, bytes: len as u32, characters, process });
        text.drain(start..start + len);
    }
}

/// The text before a header is a prefix if the next line has its like, and then what `goes_on` accepts.
fn learn(before: &[u8], next: &[u8], goes_on: fn(&[u8]) -> bool) -> Option<Prefix> {
    Prefix::like(before).filter(|prefix| prefix.len_in(next).is_some_and(|len| goes_on(&next[len..])))
}

fn starts_ir(line: &[u8]) -> bool {
    !line.starts_with(b" ") && (log::starts_dump(line) || starts_operation(line))
}

fn without_colours(line: &[u8]) -> Vec<u8> {
    if !line.contains(&ESCAPE) {
        return line.into();
    }
    plain_parts(&mut StripBytes::new(), line).into_iter().flat_map(|part| &line[part]).copied().collect()
}

/// What stands between the escape sequences of a line. None runs on past a bell or the end of the line: some CI
/// systems end their timestamps with a bell, where the standard wants another ending.
fn plain_parts(colours: &mut StripBytes, line: &[u8]) -> Vec<Span> {
    let end = line.len() - usize::from(line.ends_with(b"\n"));
    let mut parts = Vec::new();
    for run in line[..end].split_inclusive(|&byte| byte == BELL) {
        for part in colours.strip_next(run) {
            let start = part.as_ptr().addr() - line.as_ptr().addr();
            parts.push(start..start + part.len());
        }
        if run.ends_with(&[BELL]) {
            *colours = StripBytes::new();
        }
    }
    parts.push(end..line.len());
    parts
}
