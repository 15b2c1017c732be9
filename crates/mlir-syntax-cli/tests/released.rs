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

const LOG: &str = "// -----// IR Dump After A (a) //----- //\nfunc.func @f() {\n  x.a\n}\n\n\
                   // -----// IR Dump After B (b) //----- //\nfunc.func @f() {\n  x.b\n}\n";

fn home_with_a_log() -> Home {
    let home = Home::new();
    home.write("a.log", LOG);
    home.write("a.mlir", "%0 = x.a dense<[1, 2]> : tensor<2xi8> loc(\"a\")\n");
    home.write("b.mlir", "  %1 = x.b\n");
    home
}

#[test]
fn released_flags_for_logs_and_rewriting_remain() {
    let home = home_with_a_log();
    for (arguments, status) in [
        ("fmt a.mlir --check --memory-limit 1GiB", 0),
        ("fmt b.mlir --check", 1),
        ("fmt b.mlir", 0),
        ("fmt absent.mlir", 2),
        ("passes a.log --changed --pass b --pass a --format text --color never --memory-limit 1GiB", 0),
        ("passes a.log --show 1", 0),
        ("passes a.log --diff 2 --locations --context 1", 0),
        ("passes a.log --diff 9 -U 0", 2),
        ("passes a.log --find x.b", 0),
        ("passes a.log --split dumps", 0),
        ("passes a.log --html a.html", 0),
        ("diff a.mlir a.mlir --locations -U 1 --format text --color never --memory-limit 1GiB", 0),
        ("diff a.mlir b.mlir --context 0", 1),
        ("diff a.mlir absent.mlir", 2),
        ("elide a.mlir --larger-than 1 --splat --locations --memory-limit 1GiB", 0),
        ("operations a.mlir --format text --name x.* --count --memory-limit 1GiB", 0),
        ("check a.mlir --filecheck --format github --memory-limit 1GiB", 0),
        ("setup vscode --dry-run --program code", 0),
    ] {
        let ran = home.run(arguments);
        assert!(ran.status == status && !ran.err.contains("--help"), "{arguments}: {ran:?}");
    }
}

#[test]
fn released_json_keys_for_logs_and_operations_remain() {
    let home = home_with_a_log();
    for (command, keys) in [
        ("passes a.log", "index line when pass argument failed changed operations operation symbol"),
        ("passes a.log --find x.b", "index pass change count_before count_after"),
        ("passes a.log --diff 2", "change line text"),
        ("diff a.mlir b.mlir", "change line text"),
        ("operations a.mlir", "file line column name depth results operands result_types"),
        ("operations a.mlir --count", "name count"),
        ("outline a.log", "dump"),
    ] {
        let printed = home.run(&format!("{command} --format json")).out;
        let object: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
        for key in keys.split(' ') {
            assert!(object.get(key).is_some(), "`{command}` lacks `{key}`");
        }
    }
}
