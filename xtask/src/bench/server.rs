//! The time from an edit to an answer: in one function beside LLVM's language server, and in a log.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::best;
use super::inputs::{OPERATIONS, argument_uses};
use crate::tools;

pub const URI: &str = "file:///bench.mlir";

/// How many dumps of the log get an edit.
const EDITS: usize = 50;

pub fn run(shell: &Shell, log: &Path) -> Result<()> {
    let start = || Client::start_ours(shell, None);
    let ours = in_function(start()?)?;
    let llvm =
        tools::llvm("mlir-lsp-server").map(|program| in_function(Client::start(&mut Command::new(program), None)?));
    let theirs = llvm.transpose()?;
    let theirs = theirs.map_or("not installed".into(), |theirs| format!("{theirs:.0} ms ({:.1}x)", theirs / ours));
    println!("\nFrom an edit to a definition, {OPERATIONS} operations: {ours:.0} ms; mlir-lsp-server: {theirs}");
    in_log(start()?, &shell.read_file(log)?)
}

pub struct Client {
    child: Child,
    output: BufReader<ChildStdout>,
    is_incremental: bool,
    version: u32,
}

impl Client {
    /// `root` is the URI of the workspace.
    pub fn start_ours(shell: &Shell, root: Option<&str>) -> Result<Self> {
        let cargo = "run --quiet --release --package mlir-syntax-cli --";
        cmd!(shell, "cargo").args(cargo.split(' ')).arg("--version").read()?;
        Self::start(Command::new("cargo").current_dir(crate::root()).args(cargo.split(' ')).arg("lsp"), root)
    }

    /// On Unix, cargo has become the server.
    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    fn start(command: &mut Command, root: Option<&str>) -> Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no pipe")?);
        let mut client = Self { child, output, is_incremental: false, version: 0 };
        let answer = client.ask("initialize", json!({"processId": null, "rootUri": root, "capabilities": {}}))?;
        let sync = &answer["capabilities"]["textDocumentSync"];
        client.is_incremental = *sync.get("change").unwrap_or(sync) == 2;
        Ok(client)
    }

    fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        Ok(message.into().write(self.child.stdin.as_mut().context("no pipe")?)?)
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        self.send(Request::new(1.into(), method.into(), params))?;
        loop {
            if let Message::Response(response) = Message::read(&mut self.output)?.context("the server has ended")? {
                return Ok(json!(response)["result"].take());
            }
        }
    }

    pub fn open(&mut self, text: &str) -> Result<()> {
        let opened = json!({"uri": URI, "languageId": "mlir", "version": 0, "text": text});
        self.send(Notification::new("textDocument/didOpen".into(), json!({"textDocument": opened})))
    }

    fn change(&mut self, change: Value) -> Result<()> {
        self.version += 1;
        let params = json!({"textDocument": {"uri": URI, "version": self.version}, "contentChanges": [change]});
        self.send(Notification::new("textDocument/didChange".into(), params))
    }

    /// Fails unless the name at a place is defined on the expected line.
    fn find_definition(&mut self, line: usize, column: usize, expected: usize) -> Result<()> {
        let at = json!({"textDocument": {"uri": URI}, "position": {"line": line, "character": column}});
        let answer = self.ask("textDocument/definition", at)?;
        let found = &answer.get(0).unwrap_or(&answer)["range"]["start"]["line"];
        ensure!(*found == expected, "on line {line}, the server answered {answer}");
        Ok(())
    }
}

impl Drop for Client {
    /// Waiting closes the server's input, which ends it.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

fn insertion(line: usize, column: usize, text: &str) -> Value {
    let at = json!({"line": line, "character": column});
    json!({"range": {"start": at, "end": at}, "text": text})
}

/// Milliseconds.
fn in_function(mut client: Client) -> Result<f64> {
    let (mut text, line) = (argument_uses(OPERATIONS), OPERATIONS / 2);
    client.open(&text)?;
    let operands = format!("  %{line} = arith.addi %{}, %0", line - 1);
    let mut edit_and_ask = || -> Result<()> {
        text.insert(text.find(&operands).context("no such line")? + operands.len(), ' ');
        client.change(if client.is_incremental {
            insertion(line, operands.len(), " ")
        } else {
            json!({"text": text})
        })?;
        client.find_definition(line, format!("  %{line} = arith.addi %").len(), line - 1)
    };
    edit_and_ask()?;
    let seconds = best(&mut edit_and_ask);
    edit_and_ask()?;
    Ok(seconds * 1e3)
}

/// Each edit renames a result, in a dump that no request has touched, and then asks about the new name.
fn in_log(mut client: Client, text: &str) -> Result<()> {
    let result_at = |line: &str| line.find('%').filter(|&at| line[..at].trim().is_empty() && line.contains(" = "));
    let results: Vec<_> = text.lines().enumerate().filter_map(|(line, text)| Some((line, result_at(text)?))).collect();
    let &(first_line, first_column) = results.first().context("the log has no results")?;
    let milliseconds = |start: Instant| start.elapsed().as_secs_f64() * 1e3;

    let start = Instant::now();
    client.open(text)?;
    client.find_definition(first_line, first_column, first_line)?;
    let first_answer = milliseconds(start);
    client.ask("textDocument/documentSymbol", json!({"textDocument": {"uri": URI}}))?;
    let outline = milliseconds(start);

    let mut times = Vec::new();
    for &(line, column) in results.iter().step_by(results.len().div_ceil(EDITS)) {
        let start = Instant::now();
        client.change(insertion(line, column + 1, "edited"))?;
        client.find_definition(line, column + "%edited".len(), line)?;
        times.push(milliseconds(start));
    }
    times.sort_by(f64::total_cmp);
    let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "A log of {:.0} MB: from opening to a definition {first_answer:.0} ms, and to the outline {outline:.0} ms; \
         from an edit to a definition {median:.1} ms (1/{:.0} of the first), at most {slowest:.1} ms",
        text.len() as f64 / 1e6,
        first_answer / median,
    );
    Ok(())
}
