//! `mlir-syntax constants --export`

mod home;

use home::Home;
use safetensors::{Dtype, SafeTensors};

fn export(text: &str) -> Vec<u8> {
    let home = Home::new();
    let ran = home.pipe("constants - --export w.safetensors", text);
    assert_eq!(ran.status, 0, "{ran:?}");
    std::fs::read(home.path("w.safetensors")).unwrap()
}

#[test]
fn an_export_loads_and_names_what_it_skipped() {
    let home = Home::new();
    let text = "x.global @w : memref<2xi16> = dense<[1, -1]>\nx.a dense<1.0> : tensor<3xf64>, dense<1> : tensor<2xi4>";
    let ran = home.pipe("constants - --export w.safetensors", text);
    assert!(ran.status == 0 && ran.err.contains("<stdin>:2:33: skipped: safetensors has no type for i4"), "{ran:?}");
    let bytes = std::fs::read(home.path("w.safetensors")).unwrap();
    let tensors = SafeTensors::deserialize(&bytes).unwrap();
    let [named, splat] = ["w", "<stdin>:2:5"].map(|name| tensors.tensor(name).unwrap());
    assert_eq!((named.dtype(), named.shape(), named.data()), (Dtype::I16, &[2][..], &[1, 0, 255, 255][..]));
    assert_eq!(splat.data(), 1.0_f64.to_le_bytes().repeat(3));
}

#[test]
fn a_refused_export_leaves_the_old_file() {
    let home = Home::new();
    home.write("w.safetensors", "old");
    home.write("a.mlir", "#c = dense<1> : tensor<100xi8>");
    let ran = home.run("constants a.mlir --export w.safetensors --export-limit 99");
    assert!(ran.status == 2 && ran.err.contains("--export-limit"), "{ran:?}");
    assert_eq!(home.run("constants absent.mlir --export w.safetensors").status, 2);
    assert_eq!(home.run("constants --export a.mlir a.mlir").status, 2);
    assert_eq!(home.read("w.safetensors"), "old");
}

#[test]
fn any_bad_input_leaves_the_old_file() {
    let home = Home::new();
    home.write("w.safetensors", "old");
    home.write("good.mlir", "#a = dense<1> : tensor<2xi8>");
    home.write("cut.mlir", "#a = dense<1> : tensor<2xi8>\n#b = dense<[1, ");
    home.write("invalid.mlir", "#a = dense<300> : tensor<2xi8>");
    home.write("prose.mlir", "hello there");
    home.write("plain.mlir", "x.a");
    for (inputs, status, cause) in [
        ("good.mlir cut.mlir", 1, "cut.mlir:2:"),
        ("good.mlir invalid.mlir", 1, "out of range"),
        ("good.mlir absent.mlir", 2, "absent.mlir"),
        ("prose.mlir", 1, "no MLIR"),
        ("plain.mlir", 1, "no constant"),
    ] {
        let ran = home.run(&format!("constants {inputs} --export w.safetensors"));
        assert!(ran.status == status && ran.err.contains(cause) && ran.err.contains("nothing was written"), "{ran:?}");
        assert_eq!(home.read("w.safetensors"), "old");
    }
}

#[test]
fn what_is_elided_or_of_a_dialect_is_only_skipped() {
    let bytes = export(
        "#a = dense_resource<__elided__> : tensor<2xi8>\nx.a dense<[2, 5]> : tensor<2x!x.field>\n#c = dense<1> : tensor<i8>",
    );
    assert_eq!(SafeTensors::deserialize(&bytes).unwrap().names(), ["c"]);
}

#[test]
fn a_resource_is_exported_once_with_its_booleans_as_0_or_1() {
    let uses = "x.a dense_resource<r> : tensor<3xi1>\n".repeat(3) + "#other = dense_resource<r> : tensor<3xi1>\n";
    let bytes = export(&(uses + "{-# dialect_resources: {builtin: {r: \"0x01000000FF0002\"}} #-}"));
    let tensors = SafeTensors::deserialize(&bytes).unwrap();
    assert_eq!((tensors.len(), tensors.tensor("r").unwrap().data()), (1, &[1, 0, 1][..]));
    let (_, header) = SafeTensors::read_metadata(&bytes).unwrap();
    assert_eq!(header.metadata(), &Some([("other".into(), "r".into())].into()));
}

#[test]
fn floats_of_four_and_six_bits_are_packed() {
    let bytes = export(
        "#four = dense<[0.5, -6.0]> : tensor<2xf4E2M1FN>
         #six = dense<[0x01, 0x02, 0x03, 0x3F]> : tensor<4xf6E2M3FN>
         #odd = dense<1.0> : tensor<3xf4E2M1FN>",
    );
    let tensors = SafeTensors::deserialize(&bytes).unwrap();
    let [four, six] = ["four", "six"].map(|name| tensors.tensor(name).unwrap());
    assert_eq!((four.dtype(), four.data()), (Dtype::F4, &[0xF1][..]));
    assert_eq!((six.dtype(), six.data(), tensors.len()), (Dtype::F6_E2M3, &[0x81, 0x30, 0xFC][..], 2));
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_no_file() {
    let home = Home::new();
    home.write("in/a.mlir", "#c = dense<1> : tensor<4000000000xi8>");
    home.write("out/w.safetensors", "old");
    let mut command = home.command(home::BINARY);
    command.args(["constants", "in", "--export", "out/w.safetensors"]).stdout(std::process::Stdio::null());
    let mut child = command.spawn().unwrap();
    let files = || std::fs::read_dir(home.path("out")).unwrap().count();
    while files() == 1 {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // A job that a script starts in the background ignores SIGINT.
    home.command("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!((files(), home.read("out/w.safetensors").as_str()), (1, "old"));
}

#[test]
fn a_failed_download_or_a_file_without_its_resources_replaces_no_export() {
    let home = Home::new();
    home.write("good.mlir", "x.c dense<1> : tensor<2xi8>");
    home.write("cut.mlir", "x.c dense<1> : tensor<2xi8>\nx.c dense_resource<w> : tensor<2xi8>\n");
    home.write("page.mlir", "Not Found\n");
    home.write("old.safetensors", "old");
    for (inputs, cause) in [("good.mlir page.mlir", "holds no MLIR"), ("cut.mlir", "without its resources")] {
        let ran = home.run(&format!("constants {inputs} --export old.safetensors"));
        assert!(ran.status == 1 && ran.err.contains(cause) && home.read("old.safetensors") == "old", "{ran:?}");
    }
    assert_eq!(home.run("constants cut.mlir --export new.safetensors").status, 0);
}

#[test]
fn constants_are_chosen_by_name_and_by_size() {
    let home = Home::new();
    home.write(
        "a.mlir",
        "#w1 = dense<1> : tensor<8xi8>\n#w2 = dense<1> : tensor<8xi32>\n#b = dense<1> : tensor<9xi32>",
    );
    for (choice, expected) in [
        ("--name w*", "w1 w2"),
        ("--name b --name w1", "b w1"),
        ("--larger-than 8", "b w2"),
        ("--name w* --larger-than 8 --smaller-than 33", "w2"),
    ] {
        let ran = home.run(&format!("constants a.mlir --export w.safetensors {choice}"));
        let bytes = std::fs::read(home.path("w.safetensors")).unwrap();
        let tensors = SafeTensors::deserialize(&bytes).unwrap();
        let mut names = tensors.names();
        names.sort();
        assert_eq!((names.join(" "), ran.out.lines().count()), (expected.into(), names.len()));
    }
    let ran = home.run("constants a.mlir --export none.safetensors --name x");
    assert!(ran.status == 1 && ran.err.contains("no constant is chosen"), "{ran:?}");
}

#[test]
fn a_listing_says_that_its_file_is_cut_off() {
    let ran = Home::new().pipe("constants -", "module {\n  x.a dense<1> : tensor<i8>\n");
    assert_eq!((ran.status, &*ran.out), (1, "<stdin>:2:7: dense i8 [] splat\n"));
    assert!(ran.err.contains("<stdin>:1:8: this `{` is never closed; constants may be missing"), "{ran:?}");
}
