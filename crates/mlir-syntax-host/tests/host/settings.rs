use std::path::Path;

use mlir_syntax_host::files::{is_named_as_a_language, walk};
use mlir_syntax_host::settings::SettingsFinder;

use crate::Folder;

/// Every key of the format. A file like this must open in every later release.
const EVERY_KEY: &str = r#"exclude = ["third_party/", "*.gen.mlir", "!kept.gen.mlir"]
disable = ["a-rule"]
tools = ["build/bin", "/opt/bin"]
definitions = ["include"]
lit = "lit -v"
"#;

#[test]
fn the_nearest_file_counts_however_it_was_saved() {
    for text in [EVERY_KEY.into(), format!("\u{FEFF}{}", EVERY_KEY.trim_end().replace('\n', "\r\n"))] {
        let folder = Folder::new();
        folder.write("mlir-syntax.toml", &text);
        folder.write("inner/mlir-syntax.toml", "");
        folder.write("test/a.mlir", "");
        let mut finder = SettingsFinder::new(&["a-rule"]);
        let settings = finder.of(&folder.path("inner/../test/a.mlir")).unwrap();
        assert_eq!(settings.tools, [folder.path("build/bin"), "/opt/bin".into()]);
        assert_eq!(settings.definitions, [folder.path("include")]);
        assert_eq!((&settings.disable[..], settings.lit.as_deref()), (&["a-rule".into()][..], Some("lit -v")));
        assert_eq!(finder.of(&folder.path("inner/unsaved.mlir")).unwrap().lit, None);
    }
}

#[test]
fn a_walk_leaves_out_what_is_excluded_or_ignored() {
    let folder = Folder::new();
    folder.write("mlir-syntax.toml", EVERY_KEY);
    folder.write(".gitignore", "build\n");
    for name in ["a.mlir", "b.gen.mlir", "kept.gen.mlir", "build/c.mlir", "x/third_party/d.mlir", "x/e.mlir"] {
        folder.write(name, "");
    }
    let is_wanted = |path: &Path| path.extension().is_some_and(|it| it == "mlir");
    let found: Vec<_> = walk(&folder.path(""), &mut SettingsFinder::new(&["a-rule"]), is_wanted).flatten().collect();
    assert_eq!(found, ["a.mlir", "kept.gen.mlir", "x/e.mlir"].map(|name| folder.path(name)));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, wanted) in [
        ("lit = 'a'\n\nexlude = []", "mlir-syntax.toml:3: unknown key `exlude`"),
        ("# One.\ntools = 'bin'", "mlir-syntax.toml:2: invalid type"),
        ("exclude = [\n'{a',\n]", "mlir-syntax.toml:2: "),
        ("disable = [\n'a-rule',\n'other']", "mlir-syntax.toml:3: unknown rule `other`"),
    ] {
        let folder = Folder::new();
        let read = SettingsFinder::new(&["a-rule"]).of(&folder.write("mlir-syntax.toml", text));
        let error = read.unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn names_show_languages() {
    let shows = |name: &&str| is_named_as_a_language(Path::new(name));
    assert!(["t.py", "a/Makefile", "b.yaml", "c.cpp", "d.md"].iter().all(shows));
    assert!(!["a.log", "b.txt", "dump", "c.ir", "d.mlir"].iter().any(shows));
}
