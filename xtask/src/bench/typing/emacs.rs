//! Emacs, with the mode of this checkout and no server.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

const RETYPE: &str = r#"
(let ((typed (mapcar (lambda (lines)
                       (with-temp-buffer
                         (switch-to-buffer (current-buffer))
                         (mlir-ts-mode)
                         (execute-kbd-macro (vconcat (mapconcat #'identity lines "\r")))
                         (buffer-string)))
                     (json-read-file "functions.json"))))
  (with-temp-file "typed.json" (json-insert (vconcat typed))))"#;

pub fn retype(shell: &Shell, home: &Path, _: &Path, functions: &[Vec<String>]) -> Result<Vec<String>> {
    let _inside = shell.push_dir(home);
    let mode = crate::root().join("editors/emacs");
    shell.write_file("functions.json", serde_json::to_string(functions)?)?;
    cmd!(shell, "emacs --batch -L {mode} -l mlir-ts-mode -l json -f mlir-ts-mode-build-parser --eval {RETYPE}")
        .env("HOME", home)
        .read()?;
    Ok(serde_json::from_str(&shell.read_file("typed.json")?)?)
}
