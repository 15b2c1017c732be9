//! Folders of files that include each other.

use std::fs;

use mlir_tablegen::Definitions;
use tempfile::TempDir;

use crate::{TOY, names, problems, summary};

fn project(files: &[(&str, &str)]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

#[test]
fn a_name_means_what_the_includes_of_its_file_define() {
    let base = |name| format!("#ifndef BASE\n#define BASE\n{}#endif", TOY.replace("toy", name));
    let root = project(&[
        ("a/include/one/Base.td", &base("one")),
        ("b/include/two/Base.td", &base("two")),
        ("a/Ops.td", "include \"two/Base.td\"\ninclude \"mlir/Absent.td\"\n#define MORE\ninclude \"More.td\""),
        ("a/More.td", "#ifdef MORE\ndef : ToyOp<\"more\">;\n#endif"),
        ("b/Ops.td", "include \"one/Base.td\"\ndef : ToyOp<\"op\">;"),
    ]);
    let definitions = Definitions::read(&[root.path().into()]);
    assert_eq!((names(&definitions), problems(&definitions)), (vec!["one.op", "two.more"], vec![]));
    assert_eq!(definitions.files().len(), 5);
}

#[test]
fn a_part_of_a_project_finds_its_includes_and_lists_only_itself() {
    let root = project(&[
        ("include/toy/Base.td", &format!("{TOY}def : ToyOp<\"outside\">;")),
        ("lib/toy/Ops.td", "include \"toy/Base.td\"\ndef : ToyOp<\"inside\">;"),
    ]);
    assert_eq!(names(&Definitions::read(&[root.path().join("lib"), root.path().join("lib/toy")])), ["toy.inside"]);
}

#[test]
fn a_broken_file_is_named_and_the_others_count() {
    let root = project(&[
        ("a.td", "include \"b.td\""),
        ("b.td", "\ninclude \"a.td\""),
        ("c.td", &format!("{TOY}def : ToyOp<\"c\">;")),
    ]);
    let definitions = Definitions::read(&[root.path().into()]);
    let [problem] = definitions.problems() else { panic!("{:?}", problems(&definitions)) };
    assert!(problem.file.ends_with("b.td") && problem.line == 2 && problem.message.contains("includes itself"));
    assert_eq!(names(&definitions), ["toy.c"]);
}

#[test]
fn of_llvm_only_the_dialects_are_read() {
    let operation = |name| format!("{TOY}def : ToyOp<\"{name}\">;");
    let root = project(&[
        ("llvm/CMakeLists.txt", ""),
        ("llvm/lib/Target/X.td", "broken"),
        ("mlir/include/mlir/IR/OpBase.td", &operation("mlir")),
        ("mlir/test/bad.td", "// RUN: not mlir-tblgen %s\nbroken"),
        ("flang/include/Ops.td", &operation("flang")),
    ]);
    let definitions = Definitions::of_project(&[root.path().into()]);
    assert_eq!((names(&definitions), problems(&definitions)), (vec!["toy.flang", "toy.mlir"], vec![]));
}

#[test]
fn a_project_finds_its_llvm_even_where_git_ignores_it() {
    let operation = |words| format!("{TOY}def : ToyOp<\"a\"> {{ let summary = \"{words}\"; }}");
    let root = project(&[
        ("work/.gitignore", "llvm-project/\nbuild/"),
        ("work/build/Copy.td", &operation("ignored")),
        ("work/llvm-project/mlir/include/mlir/IR/OpBase.td", &operation("vendored")),
        ("prefix/include/mlir/IR/OpBase.td", &operation("installed")),
        ("prefix/lib/cmake/mlir/MLIRConfig.cmake", ""),
    ]);
    let read = || Definitions::of_project(&[root.path().join("work")]);
    assert_eq!((summary(&read(), "toy.a"), read().iter().count()), (Some("vendored"), 1));
    let cache = format!("MLIR_DIR:PATH={}\n", root.path().join("prefix/lib/cmake/mlir").display());
    fs::write(root.path().join("work/build/CMakeCache.txt"), cache).unwrap();
    assert_eq!(summary(&read(), "toy.a"), Some("installed"));
}
