//! Drives a headless Neovim, after `setup` or a plugin manager. The checks are the scripts in neovim/.

mod home;

use std::path::Path;

use home::{BINARY, Home, run};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn check(home: &Home, script: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/neovim");
    let mut nvim = home.command("nvim");
    let path = std::env::var_os("PATH").unwrap();
    let own = Path::new(BINARY).parent().map(Into::into);
    nvim.env("PATH", std::env::join_paths(own.into_iter().chain(std::env::split_paths(&path))).unwrap());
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
    after_setup("--no-lsp", "indent");
}

#[test]
#[ignore = "needs nvim"]
fn in_neovim_typed_lines_need_no_formatting() {
    after_setup("--no-lsp", "typing");
}

#[test]
#[ignore = "needs nvim and FileCheck"]
fn in_neovim_the_server_jumps_renames_and_runs_tests() {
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
    let sources = &format!("{ROOT}/tc/src");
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

fn succeed(home: &Home, program: &str, arguments: &[&str]) -> String {
    let ran = run(home.command(program).args(arguments), b"");
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.out
}

fn commit(home: &Home) {
    let identity = ["-C", "origin", "-c", "user.name=Test", "-c", "user.email=test@example.com"];
    succeed(home, "git", &["-C", "origin", "add", "."]);
    succeed(home, "git", &[&identity[..], &["commit", "-m", "Change"]].concat());
}

/// A home with a git repository `origin`, which has what a plugin manager needs of this checkout.
fn with_origin() -> Home {
    let home = Home::new();
    succeed(&home, "git", &["init", "--initial-branch=main", "origin"]);
    let [editors, plugin, queries, src] = ["editors", "plugin", "queries", "src"].map(|name| format!("{ROOT}/{name}"));
    home.write("origin/editors/README", "");
    succeed(&home, "cp", &["-r", &plugin, &queries, &src, "origin"]);
    succeed(&home, "cp", &["-r", &format!("{editors}/neovim"), "origin/editors"]);
    commit(&home);
    home
}

fn update_origin(home: &Home) {
    let (path, list) = ("origin/src/scanner/words.h", "#define UNPREFIXED_OPERATIONS \"");
    home.write(path, home.read(path).replace(list, &format!("{list}novel ")));
    home.write("updated", "");
    commit(home);
}

#[test]
#[ignore = "needs nvim 0.12, git and cc"]
fn in_neovim_one_line_of_vim_pack_installs_and_updates() {
    let home = with_origin();
    home.write(
        ".config/nvim/init.lua",
        "vim.pack.add({ 'file://' .. vim.env.HOME .. '/origin' }, { confirm = false })",
    );
    check(&home, "installed");
    update_origin(&home);
    succeed(&home, "nvim", &["--headless", "-c", "lua vim.pack.update(nil, { force = true })", "-c", "quitall"]);
    check(&home, "installed");
}

/// lazy.nvim turns Neovim's own loading off, and sources each clone's plugin/ itself.
const AS_LAZY_LOADS: &str = "\
vim.go.loadplugins = false
vim.opt.runtimepath:prepend(vim.env.HOME .. '/clone')
vim.cmd.source('clone/plugin/mlir_syntax.lua')
";

#[test]
#[ignore = "needs nvim, git and cc"]
fn in_neovim_a_clone_that_is_loaded_as_lazy_does_builds_its_parser_or_says_why_not() {
    let home = with_origin();
    succeed(&home, "git", &["clone", "origin", "clone"]);
    for (setting, why) in [
        ("CC = 'absent-cc'", "found no C compiler `absent-cc`; install gcc or clang, or name one in CC"),
        ("CC = 'false'", "the C compiler `false` could not build the parser: it gave no reason"),
    ] {
        home.write(".config/nvim/init.lua", format!("vim.env.{setting}\n{AS_LAZY_LOADS}"));
        home.write("why", why);
        check(&home, "unbuilt");
    }
    home.write(".config/nvim/init.lua", AS_LAZY_LOADS);
    check(&home, "installed");
    update_origin(&home);
    succeed(&home, "git", &["-C", "clone", "pull"]);
    check(&home, "installed");
    assert_eq!(succeed(&home, "git", &["-C", "clone", "status", "--porcelain", "--ignored"]), "");
}

/// Builds the parser of another language from its crate. Each has a manifest of its own, since they ask for
/// different versions of tree-sitter.
fn install_host(home: &Home, language: &str, version: &str) {
    let name = format!("tree-sitter-{language}");
    let package = "[package]\nname = 'host'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[workspace]";
    home.write("host/Cargo.toml", format!("{package}\n[dependencies]\n{name} = '={version}'"));
    let mut cargo = std::process::Command::new(env!("CARGO"));
    let ran =
        run(cargo.args(["metadata", "--format-version=1", "--manifest-path"]).arg(home.path("host/Cargo.toml")), b"");
    let metadata: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == *name).unwrap();
    let folder = package["manifest_path"].as_str().unwrap().trim_end_matches("Cargo.toml");
    let [include, parser, scanner] = ["", "/parser.c", "/scanner.c"].map(|file| format!("{folder}src{file}"));
    home.write(".config/nvim/parser/README", "");
    let library = format!(".config/nvim/parser/{language}.so");
    succeed(home, "cc", &["-shared", "-fPIC", "-I", &include, &parser, &scanner, "-o", &library]);
}

#[test]
#[ignore = "needs nvim, and the crates of three parsers"]
fn in_neovim_mlir_is_coloured_within_python_cpp_and_tablegen() {
    let home = Home::new();
    home.set_up("neovim --no-lsp");
    for (language, version) in [("python", "0.25.0"), ("cpp", "0.23.4"), ("tablegen", "0.0.1")] {
        install_host(&home, language, version);
    }
    check(&home, "embedded");
}
