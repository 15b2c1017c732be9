use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;
use std::thread;

use mlir_syntax_host::write::{self, Kind, Output};

use crate::Folder;

const PAGE: Kind = Kind { name: "a page", extensions: &["html"], starts_so: |start| start.starts_with(b"<") };

#[test]
fn hard_links_stay_one_file_whether_it_grows_or_shrinks() {
    let folder = Folder::new();
    fs::hard_link(folder.write("a", "middle"), folder.path("b")).unwrap();
    for text in ["a longer text", "tiny", ""] {
        write::file(&folder.path("a"), |out| out.write_all(text.as_bytes())).unwrap();
        assert_eq!((folder.read("b"), folder.count()), (text.into(), 2));
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_its_attributes_and_its_links() {
    let folder = Folder::new();
    let file = folder.write("a", "old");
    fs::set_permissions(&file, Permissions::from_mode(0o750)).unwrap();
    let has_attributes = xattr::set(&file, "user.note", b"mine").is_ok();
    symlink(&file, folder.path("link")).unwrap();
    write::file(&folder.path("link"), |out| out.write_all(b"new")).unwrap();
    assert!(folder.read("a") == "new" && folder.path("link").is_symlink());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o750);
    assert!(!has_attributes || xattr::get(&file, "user.note").unwrap() == Some(b"mine".into()));
}

#[test]
fn a_failure_leaves_the_old_content_and_no_other_file() {
    let folder = Folder::new();
    let fill = |out: &mut dyn Write| out.write_all(&[0; 1 << 20]).and(Err(io::ErrorKind::StorageFull.into()));
    assert!(write::file(&folder.write("a", "old"), fill).is_err() && write::file(&folder.path("b"), fill).is_err());
    assert_eq!((folder.read("a"), folder.count()), ("old".into(), 1));
}

#[test]
fn a_pipe_is_written_into() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    thread::scope(|scope| {
        scope.spawn(|| Output::new(&pipe, &PAGE, []).unwrap().write(|out| out.write_all(b"page")).unwrap());
        assert_eq!(folder.read("pipe"), "page");
    });
    assert!(fs::metadata(pipe).unwrap().file_type().is_fifo());
}

#[test]
fn an_output_replaces_only_its_own_kind_and_no_input() {
    let folder = Folder::new();
    let log = folder.write("a.log", "a log");
    fs::hard_link(&log, folder.path("hard.html")).unwrap();
    symlink(folder.write("b.log", "another"), folder.path("soft.html")).unwrap();
    let refusal = |path: &_| Output::new(path, &PAGE, [&*log]).err().map(|error| error.to_string());
    assert!(refusal(&folder.path("hard.html")).unwrap().contains("is an input"));
    for name in ["b.log", "soft.html"] {
        assert!(refusal(&folder.path(name)).unwrap().contains("is not a page"));
    }
    for (name, text) in [("old.html", "anything"), ("report", "<html>"), ("empty", "")] {
        assert_eq!(refusal(&folder.write(name, text)), None);
    }
}
