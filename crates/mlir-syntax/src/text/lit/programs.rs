//! What the words of a command in a RUN line stand for.

use super::shell::Traced;
use crate::text::lines::contains;
use crate::words::{COMMAND_WRAPPERS, INTERPRETERS, LIT_SUBSTITUTIONS, is_among};

/// Parts the words that only wrap a command, such as `not` and `env A=1`, from its program and arguments.
pub(crate) fn split_wrappers(words: &[Traced]) -> (&[Traced], &[Traced]) {
    let is_wrapper = |word: &&Traced| {
        is_among(&word.bytes, COMMAND_WRAPPERS) || word.bytes.starts_with(b"-") || word.bytes.contains(&b'=')
    };
    words.split_at(words.iter().take_while(is_wrapper).count())
}

pub(crate) fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(|&byte| byte == b'/').next().unwrap_or(path)
}

/// Also `FileCheck-22`, `FileCheck.exe` and the `filecheck` that is written in Python.
pub(crate) fn is_filecheck(program: &[u8]) -> bool {
    let name = file_name(program).to_ascii_lowercase();
    let version = name.strip_prefix(b"filecheck");
    version.is_some_and(|version| version == b".exe" || version.iter().all(|byte| b"-0123456789".contains(byte)))
}

/// Whether the program is one that the project wrote around its tools, or a substitution such as `ROUNDTRIP`.
pub(crate) fn is_script(program: &[u8]) -> bool {
    let name = file_name(program).to_ascii_lowercase();
    matches!(program, [b'%' | b'$', ..])
        || program.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
        || is_among(&name, INTERPRETERS)
        || name.ends_with(b".sh")
        || name.ends_with(b".py")
        || (contains(&name, "filecheck") && !is_filecheck(program))
}

/// Whether a word starts with a substitution that only the project's configuration knows.
pub(crate) fn is_unknown_substitution(word: &[u8]) -> bool {
    word.strip_prefix(b"%").is_some_and(|name| {
        let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        !is_among(&name[..letters], LIT_SUBSTITUTIONS) && !matches!(name, b"{" | b"}" | [b'/' | b'(', ..])
    })
}

/// Whether a word is the test's own path.
pub(crate) fn is_own_file(word: &[u8]) -> bool {
    matches!(word, b"%s" | b"%/s")
}
