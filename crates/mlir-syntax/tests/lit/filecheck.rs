//! Breaks a passing test by one character, and asks FileCheck what it makes of that.
//!
//! Whenever FileCheck then ignores or refuses the line, it must be reported; whenever FileCheck accepts
//! it, it must not be. `MUTANTS` sets the number of tries, and `FILECHECK` the program.

use std::fs;
use std::path::Path;
use std::process::Command;

use mlir_syntax::lit::Test;

const OPTIONS: [&str; 3] = ["--check-prefixes=CHECK,TILE_8x8,SV", "-DDIM=d0", "--enable-var-scope"];

const CHECKS: &str = r#"// CHECK: #[[$MAP:map[0-9]*]] = affine_map<([[DIM]])
// CHECK-LABEL: func.func @sum(
// CHECK-SAME: %[[A:[[:alnum:]]+]]: i32, %[[B:.+]]: i32
// CHECK-DAG: %[[#%u,N:]] = acme.one {map = #[[$MAP]]}
// CHECK-DAG: %{{[0-9]{1,3}|x}} = acme.two %[[A]]
// CHECK-NOT: acme.zero
// CHECK: %[[#add(N,1)+1]] = acme.table
// CHECK-SAME{LITERAL}: dense<[[1, 2]]>
// TILE_8x8-COUNT-2: acme.store %[[B]]
// TILE_8x8-NEXT: return
// SV: }
// CHECK-EMPTY:
// TILE_8x8: module {{(@a|@b)}} {
// SV-NEXT: "acme.end"() : () -> ()
"#;

const INPUT: &str = r#"#map = affine_map<(d0) -> (d0)>
func.func @sum(%arg0: i32, %arg1: i32) {
  %0 = acme.one {map = #map}
  %1 = acme.two %arg0
  %2 = acme.table dense<[[1, 2]]>
  acme.store %arg1
  acme.store %arg1
  return
}

module @a {
  "acme.end"() : () -> ()
}
"#;

const TYPED: &[u8] = b"ACEHKNSTXVaekx019 -_:;.,[]{}()$#%@*+?|\\^";

/// FileCheck's exit status and messages.
fn filecheck(folder: &Path, text: &str) -> (i32, String) {
    fs::write(folder.join("test"), text).unwrap();
    let mut command = Command::new(std::env::var_os("FILECHECK").unwrap_or("FileCheck-22".into()));
    command.current_dir(folder).args(["test", "--input-file=input", "--dump-input=never"]).args(OPTIONS);
    let output = command.output().expect("FileCheck is installed");
    (output.status.code().unwrap(), String::from_utf8_lossy(&output.stderr).into())
}

/// Deletes, inserts, replaces or swaps one character: as often in the directive's name as in its pattern.
fn mutate(line: &str, random: &mut fastrand::Rng) -> String {
    let mut bytes = line.as_bytes().to_vec();
    let end = if random.bool() { line.find(':').unwrap() + 1 } else { line.len() };
    let (at, typed) = (random.usize("// ".len()..end), TYPED[random.usize(..TYPED.len())]);
    match random.u8(..4) {
        0 => drop(bytes.remove(at)),
        1 => bytes.insert(at, typed),
        2 => bytes[at] = typed,
        _ => bytes.swap(at - 1, at),
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
#[ignore = "needs FileCheck"]
fn in_llvm_a_broken_directive_is_reported_whenever_filecheck_ignores_or_refuses_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("input"), INPUT).unwrap();
    let passing = format!("// RUN: FileCheck %s {}\n{CHECKS}", OPTIONS.join(" "));
    assert_eq!(filecheck(folder, &passing), (0, String::new()));
    assert_eq!(Test::new([&passing]).unwrap().diagnostics(), []);

    let count = std::env::var("MUTANTS").map_or(500, |count| count.parse().unwrap());
    let (mut random, mut wrong, mut ignored, mut refused) = (fastrand::Rng::with_seed(15), Vec::new(), 0, 0);
    for _ in 0..count {
        let mut lines: Vec<String> = passing.lines().map(String::from).collect();
        let index = random.usize(1..lines.len());
        lines[index] = mutate(&lines[index], &mut random);
        let text = lines.join("\n") + "\n";
        let found = Test::new([&text]).unwrap().diagnostics();
        let reports = |line: usize| found.iter().any(|found| text[..found.span().end].lines().count() == line);

        let (status, messages) = filecheck(folder, &text);
        // After a line that fails to match, its variables are undefined too, so only the first message counts.
        let first = messages.lines().next().unwrap_or_default();
        let is_refused = status == 2 || first.contains("undefined variable") || first.contains("missing closing");
        let named_line = messages.strip_prefix("test:").and_then(|rest| rest.split(':').next()?.parse().ok());
        // Given only a line that it ignores, FileCheck misses every prefix.
        let is_right = if filecheck(folder, &format!("{}\n", lines[index])).1.contains("'CHECK:', 'SV:', 'TILE_8x8:'") {
            ignored += 1;
            reports(index + 1)
        } else if is_refused {
            refused += 1;
            named_line.map_or(!found.is_empty(), reports)
        } else {
            // A line that fails to match stops FileCheck before it comes to an undefined variable.
            found.iter().all(|found| status == 1 && found.message().contains("is not defined"))
        };
        if !is_right {
            wrong.push(format!("{}\n  FileCheck: {first}\n  we: {found:?}", lines[index]));
        }
    }
    println!("{count} mutants: FileCheck ignores {ignored} and refuses {refused}; we differ on {}", wrong.len());
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(ignored > count / 5 && refused > count / 20);
}
