//! Carries the editors' folders in the binary, so that `mlir-syntax setup` needs no checkout.

use include_dir::{Dir, include_dir};

/// The Neovim plugin.
pub static NEOVIM: Dir = include_dir!("$CARGO_MANIFEST_DIR/neovim");

/// Helix's queries, and its entries for `languages.toml`.
pub static HELIX: Dir = include_dir!("$CARGO_MANIFEST_DIR/helix");

/// The VS Code extension.
pub static VSCODE: Dir = include_dir!("$CARGO_MANIFEST_DIR/vscode");

/// The Zed extension, with the sources of what `setup` builds for it.
pub static ZED: Dir = include_dir!("$CARGO_MANIFEST_DIR/zed");
