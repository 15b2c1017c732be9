//! What `setup` does to a home folder. neovim.rs and helix.rs try the result in the editors.

mod home;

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
    for original in [rust, &format!("\u{FEFF}{}", rust.replace('\n', "\r\n")), own, inline] {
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
fn the_users_own_entries_are_completed_and_kept() {
    let home = Home::new();
    let server = "[language-server.mlir-syntax]\ncommand = '/moved/away' # mine\nargs = ['lsp']\n";
    home.write(LANGUAGES, format!("[[language]]\nname = 'mlir'\nlanguage-servers = ['mlir-syntax']\n{server}"));
    home.set_up("helix");
    let text = home.read(LANGUAGES);
    assert!(text.contains("comment-token = \"//\"") && text.contains(&format!("{BINARY}\" # mine")), "{text}");
    home.set_up("helix --remove");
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
