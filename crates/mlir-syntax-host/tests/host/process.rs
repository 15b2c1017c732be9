use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use mlir_syntax_host::process::{find, output, program, shell};

use crate::Folder;

#[test]
fn tools_come_before_the_path() {
    let folder = Folder::new();
    let own = folder.write("bin/sort", "");
    fs::set_permissions(&own, Permissions::from_mode(0o755)).unwrap();
    assert_eq!(find("sort", &[folder.path("bin")]), Some(own.clone()));
    let printed = output(&mut shell("command -v sort", &[folder.path("bin")]), b"").unwrap().stdout;
    assert_eq!(String::from_utf8(printed).unwrap().trim(), own.to_str().unwrap());
}

#[test]
fn long_input_flows_and_a_failure_in_a_pipeline_shows() {
    let input = vec![b'a'; 1 << 20];
    assert_eq!(output(&mut shell("cat | cat", &[]), &input).unwrap().stdout, input);
    assert_eq!(output(&mut shell("exit 3 | cat", &[]), &input).unwrap().status.code(), Some(3));
    assert_eq!(output(&mut program("no-such", &[]), b"").unwrap_err().to_string(), "found no program `no-such`");
}
