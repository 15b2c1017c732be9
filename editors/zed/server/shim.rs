//! Tells Zed how to start the language server. Zed takes that only from an extension's WebAssembly.

use zed_extension_api::{register_extension, Command, Extension, LanguageServerId, Result, Worktree};

struct Mlir;

impl Extension for Mlir {
    fn new() -> Self {
        Self
    }

    fn language_server_command(&mut self, _: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        // `mlir-syntax setup zed` names its own path when it builds this.
        Ok(Command { command: env!("MLIR_SYNTAX").into(), args: vec!["lsp".into()], env: worktree.shell_env() })
    }
}

register_extension!(Mlir);
