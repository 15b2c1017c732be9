//! What must stay true of the grammars and their queries.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tree_sitter::{Language, Query};
use tree_sitter_mlir::tc;
use walkdir::WalkDir;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(relative)
}

fn files(relative: &str) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(path(relative)).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn read(relative: &str) -> String {
    files(relative).map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Each grammar's folder, node types and highlights query.
fn grammars() -> [(&'static str, Vec<Value>, Query); 2] {
    let mlir = (".", tree_sitter_mlir::NODE_TYPES, tree_sitter_mlir::LANGUAGE, tree_sitter_mlir::HIGHLIGHTS_QUERY);
    [mlir, ("tc", tc::NODE_TYPES, tc::LANGUAGE, tc::HIGHLIGHTS_QUERY)].map(|(folder, types, language, query)| {
        let mut types: Vec<Value> = serde_json::from_str(types).unwrap();
        types.retain(|node| node["named"] == true);
        (folder, types, Query::new(&language.into(), query).unwrap())
    })
}

#[test]
fn released_node_kinds_fields_and_captures_remain() {
    for (folder, types, highlights) in grammars() {
        let mut names: BTreeSet<String> = highlights.capture_names().iter().map(|name| format!("@{name}")).collect();
        for node in &types {
            let kind = node["type"].as_str().unwrap();
            names.insert(kind.into());
            names.extend(node["fields"].as_object().into_iter().flatten().map(|(field, _)| format!("{kind}.{field}")));
        }
        let list = read(&format!("{folder}/test/released-names.txt"));
        let released: BTreeSet<String> = list.lines().filter(|line| !line.starts_with('#')).map(Into::into).collect();
        assert_eq!(released.difference(&names).collect::<Vec<_>>(), [""; 0], "released names are gone in {folder}");
        assert_eq!(names.difference(&released).collect::<Vec<_>>(), [""; 0], "add these to the list in {folder}");
    }
}

#[test]
fn every_node_kind_and_capture_has_a_test() {
    for (folder, types, highlights) in grammars() {
        let (corpus, assertions) = (read(&format!("{folder}/test/corpus")), read(&format!("{folder}/test/highlight")));
        let opened: BTreeSet<&str> = corpus.split('(').filter_map(|rest| rest.split([' ', '\n', ')']).next()).collect();
        for kind in types.iter().filter(|node| node["subtypes"].is_null()).map(|node| node["type"].as_str().unwrap()) {
            assert!(opened.contains(kind), "no tree in {folder}/test/corpus has `{kind}`");
        }
        for capture in highlights.capture_names() {
            assert!(assertions.contains(&format!(" {capture}\n")), "{folder}/test/highlight lacks `{capture}`");
        }
    }
}

/// Above 300 states, tree-sitter has the whole parser compiled without optimisation.
#[test]
fn the_parser_keeps_to_its_budgets() {
    let parser = read("src/parser.c");
    assert!(parser.len() < 1_950_000, "parser.c has {} bytes", parser.len());
    let lexer = parser.split_once("static bool ts_lex(").unwrap().1.split_once("\n}\n").unwrap().0;
    let states = lexer.matches("\n    case ").count();
    assert!((1..=300).contains(&states) && !parser.contains("optimize"), "the main lexer has {states} states");
}

#[test]
fn every_query_loads() {
    let queries: Vec<_> = ["queries", "tc/queries", "editors"].into_iter().flat_map(files).collect();
    assert!(queries.len() > 20);
    for file in queries.iter().filter(|path| path.extension().is_some_and(|extension| extension == "scm")) {
        // These are queries for other languages. The editors' own tests load them.
        if ["recipes", "python", "cpp", "tablegen"].iter().any(|folder| file.parent().unwrap().ends_with(folder)) {
            continue;
        }
        let is_tc = file.ends_with(Path::new("tc/queries").join(file.file_name().unwrap()))
            || file.parent().unwrap().ends_with("linalg_tc");
        let language = Language::new(if is_tc { tc::LANGUAGE } else { tree_sitter_mlir::LANGUAGE });
        // A source of generated queries names a list of words as `${NAME}`.
        let error = Query::new(&language, &fs::read_to_string(file).unwrap().replace("${", "\\\\{")).err();
        assert_eq!(error, None, "{}", file.display());
    }
    let (language, tags) = (tree_sitter_mlir::LANGUAGE.into(), tree_sitter_mlir::TAGS_QUERY);
    tree_sitter_tags::TagsConfiguration::new(language, tags, tree_sitter_mlir::LOCALS_QUERY).unwrap();
}

/// nvim-treesitter refuses a query with a capture that is not on its list. These are the ones on it that we use.
#[test]
fn neovims_queries_keep_to_the_captures_of_nvim_treesitter() {
    let highlights = "boolean comment comment.documentation comment.error comment.note comment.warning constant \
        constant.macro keyword.directive keyword.function label markup.italic markup.strong number operator property \
        punctuation.bracket punctuation.delimiter string string.escape string.regexp string.special.path \
        string.special.symbol type.builtin variable variable.builtin variable.member variable.parameter";
    let indents =
        "indent.align indent.auto indent.begin indent.branch indent.dedent indent.end indent.ignore indent.zero";
    let locals = "local.definition local.definition.constant local.definition.function local.definition.macro \
        local.definition.namespace local.definition.parameter local.definition.type local.definition.var \
        local.reference local.scope";
    let injections = "injection.content injection.language";
    let lists = [
        ("highlights", highlights),
        ("indents", indents),
        ("locals", locals),
        ("injections", injections),
        ("folds", "fold"),
    ];
    for (name, allowed) in lists {
        let source = read(&format!("editors/neovim/queries/mlir/{name}.scm"));
        let query = Query::new(&tree_sitter_mlir::LANGUAGE.into(), &source).unwrap();
        let is_refused = |capture: &&&str| !capture.starts_with('_') && !allowed.split(' ').any(|own| own == **capture);
        assert_eq!(query.capture_names().iter().find(is_refused), None, "in {name}.scm");
    }
}

#[test]
fn one_version_serves_all_packages() {
    let version = env!("CARGO_PKG_VERSION");
    for (file, line) in [
        ("package.json", format!("\"version\": \"{version}\"")),
        ("tree-sitter.json", format!("\"version\": \"{version}\"")),
        ("tc/tree-sitter.json", format!("\"version\": \"{version}\"")),
        ("pyproject.toml", format!("\nversion = \"{version}\"")),
        ("CMakeLists.txt", format!("VERSION \"{version}\"")),
        ("Makefile", format!("\nVERSION := {version}\n")),
    ] {
        assert!(read(file).contains(&line), "{file} has another version than {version}");
    }
    for language in [tree_sitter_mlir::LANGUAGE, tc::LANGUAGE] {
        let own = Language::new(language).metadata().unwrap();
        assert_eq!(format!("{}.{}.{}", own.major_version, own.minor_version, own.patch_version), version);
    }
}
