//! The two commands that run the project's programs, and the lens and the code actions that offer them.
//!
//! Offering one runs nothing. Only `workspace/executeCommand` does, which a user must ask for.

use std::path::PathBuf;

use lsp_types::{CodeAction, CodeActionKind, CodeLens, Command, ExecuteCommandParams, Position};
use mlir_syntax::lit::Test;
use serde_json::{Value, json};

use crate::file::{File, Files};
use crate::protocol::Whole;
use crate::workers::lit::TestCopy;
use crate::workers::{Snapshot, Task};

/// Its argument is the URI of the test.
const RUN_TEST: &str = "mlir-syntax.runTest";

/// Its arguments are the URI of the test, and a line of the case, from 0.
const UPDATE_CHECKS: &str = "mlir-syntax.updateChecks";

pub(crate) const NAMES: [&str; 2] = [RUN_TEST, UPDATE_CHECKS];

pub(super) fn lenses(file: &File, _: Whole) -> Vec<CodeLens> {
    let lens = || {
        let (command, first) = (run_command(file)?, file.test()?.run_lines().into_iter().next()?);
        Some(CodeLens { range: file.range(first), command: Some(command), data: None })
    };
    Vec::from_iter(lens())
}

/// They are no `source` actions, which an editor may be set to apply on saving.
pub(super) fn actions(file: &File, line: u32) -> Vec<CodeAction> {
    let update =
        (runnable(file).is_ok_and(|(test, _)| test.calls_filecheck()) && file.client.applies_edits).then(|| {
            let arguments = Some(vec![json!(file.uri), json!(line)]);
            Command::new("Update the CHECK lines of this case".into(), UPDATE_CHECKS.into(), arguments)
        });
    let run = run_command(file).filter(|_| !file.client.shows_lenses);
    let action = |command: Command| CodeAction {
        title: command.title.clone(),
        kind: Some(CodeActionKind::REFACTOR_REWRITE).filter(|_| command.command == UPDATE_CHECKS),
        command: Some(command),
        ..CodeAction::default()
    };
    update.into_iter().chain(run).map(action).collect()
}

fn run_command(file: &File) -> Option<Command> {
    (file.settings.lit.is_some() && runnable(file).is_ok())
        .then(|| Command::new("Run test".into(), RUN_TEST.into(), Some(vec![json!(file.uri)])))
}

fn runnable(file: &File) -> Result<(&Test, &PathBuf), &'static str> {
    if !file.client.is_trusted {
        return Err("Nothing is run in a workspace that is not trusted.");
    }
    let path = file.path.as_ref().ok_or("Save the test as a file first.")?;
    Ok((file.test().filter(|test| !test.run_lines().is_empty()).ok_or("This file has no RUN line.")?, path))
}

pub(super) fn execute(
    files: &Files,
    ExecuteCommandParams { command, arguments, .. }: ExecuteCommandParams,
) -> Result<Task, String> {
    let file = arguments.first().and_then(|uri| files.get(uri.as_str()?)).ok_or("the document is not open")?;
    let (test, path) = runnable(file)?;
    let of = Snapshot { uri: file.uri.clone(), version: file.version };
    let copy = TestCopy { test: test.clone(), path: path.clone(), settings: file.settings.clone(), of };
    match &*command {
        RUN_TEST => Ok(Task::command(|| copy.run())),
        UPDATE_CHECKS => {
            let line = arguments.get(1).and_then(Value::as_u64).and_then(|line| line.try_into().ok());
            let offset =
                line.and_then(|line| file.offset(Position::new(line, 0))).ok_or("the case's line is missing")?;
            Ok(Task::command(move || copy.update_checks(offset)))
        }
        _ => Err(format!("`{command}` is not a command of this server")),
    }
}
