//! Drives Helix in tmux after `setup`, under a theme that gives each scope a colour of its own.

mod home;

use std::thread::sleep;
use std::time::Duration;

use home::{Home, run};
use mlir_syntax::{Piece, format};

const SCOPES: [&str; 9] = [
    "keyword.control",
    "variable",
    "variable.parameter",
    "type",
    "attribute",
    "special",
    "comment",
    "keyword.directive",
    "operator",
];

const KERNEL: &str = "\
// CHECK: prose
acme.kernel @run(%input: f32, %other: i1) {
  %sum = acme.add %input {mode = 1}
  acme.done %sum wrap
}
";

struct Helix(Home);

impl Helix {
    fn open(setup: &str, name: &str, text: &str) -> Self {
        let home = Home::new();
        home.set_up(&format!("helix {setup}"));
        Self::start(home, "auto-pairs = false", name, text)
    }

    /// With Helix's default of closing each bracket as it is opened.
    fn with_pairs(text: &str) -> Self {
        let home = Home::new();
        home.set_up("helix --no-lsp");
        Self::start(home, "", "a.mlir", text)
    }

    fn start(home: Home, option: &str, name: &str, text: &str) -> Self {
        let theme: String =
            SCOPES.iter().zip(1..).map(|(scope, blue)| format!("\"{scope}\" = \"#0101{blue:02X}\"\n")).collect();
        home.write(".config/helix/themes/probe.toml", theme + "\"ui.selection\" = { bg = \"#333333\" }\n");
        let editor = format!("true-color = true\n{option}\nauto-completion = false\ngutters = []");
        home.write(".config/helix/config.toml", format!("theme = \"probe\"\n[editor]\n{editor}\n"));
        home.write(name, text);
        let helix = Self(home);
        helix.tmux(&["new-session", "-d", "-x", "100", "-y", "30", "hx", name]);
        helix.wait_for(|screen| screen.contains("NOR"));
        helix
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        run(self.0.command("tmux").args(["-u", "-S", "socket"]).args(arguments), b"").out
    }

    #[track_caller]
    fn wait_for(&self, holds: impl Fn(&str) -> bool) {
        let screen = || self.tmux(&["capture-pane", "-p"]);
        let held = (0..1200).any(|_| holds(&screen()) || (sleep(Duration::from_millis(50)), false).1);
        assert!(held, "{}", screen());
    }

    /// Words that tmux knows as keys, such as `Enter`, are pressed; others are typed.
    fn press(&self, keys: &[&str]) {
        for &key in keys {
            self.tmux(&["send-keys", key]);
            if key == "Escape" {
                self.wait_for(|screen| screen.contains("NOR"));
            }
        }
    }

    /// Leaves the file saved, and returns its text.
    fn quit(&self, name: &str) -> String {
        // On quitting it logs that the language server has gone.
        assert_eq!(self.0.read(".cache/helix/helix.log"), "");
        self.press(&[":write-quit", "Enter"]);
        self.wait_for(str::is_empty);
        self.0.read(name)
    }

    /// The scope of the first place on the screen where some text stands.
    fn scope(&self, text: &str) -> Option<&str> {
        let screen = format!("m{}", self.tmux(&["capture-pane", "-p", "-e"]));
        let (mut plain, mut scopes, mut scope) = (String::new(), Vec::new(), None);
        for (codes, shown) in screen.split("\x1b[").filter_map(|part| part.split_once('m')) {
            if codes.starts_with("38;") || codes == "39" || codes.starts_with('0') {
                scope = codes.strip_prefix("38;2;1;1;").map(|blue| SCOPES[blue.parse::<usize>().unwrap() - 1]);
            }
            plain += shown;
            scopes.resize(plain.len(), scope);
        }
        scopes[plain.find(text).unwrap()]
    }
}

impl Drop for Helix {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_each_kind_of_name_has_its_colour() {
    let helix = Helix::open("--no-lsp", "a.ttgir", KERNEL);
    let places = ["acme.add", "%sum\n", "%input {", "f32", "mode", "@run", "prose", "CHECK", "wrap"];
    assert_eq!(places.map(|text| helix.scope(text.trim_end())), SCOPES.map(Some));
    assert_eq!(helix.scope("%input:"), Some("variable.parameter"));
    helix.quit("a.ttgir");
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_fences_and_tc_files_are_coloured() {
    let helix = Helix::open("--no-lsp --tc", "a.md", "Text\n\n```mlir\nacme.halt\n```\n");
    assert_eq!(helix.scope("acme.halt"), Some("keyword.control"));
    helix.0.write("a.tc", "ods_def<A>: def a(I: f32()) -> (O: f32()) attr(step: i32) { O() = I(step + 1); }\n");
    helix.press(&[":open a.tc", "Enter"]);
    helix.wait_for(|screen| screen.contains("ods_def"));
    assert_eq!(helix.scope("step + 1"), Some("attribute"));
    helix.quit("a.tc");
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_new_lines_are_indented() {
    let helix = Helix::open("--no-lsp", "a.mlir", "");
    // Helix indents a line when it is opened, and never while it is typed.
    helix.press(&["ix.f @f() {", "Enter", "x.a 1}", "Left", "Enter", "Escape", "ko"]);
    helix.press(&["x.if %c {", "Enter", "x.b 1}", "Left", "Enter", "Right", "Enter", "x.c ^next:", "Escape"]);
    helix.press(&["F^i", "Enter", "End", "Enter", "return", "Escape"]);
    assert_eq!(helix.quit("a.mlir"), "x.f @f() {\n  x.a 1\n  x.if %c {\n    x.b 1\n  }\n  x.c\n^next:\n  return\n}\n");
}

/// The lines that go on with an operation stay level with it, since Helix cannot know them beforehand.
#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_wrapped_operations_leave_the_next_one_in_its_place() {
    let helix = Helix::with_pairs("");
    helix.press(&["ifunc.func @f() {", "Enter", "scf.for %i = %a to %b step %c", "Enter", "iter_args(%x = %a) {"]);
    helix.press(&["Enter", "linalg.matmul", "Enter", "ins(%x : i1)", "Enter", "outs(%x : i1)", "Enter", "%z = a.b"]);
    helix.press(&["Enter", "x.map {", "Enter", "^bb0(%p: i1):", "Enter", "x.add %p,", "Enter", "%p", "Enter"]);
    helix.press(&["x.yield", "Down", "End", "Enter", "scf.yield", "Escape"]);
    let expected = "\
func.func @f() {
  scf.for %i = %a to %b step %c
  iter_args(%x = %a) {
    linalg.matmul
    ins(%x : i1)
    outs(%x : i1)
    %z = a.b
    x.map {
      ^bb0(%p: i1):
      x.add %p,
        %p
      x.yield
    }
    scf.yield
  }
}
";
    assert_eq!(helix.quit("a.mlir"), expected);
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_regions_that_are_not_closed_yet_indent_their_operations() {
    let helix = Helix::open("--no-lsp", "a.mlir", "");
    let lines =
        ["x.f @f(%a: i1) {", "x.if %a {", "x.a %a : i1", "x.b %a : i1", "x.c %a : i1", "x.d", "} else {", "x.e"];
    helix.press(&["i"]);
    lines.iter().for_each(|line| helix.press(&[line, "Enter"]));
    helix.press(&["}", "Enter", "return", "Escape"]);
    let typed = helix.quit("a.mlir");
    let starts = typed.lines().filter(|line| !line.contains('}')).map(|line| line.len() - line.trim_start().len());
    assert_eq!(Vec::from_iter(starts), [0, 2, 4, 4, 4, 4, 4, 2], "{typed}");
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_a_line_opened_in_the_examples_is_indented_as_the_library_does() {
    let read = |name| std::fs::read_to_string(format!("{}/../../test/indent/{name}.mlir", env!("CARGO_MANIFEST_DIR")));
    let text = ["regions", "clauses", "continuations", "unprefixed"].map(|name| read(name).unwrap()).concat();
    let helix = Helix::open("--no-lsp", "a.mlir", &text);
    helix.press(&["%s.+", "Enter", "o~"]);
    helix.wait_for(|screen| screen.contains("  ~"));
    helix.press(&["Escape"]);
    let (result, mut end) = (helix.quit("a.mlir"), 0);
    let mut opened = result.lines().filter_map(|line| line.strip_suffix('~'));
    let mut differences = Vec::new();
    for line in text.split_inclusive('\n') {
        end += line.len();
        if line != "\n" {
            let piece = Piece::new([&text[..end], "\n", &text[end..]].concat());
            let indent = format::indent(&piece, end).map(|(_, spaces)| spaces).unwrap_or_default();
            differences.extend(opened.next().filter(|&found| found != indent).map(|found| (line.trim(), found.len())));
        }
    }
    // Queries cannot see that the line below is a `case`, which is not indented. And a new item of a list stands
    // under the others, even where those are not indented.
    assert_eq!(
        differences,
        [("scf.index_switch %n", 4), ("}", 4), ("llvm.indirectbr %p : !llvm.ptr, [", 2), ("^bb1", 2)]
    );
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_enter_continues_a_comment() {
    let helix = Helix::open("--no-lsp", "a.mlir", "// CHECK: a\n");
    helix.press(&["A", "Enter", "CHECK: b", "Escape"]);
    assert_eq!(helix.quit("a.mlir"), "// CHECK: a\n// CHECK: b\n");
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_text_objects_select() {
    let helix = Helix::open("--no-lsp", "a.mlir", &format!("{KERNEL}x.stays\n"));
    for (search, object, expected) in [
        ("mode", "mae", KERNEL.replace("mode = 1", "")),
        ("input:", "maa", KERNEL.replace("%input: f32,", "")),
        ("add %in", "mia", KERNEL.replace("%input {", " {")),
        ("prose", "mic", KERNEL.replace("// CHECK: prose", "")),
        ("done", "mif", "// CHECK: prose\nacme.kernel @run(%input: f32, %other: i1) {\n\n}\n".into()),
        ("done", "maf", "// CHECK: prose\n\n".into()),
    ] {
        helix.press(&[&format!("gg/{search}"), "Enter", "\\;", object, "d"]);
        helix.wait_for(|screen| screen.starts_with(&format!("{expected}x.stays")));
        helix.press(&["u"]);
    }
    helix.quit("a.mlir");
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_the_server_jumps_and_renames() {
    let helix = Helix::open("--tc", "a.mlir", "acme.spell @cast(%wand: !acme.wood) {\n  acme.wave %wand, %lost\n}\n");
    // The status line counts the diagnostic once the server is up.
    helix.wait_for(|screen| screen.contains("● 1"));
    helix.press(&["jf%gd"]);
    helix.wait_for(|screen| screen.contains(" 1:18"));
    helix.press(&["Space", "r"]);
    helix.wait_for(|screen| screen.contains("rename-to:%wand"));
    helix.press(&["C-u", "staff", "Enter"]);
    helix.wait_for(|screen| screen.contains("acme.wave %staff"));
    assert_eq!(helix.quit("a.mlir"), "acme.spell @cast(%staff: !acme.wood) {\n  acme.wave %staff, %lost\n}\n");
}

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The first block of code in docs/helix.md that holds some text.
fn from_the_manual(text: &str) -> String {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/helix.md")).unwrap();
    let block = page.split("```").skip(1).step_by(2).find(|block| block.contains(text)).unwrap();
    block.split_once('\n').unwrap().1.into()
}

#[track_caller]
fn shell(home: &Home, script: &str) -> String {
    let ran = run(home.command("sh").args(["-ec", script]).env("ROOT", ROOT), b"");
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.out
}

#[test]
#[ignore = "needs hx, git and tmux"]
fn in_helix_the_grammar_installs_from_git_and_a_fix_in_a_header_reaches_it() {
    let home = Home::new();
    shell(&home, r#"mkdir -p origin/editors; cp -r "$ROOT/src" origin; cp -r "$ROOT/editors/helix" origin/editors"#);
    let install = |home: &Home| {
        let commit =
            "cd origin; git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a; git rev-parse HEAD";
        let url = format!("file://{}", home.path("origin").display());
        let entries = from_the_manual("[[grammar]]").replace("URL", &url).replace("COMMIT", shell(home, commit).trim());
        home.write(".config/helix/languages.toml", entries);
        shell(home, &from_the_manual("--grammar fetch"));
    };
    install(&home);
    let helix = Helix::start(home, "", "a.mlir", "acme.first { acme.fresh }\n");
    assert_eq!([helix.scope("acme.first"), helix.scope("acme.fresh")], [Some("keyword.control"), Some("attribute")]);
    helix.quit("a.mlir");

    // What `cargo xtask generate` does for a new terminator.
    shell(
        &helix.0,
        "cd origin/src; sed -i 's/TERMINATORS \"/&fresh /' scanner/words.h; sed -i 's|^// Headers: |&0|' scanner.c",
    );
    install(&helix.0);
    helix.tmux(&["new-session", "-d", "-x", "100", "-y", "30", "hx", "a.mlir"]);
    helix.wait_for(|screen| screen.contains("NOR"));
    assert_eq!(helix.scope("acme.fresh"), Some("keyword.control"));
}

#[test]
#[ignore = "needs hx and tmux"]
fn in_helix_mlir_is_coloured_within_cpp_and_with_the_recipe_within_python() {
    let home = Home::new();
    home.set_up("helix --no-lsp");
    shell(&home, &format!("ln -s \"$ROOT/editors\" editors\n{}", from_the_manual("python.scm")));
    let python = r#"
run("""
  // A test.
  func.func @f(%a: i1) {
    acme.plain %a
  }""")
text = f"""%0 = acme.before {size} : i1
  acme.after %0"""
# CHECK: acme.checked %[[A]]
# CHECK: not.code
urllib.parse("user.name@example and 50%")
print("%s = os.name" % key)
"#;
    let helix = Helix::start(home, "", "a.py", python);
    for name in ["acme.plain", "acme.before", "acme.after", "acme.checked"] {
        assert_eq!(helix.scope(name), Some("keyword.control"), "{name}");
    }
    for other in ["not.code", "user.name", "os.name"] {
        assert_ne!(helix.scope(other), Some("keyword.control"), "{other}");
    }
    helix.0.write("a.cpp", "auto text = R\"MLIR(acme.halt)MLIR\";\n");
    helix.press(&[":open a.cpp", "Enter"]);
    helix.wait_for(|screen| screen.contains("acme.halt"));
    assert_eq!(helix.scope("acme.halt"), Some("keyword.control"));
}
