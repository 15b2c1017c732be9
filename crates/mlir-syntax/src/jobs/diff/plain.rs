//! Compares two texts line by line, for the commands that show what they would rewrite.

use std::io::Write;

use super::key::hash;
use super::subsequence::{Gap, common, gaps};

const CONTEXT: usize = 3;

/// A unified diff of any two texts, which `patch` can apply. It is empty if they are equal.
///
/// The bytes are those of the texts, so control characters must be escaped before it reaches a terminal.
#[doc(hidden)]
pub fn unified(names: [&str; 2], before: &[u8], after: &[u8]) -> Vec<u8> {
    let lines = [before, after].map(|text| Vec::from_iter(text.split_inclusive(|&byte| byte == b'\n')));
    let all = lines.each_ref().map(|lines| 0..lines.len());
    let mut kept = common(&all, |side, at| Some(hash(lines[side][at])));
    kept.retain(|&[old, new]| lines[0][old] == lines[1][new]);
    let changes: Vec<Gap> =
        gaps(&kept, &all).map(|(gap, _)| gap).filter(|gap| gap[0].len() + gap[1].len() > 0).collect();
    let mut out = Vec::new();
    if !changes.is_empty() {
        let _ = writeln!(out, "--- {}\n+++ {}", names[0], names[1]);
    }
    for hunk in changes.chunk_by(|earlier, later| later[0].start - earlier[0].end <= 2 * CONTEXT) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let shown =
            [0, 1].map(|side| first[side].start.saturating_sub(CONTEXT)..all[side].end.min(last[side].end + CONTEXT));
        let [old, new] = shown.each_ref().map(|lines| match lines.len() {
            1 => (lines.start + 1).to_string(),
            len => format!("{},{len}", lines.start + len.min(1)),
        });
        let _ = writeln!(out, "@@ -{old} +{new} @@");
        let mut at = shown[0].start;
        for [removed, added] in hunk {
            write_lines(&mut out, b' ', &lines[0][at..removed.start]);
            write_lines(&mut out, b'-', &lines[0][removed.clone()]);
            write_lines(&mut out, b'+', &lines[1][added.clone()]);
            at = removed.end;
        }
        write_lines(&mut out, b' ', &lines[0][at..shown[0].end]);
    }
    out
}

fn write_lines(out: &mut Vec<u8>, sign: u8, lines: &[&[u8]]) {
    for line in lines {
        out.push(sign);
        out.extend_from_slice(line);
        if !line.ends_with(b"\n") {
            out.extend_from_slice(b"\n\\ No newline at end of file\n");
        }
    }
}

#[test]
fn a_unified_diff_is_as_patch_reads_it() {
    let diff = |before: &str, after: &str| {
        String::from_utf8(unified(["a", "b"], before.as_bytes(), after.as_bytes())).unwrap()
    };
    assert_eq!(diff("x\n", "x\n"), "");
    assert_eq!(diff("", "x"), "--- a\n+++ b\n@@ -0,0 +1 @@\n+x\n\\ No newline at end of file\n");
    assert_eq!(
        diff("0\n1\n2\n3\n4\n5\n6\n7\n8\n", "1\n2\n3\n4\n5\n6\n7\n9\r\n"),
        "--- a\n+++ b\n@@ -1,4 +1,3 @@\n-0\n 1\n 2\n 3\n@@ -6,4 +5,4 @@\n 5\n 6\n 7\n-8\n+9\r\n"
    );
}
