//! The commands, flags, JSON keys and exit statuses that scripts may rely on. Add lines; never remove one.

mod home;

use home::Home;

const TEXT: &str = "x.f @f() {\n  x.a %v, sparse<[[0]], [1]> : tensor<99999999xi8>\n}\n";

#[test]
fn released_commands_and_flags_remain() {
    let home = Home::new();
    home.write("a.mlir", TEXT);
    home.write("a.tc", "");
    for (arguments, status) in [
        ("highlight a.mlir --format ansi --color always --elide 1KiB --language mlir", 0),
        ("highlight a.tc --format html --color never --language tc", 0),
        ("check a.mlir --format text --color auto --include-expected --language mlir", 1),
        ("check absent.mlir --format json", 2),
        ("outline a.mlir --format text --language mlir", 0),
        ("outline a.mlir --format ctags", 0),
        ("constants a.mlir --format text --values --export w.safetensors --export-limit 1", 2),
        ("setup neovim --dry-run --no-lsp --tc", 0),
        ("setup helix --dry-run --remove", 0),
        ("lsp --stdio --help", 0),
        ("completions zsh", 0),
    ] {
        let ran = home.run(arguments);
        assert!(ran.status == status && !ran.err.contains("--help"), "{arguments}: {ran:?}");
    }
}

#[test]
fn released_json_keys_remain() {
    for (command, keys) in [
        ("check", "end_line end_column kind message"),
        ("outline", "name kind operation depth"),
        ("constants --values", "name kind element_type shape splat values sparse_values"),
    ] {
        let printed = Home::new().pipe(&format!("{command} --format json -"), TEXT).out;
        let object: serde_json::Value = serde_json::from_str(&printed).unwrap();
        for key in keys.split(' ').chain(["file", "line", "column"]) {
            assert!(object.get(key).is_some(), "`{command}` lacks `{key}`");
        }
    }
}
