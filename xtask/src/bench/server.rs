//! The time from an edit to an answered definition, beside LLVM's language server.

use std::io::BufReader;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use super::best;
use super::inputs::{OPERATIONS, argument_uses};
use crate::tools;

pub fn run(shell: &Shell, _log: &std::path::Path) -> Result<()> {
    let cargo = "run --quiet --release --package mlir-syntax-cli --";
    cmd!(shell, "cargo").args(cargo.split(' ')).arg("--version").read()?;
    let ours = measure(Command::new("cargo").current_dir(crate::root()).args(cargo.split(' ')).arg("lsp"))?;
    let theirs = tools::llvm("mlir-lsp-server").map(|program| measure(&mut Command::new(program))).transpose()?;
    let theirs = theirs.map_or("not installed".into(), |theirs| format!("{theirs:.0} ms ({:.1}x)", theirs / ours));
    println!("\nFrom an edit to a definition, {OPERATIONS} operations: {ours:.0} ms; mlir-lsp-server: {theirs}");
    Ok(())
}

struct Client {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn tell(&mut self, method: &str, params: Value) -> Result<()> {
        Ok(Message::from(Notification::new(method.into(), params)).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        Message::from(Request::new(1.into(), method.into(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = Message::read(&mut self.output)?.context("the server has ended")? {
                return Ok(json!(response)["result"].take());
            }
        }
    }
}

/// Milliseconds.
fn measure(command: &mut Command) -> Result<f64> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let mut client = Client { input, output: BufReader::new(output) };
    let answer = client.ask("initialize", json!({"processId": null, "rootUri": null, "capabilities": {}}))?;
    let sync = &answer["capabilities"]["textDocumentSync"];
    let is_incremental = *sync.get("change").unwrap_or(sync) == 2;
    let (uri, mut text) = ("file:///bench.mlir", argument_uses(OPERATIONS));
    let opened = json!({"uri": uri, "languageId": "mlir", "version": 0, "text": text});
    client.tell("textDocument/didOpen", json!({"textDocument": opened}))?;
    let (line, mut version) = (OPERATIONS / 2, 0);
    let mut edit_and_ask = || -> Result<()> {
        version += 1;
        let operand = format!("  %{line} = arith.addi %").len();
        let operands = format!("  %{line} = arith.addi %{}, %0", line - 1);
        text.insert(text.find(&operands).context("no such line")? + operands.len(), ' ');
        let end = json!({"line": line, "character": operands.len()});
        let change = match is_incremental {
            true => json!({"range": {"start": end, "end": end}, "text": " "}),
            false => json!({"text": text}),
        };
        let document = json!({"uri": uri, "version": version});
        client.tell("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}))?;
        let at = json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": operand}});
        let answer = client.ask("textDocument/definition", at)?;
        let found = &answer.get(0).unwrap_or(&answer)["range"]["start"]["line"];
        ensure!(*found == line - 1, "the server answered {answer}");
        Ok(())
    };
    edit_and_ask()?;
    let seconds = best(&mut edit_and_ask);
    edit_and_ask()?;
    drop(client);
    child.wait()?;
    Ok(seconds * 1e3)
}
