//! The time and the memory of the server's searches in a folder of tests.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;
use xshell::Shell;

use super::server::{Client, URI};

/// Each line starts with the name that is searched for. `return` has no dialect, which takes the longest.
const OPERATIONS: [&str; 3] = ["arith.constant", "func.func", "return"];

const QUERIES: [&str; 3] = ["", "main", "fold"];

/// Each search is the first of a new server, and its time counts from the answer to `initialize`.
pub fn run(shell: &Shell, folder: &Path) -> Result<()> {
    let root = url::Url::from_directory_path(folder.canonicalize()?).ok().context("the folder has no URI")?;
    let references = (0..).zip(OPERATIONS).map(|(line, name)| {
        let position = json!({"line": line, "character": 0});
        let params =
            json!({"textDocument": {"uri": URI}, "position": position, "context": {"includeDeclaration": true}});
        (format!("references of `{name}`"), "textDocument/references", params)
    });
    let symbols =
        QUERIES.map(|query| (format!("symbols with \"{query}\""), "workspace/symbol", json!({"query": query})));
    println!("\n| Search in {} | Results | First answer | Peak memory |\n|---|--:|--:|--:|", folder.display());
    for (title, method, params) in references.chain(symbols) {
        let mut client = Client::start_ours(shell, Some(root.as_str()))?;
        let start = Instant::now();
        client.open(&OPERATIONS.join("\n"))?;
        let answer = client.ask(method, params)?;
        let (seconds, results) = (start.elapsed().as_secs_f64(), answer.as_array().context("no list")?.len());
        let memory = peak_megabytes(client.process_id()).map_or("unknown".into(), |peak| format!("{peak} MB"));
        println!("| {title} | {results} | {seconds:.2} s | {memory} |");
    }
    Ok(())
}

/// Only Linux tells it.
fn peak_megabytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024 / 1_000_000)
}
