//! Drives a headless Neovim after `setup`. The checks are the scripts in neovim/.

mod home;

use home::{Home, run};

fn check(home: &Home, script: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/neovim");
    let mut nvim = home.command("nvim");
    let lua = format!("lua dofile(vim.env.SCRIPTS .. '/run.lua')('{script}')");
    let ran = run(nvim.args(["--headless", "-n", "-i", "NONE", "-c", &lua, "-c", "cquit"]).env("SCRIPTS", folder), b"");
    assert!(ran.status == 0 && ran.out == "passed" && !ran.err.contains("rror"), "{}\n{}", ran.out, ran.err);
}

fn after_setup(arguments: &str, script: &str) {
    let home = Home::new();
    home.set_up(&format!("neovim {arguments}"));
    check(&home, script);
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_files_are_detected_coloured_and_folded() {
    after_setup("--no-lsp --tc", "colours");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_lines_are_indented() {
    after_setup("", "indent");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_typed_lines_need_no_formatting() {
    after_setup("--no-lsp", "typing");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_the_server_jumps_and_renames() {
    after_setup("--tc", "server");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_logs_and_flang_files_are_told_by_their_first_lines() {
    after_setup("--no-lsp", "detect");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_motions_objects_and_comments_know_mlir() {
    after_setup("--no-lsp", "editing");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_a_large_buffer_is_parsed_only_around_its_windows() {
    after_setup("--no-lsp", "large");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_a_large_buffer_works_without_the_private_call() {
    after_setup("--no-lsp", "fallback");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_a_query_is_extended_from_any_leading_comment() {
    let home = Home::new();
    home.set_up("neovim --no-lsp");
    home.write(".config/nvim/after/queries/mlir/highlights.scm", "; Mine.\n;; extends\n(integer_type) @extended");
    home.write(".config/nvim/queries/mlir/highlights.scm", "(float_type) @replaced\n; extends");
    check(&home, "extends");
}

/// The rival is our other grammar under the name `mlir`, where nvim-treesitter puts its own.
#[test]
#[ignore = "needs nvim"]
fn in_neovim_ours_wins_over_another_grammar_of_the_name() {
    let home = Home::new();
    home.set_up("neovim --no-lsp --tc");
    home.write("rival/queries/mlir/highlights.scm", "(tensor_access) @error");
    home.write("rival/parser/keep", "");
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tc/src");
    let mut cc = home.command("cc");
    cc.args([
        "-shared",
        "-fPIC",
        "-Dtree_sitter_linalg_tc=tree_sitter_mlir",
        "-I",
        sources,
        "-o",
        "rival/parser/mlir.so",
    ]);
    assert_eq!(run(cc.arg(format!("{sources}/parser.c")), b"").status, 0);
    let prepend = "vim.opt.runtimepath:prepend(vim.env.HOME .. '/rival')";
    let configuration =
        format!("{prepend}\nvim.api.nvim_create_autocmd('BufReadPre', {{ callback = function() {prepend} end }})");
    home.write(".config/nvim/init.lua", configuration);
    check(&home, "colours");
}
