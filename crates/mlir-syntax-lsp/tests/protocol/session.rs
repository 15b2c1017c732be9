//! A client that takes turns with the server, in a project on disk.

use std::fs;
use std::io::{self, BufReader, PipeWriter, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use lsp_server::Message;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{ask, file_uri, open, position, tell};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Session {
    folder: TempDir,
    input: PipeWriter,
    output: Receiver<Value>,
    /// What the server has sent of its own accord, and no test has waited for yet.
    pub unread: Vec<Value>,
}

impl Session {
    pub fn start(files: &[(&str, &str)], mut initialize: Value) -> Self {
        let ((reader, input), (replies, writer)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(|| mlir_syntax_lsp::serve(BufReader::new(reader), writer));
        thread::spawn(move || {
            let mut replies = BufReader::new(replies);
            while Message::read(&mut replies).ok().flatten().is_some_and(|it| sender.send(json!(it)).is_ok()) {}
        });
        let mut session = Self { folder: tempfile::tempdir().unwrap(), input, output, unread: Vec::new() };
        files.iter().for_each(|(name, text)| session.write(name, text));
        initialize["rootUri"] = session.uri("").into();
        session.ask("initialize", initialize);
        session.send(tell("initialized", json!({})));
        session
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn uri(&self, name: &str) -> String {
        file_uri(&self.path(name))
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn send(&mut self, message: String) {
        self.input.write_all(message.as_bytes()).unwrap();
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.send(open(&self.uri(name), text));
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(ask(method, params));
        let mut reply = self.wait_for(|message| message.get("method").is_none());
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    pub fn ask_at(&mut self, method: &str, name: &str, line: u32, column: u32) -> Value {
        let at = position(line, column);
        let params = json!({
            "textDocument": {"uri": self.uri(name)},
            "position": at,
            "range": {"start": at, "end": at},
            "context": {"includeDeclaration": true, "triggerKind": 1},
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// The parameters of the next message with this method.
    pub fn next(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unread.iter().position(&is_wanted) {
                return self.unread.remove(at);
            }
            self.unread.push(self.output.recv_timeout(PATIENCE).expect("a message from the server"));
        }
    }

    /// Tries again and again, for what a worker brings about.
    pub fn until(&mut self, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < PATIENCE, "it never came true");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Each as `name:line:column`, counted from 0.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (name, start) = (location["uri"].as_str().unwrap(), &location["range"]["start"]);
            format!("{}:{}:{}", &name[self.uri("a").len() - 1..], start["line"], start["character"])
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }
}
