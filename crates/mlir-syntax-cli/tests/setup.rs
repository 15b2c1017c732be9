//! What `setup` does to a home folder. neovim.rs and helix.rs try the result in the editors.

mod home;

use std::fs;

use home::{BINARY, Home, run};

const LANGUAGES: &str = ".config/helix/languages.toml";

#[test]
fn setup_can_be_previewed_repeated_and_removed() {
    for editor in ["neovim", "helix"] {
        let home = Home::new();
        let preview = home.set_up(&format!("{editor} --dry-run"));
        assert!(preview.contains("mlir.so") && !preview.contains("linalg_tc") && home.is_empty());
        assert!(home.set_up(editor).starts_with(&preview.replace("would write", "wrote")));
        assert!(home.set_up(&format!("{editor} --tc")).contains("linalg_tc.so"));
        assert!(home.set_up(editor).ends_with("is already set up.\n"));
        assert!(!home.set_up(&format!("{editor} --remove")).contains("wrote"));
        assert!(home.is_empty() || home.path(".local/share").read_dir().unwrap().count() == 0);
    }
}

#[test]
fn xdg_variables_are_honoured() {
    let home = Home::new();
    for (editor, variable) in [("neovim", "XDG_DATA_HOME"), ("helix", "XDG_CONFIG_HOME")] {
        let ran = run(home.command(BINARY).args(["setup", editor, "--dry-run"]).env(variable, "/elsewhere"), b"");
        assert!(ran.status == 0 && ran.out.lines().all(|line| line.starts_with("would write /elsewhere/")), "{ran:?}");
    }
}

#[test]
fn languages_toml_keeps_every_line_and_gets_its_text_back() {
    let rust = "# Mine.\nuse-grammars = { except = ['c'] }\n\n[[language]] # Rust\nname = 'rust'\n# The end.\n";
    let own = "[[language]]
name = 'mlir' # mine
scope = 's'
injection-regex = 'm'
file-types = ['m']
\
               comment-tokens = ['//']
indent = { tab-width = 4, unit = '	' }
language-servers = ['llvm']
";
    let inline = "language = [{ name = \"c\" }]\nlanguage-server = { a = { command = \"a\" } }\n";
    let dotted = "language-server.a.command = 'a'\n";
    for original in [rust, own, inline, dotted] {
        let home = Home::new();
        home.write(LANGUAGES, original);
        home.set_up("helix");
        let text = home.read(LANGUAGES);
        let parsed: toml_edit::DocumentMut = text.parse().unwrap();
        let mlir = (0..).map_while(|at| parsed["language"].get(at)).find(|it| it["name"].as_str() == Some("mlir"));
        assert!(mlir.unwrap()["language-servers"].to_string().trim().ends_with("\"mlir-syntax\"]"), "{text}");
        assert_eq!(parsed["language-server"]["mlir-syntax"]["command"].as_str(), Some(BINARY));
        assert!(!original.contains("rust") || text.starts_with(original), "{text}");
        home.set_up("helix --remove");
        assert_eq!(home.read(LANGUAGES).replace(" }", "}"), original.replace(" }", "}"));
    }
}

#[test]
fn what_the_user_added_to_our_entry_stays() {
    let home = Home::new();
    home.set_up("helix --no-lsp");
    assert!(!home.read(LANGUAGES).contains("language-server"));
    let changed = home.read(LANGUAGES) + "rulers = [80]\n";
    home.write(LANGUAGES, &changed);
    home.set_up("helix --remove");
    assert_eq!(home.read(LANGUAGES), changed);
}

#[test]
fn an_edited_file_is_kept_as_a_copy() {
    let (home, query) = (Home::new(), ".config/helix/runtime/queries/mlir/highlights.scm");
    home.set_up("helix");
    let ours = home.read(query);
    for (flags, copy) in [("helix", "edited"), ("helix --remove", "edited-2")] {
        let edited = format!("{ours}; {flags}\n");
        home.write(query, &edited);
        let printed = home.set_up(flags);
        assert!(printed.matches("kept a copy").count() == 1 && printed.contains(&format!("{query}.{copy}\n")));
        assert_eq!(home.read(&format!("{query}.{copy}")), edited);
    }
    assert!(!home.path(query).exists() && home.read(&format!("{query}.edited")).ends_with("; helix\n"));
}

#[test]
fn a_server_that_the_user_tuned_stays_tuned_until_it_is_removed() {
    let home = Home::new();
    home.set_up("helix");
    let tuned = home.read(LANGUAGES) + "timeout = 60\n";
    home.write(LANGUAGES, &tuned);
    assert_eq!(home.set_up("helix"), "Helix is already set up.\n");
    assert!(home.set_up("helix --remove").contains("languages.toml.edited"));
    assert!(!home.path(LANGUAGES).exists() && home.read(&format!("{LANGUAGES}.edited")) == tuned);
}

#[test]
fn the_users_own_entries_are_completed_and_kept() {
    let home = Home::new();
    let server = "[language-server.mlir-syntax]\ncommand = '/moved/away' # mine\nargs = ['lsp']\n";
    home.write(LANGUAGES, format!("[[language]]\nname = 'mlir'\nlanguage-servers = ['mlir-syntax']\n{server}"));
    home.set_up("helix");
    let text = home.read(LANGUAGES);
    assert!(text.contains("comment-token = \"//\"") && text.contains(&format!("{BINARY}\" # mine")), "{text}");
    assert!(home.set_up("helix --remove").contains("Helix still starts it"));
    assert_eq!(home.read(LANGUAGES), text);

    home.write(LANGUAGES, "[[language]]\nname = 'mlir'\ngrammar = 'llvm'\n");
    assert!(home.run("setup helix").err.contains("uses the grammar `llvm`"));
}

#[test]
fn another_grammars_files_are_kept_and_put_back() {
    let (home, query) = (Home::new(), ".config/helix/runtime/queries/mlir/highlights.scm");
    home.write(query, "(theirs) @x");
    assert!(home.set_up("helix").contains("highlights.scm.before-mlir-syntax"));
    home.set_up("helix --remove");
    assert_eq!(home.read(query), "(theirs) @x");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let home = Home::new();
    let ran = run(home.command(BINARY).args(["setup", "neovim"]).env("PATH", ""), b"");
    assert!(ran.status == 2 && ran.err.contains("no C compiler") && home.is_empty(), "{ran:?}");

    home.write(LANGUAGES, "a = 1\n[[broken\n");
    let ran = home.run("setup helix");
    assert!(ran.status == 2 && ran.err.contains("languages.toml") && ran.err.contains("line 2"), "{ran:?}");
    assert!(home.read(LANGUAGES) == "a = 1\n[[broken\n" && !home.path(".config/helix/runtime").exists());
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let (home, clean) = (Home::new(), "[[language]]\nname = 'rust'\n# The end.\n");
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    home.write(LANGUAGES, windows(clean));
    home.set_up("helix");
    assert!(home.read(LANGUAGES).starts_with(clean));
    home.write(LANGUAGES, windows(&home.read(LANGUAGES)));
    assert_eq!(home.set_up("helix"), "Helix is already set up.\n");
    home.set_up("helix --remove");
    assert_eq!(home.read(LANGUAGES), clean);
}

#[test]
fn comments_around_our_entries_stay_in_their_places() {
    let home = Home::new();
    home.write(LANGUAGES, "a = 1\n# Above.");
    home.set_up("helix");
    home.write(LANGUAGES, home.read(LANGUAGES) + "\n# Below.\n[b]\n");
    home.set_up("helix --remove");
    assert_eq!(home.read(LANGUAGES), "a = 1\n# Above.\n\n# Below.\n[b]\n");
}

fn make_read_only(home: &Home, path: &str) {
    let mut permissions = fs::metadata(home.path(path)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(home.path(path), permissions).unwrap();
}

#[cfg(unix)]
fn link(home: &Home, path: &str, target: &str) {
    fs::create_dir_all(home.path(path).parent().unwrap()).unwrap();
    std::os::unix::fs::symlink(home.path(target), home.path(path)).unwrap();
}

#[test]
#[cfg(unix)]
fn for_a_read_only_file_it_prints_what_to_add() {
    let (home, original) = (Home::new(), "[[language]]\nname = 'rust'\n");
    home.write("store/first", original);
    make_read_only(&home, "store/first");
    link(&home, LANGUAGES, "store/first");
    let ran = home.run("setup helix");
    assert!(ran.status == 2 && ran.err.contains("nothing was changed") && ran.err.contains("read-only"), "{ran:?}");
    assert!(home.read(LANGUAGES) == original && !home.path(".config/helix/runtime").exists());

    let (_, added) = ran.out.split_once("\n\n").unwrap();
    home.write("store/second", format!("{original}{added}"));
    make_read_only(&home, "store/second");
    fs::remove_file(home.path(LANGUAGES)).unwrap();
    link(&home, LANGUAGES, "store/second");
    assert!(home.set_up("helix").contains("mlir.so"));
    let ran = home.run("setup helix --remove");
    assert!(ran.status == 2 && ran.out.contains("\n-name = \"mlir\"\n"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn no_dangling_link_or_read_only_file_is_replaced() {
    let loader = ".local/share/nvim/site/plugin/mlir-syntax.lua";
    for (editor, path) in [("helix", LANGUAGES), ("neovim", loader), ("neovim", ".local/share/nvim/site/plugin")] {
        let home = Home::new();
        link(&home, path, "nowhere");
        let ran = home.run(&format!("setup {editor}"));
        assert!(ran.status == 2 && ran.err.contains("leads nowhere") && !ran.out.contains("wrote"), "{ran:?}");
        assert!(home.path(path).is_symlink() && !home.path("nowhere").exists());
    }
    let home = Home::new();
    home.write(loader, "-- Mine.");
    make_read_only(&home, loader);
    assert!(home.run("setup neovim").err.contains("mlir-syntax.lua: it is read-only"));
    assert!(home.read(loader) == "-- Mine." && !home.path(".local/share/nvim/site/mlir-syntax").exists());
}

/// This compiler takes the place of a folder that was free when the plan was checked.
#[test]
#[cfg(unix)]
fn a_failure_halfway_says_what_was_changed() {
    let home = Home::new();
    let queries = r#""$HOME/.config/helix/runtime/queries""#;
    let block = format!("case $* in *scanner.c*) ;; *parser.c*) mkdir -p {queries}; touch {queries}/mlir; esac");
    let compiler = tempfile::Builder::new().suffix(".sh").tempfile().unwrap();
    fs::write(&compiler, format!("{block}\nexec cc \"$@\"")).unwrap();
    let mut command = home.command(BINARY);
    let ran = run(command.args(["setup", "helix", "--tc"]).env("CC", format!("sh {}", compiler.path().display())), b"");
    assert!(ran.status == 2 && ran.err.contains("stopped with 1 of its changes made"), "{ran:?}");
    assert_eq!(ran.out, format!("wrote {}\n", home.path(".config/helix/runtime/grammars/mlir.so").display()));
}

/// These are the marks and the entries of release 0.1.0, with a file that no later one has.
#[test]
fn what_the_first_release_wrote_is_updated_and_removed() {
    let mine = "[[language]]\nname = 'rust'\n# The end.\n";
    let entries = r#"
# Added by `mlir-syntax setup`.
[[language]]
name = "mlir"
scope = "source.mlir"
injection-regex = "(?i)^mlir$"
file-types = ["mlir", "ttir", "ttgir", "cir"]
comment-token = "//"
indent = { tab-width = 2, unit = "  " }
language-servers = ["mlir-syntax"]

# Added by `mlir-syntax setup`.
[language-server.mlir-syntax]
command = "/bin/sh"
args = ["lsp"]
"#;
    let old = "; Written by `mlir-syntax setup`, which overwrites changes.\nold";
    let editors = [
        ("helix", ".config/helix/runtime", "grammars/mlir.so"),
        ("neovim", ".local/share/nvim/site/mlir-syntax", "parser/mlir.so"),
    ];
    for ((editor, root, parser), is_updated) in editors.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let home = Home::new();
        home.write(LANGUAGES, format!("{mine}{entries}"));
        let [parser, query, dropped] =
            [parser, "queries/mlir/highlights.scm", "queries/mlir/dropped.scm"].map(|name| format!("{root}/{name}"));
        [&parser, &query, &dropped].iter().for_each(|path| home.write(path, old));
        if is_updated {
            assert!(!home.set_up(editor).contains("before-mlir-syntax"));
            assert_eq!(home.read(LANGUAGES).contains("qke"), editor == "helix");
            assert!(home.read(&query).contains("@comment") && !home.path(&dropped).exists());
            assert!(fs::read(home.path(&parser)).unwrap() != old.as_bytes());
            assert_eq!(home.read(LANGUAGES).contains(BINARY), editor == "helix");
        }
        home.set_up(&format!("{editor} --remove"));
        // These files have no checksum, so they may have been edited.
        assert!(!home.path(&query).exists() && !home.path(&parser).exists());
        assert_eq!(home.read(&format!("{query}.edited")), old);
        assert_eq!(home.read(LANGUAGES) == mine, editor == "helix");
    }
}

const ZED: &str = ".local/share/zed/extensions/installed/mlir";

#[test]
fn zed_needs_a_clang_and_says_so() {
    let home = Home::new();
    let ran = run(home.command(BINARY).args(["setup", "zed", "--no-lsp"]).env("WASM_CC", "no-clang"), b"");
    assert!(ran.status == 2 && ran.err.contains("install clang and lld") && home.is_empty(), "{ran:?}");
}

#[test]
#[ignore = "needs clang and lld"]
fn in_wasm_zed_gets_a_parser_that_is_built_once_and_no_server_without_rust() {
    let home = Home::new();
    let set_up =
        |clang| run(home.command(BINARY).args(["setup", "zed"]).env("WASM_CC", clang).env("RUSTC", "no-rustc"), b"");
    assert!(set_up("clang").out.contains("rustup target add"));
    assert!(fs::read(home.path(&format!("{ZED}/grammars/mlir.wasm"))).unwrap().starts_with(b"\0asm"));
    assert!(!home.read(&format!("{ZED}/extension.toml")).contains("language_servers"));
    assert!(home.read(&format!("{ZED}/languages/mlir/highlights.scm")).contains("custom_operation_name"));
    assert_eq!(set_up("no-clang").status, 0);
    home.set_up("zed --remove");
    assert!(!home.path(".local/share/zed").exists());
}
