//! A client that says all it has to say at once, and then reads the replies.

use std::io::Cursor;
use std::path::Path;

use serde_json::{Value, json};

pub const URI: &str = "file:///a.mlir";

pub const HEADER: &str = "// -----// IR Dump After CSE (cse) //----- //";

pub fn file_uri(path: &Path) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

pub fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

pub fn tell(method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}))
}

pub fn ask(method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
}

/// A request about the document, with any more parameters.
pub fn ask_with(method: &str, mut params: Value) -> String {
    params["textDocument"] = json!({"uri": URI});
    ask(&format!("textDocument/{method}"), params)
}

pub fn ask_at(method: &str, line: u32, character: u32) -> String {
    let context = json!({"includeDeclaration": true, "triggerKind": 1});
    ask_with(method, json!({"position": position(line, character), "context": context, "newName": "b"}))
}

pub fn position(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": position(line, start), "end": position(line, end)})
}

/// From the start of one line to the start of another.
pub fn lines(start: u32, end: u32) -> Value {
    json!({"start": position(start, 0), "end": position(end, 0)})
}

pub fn initialize(text_document: Value) -> String {
    ask("initialize", json!({"capabilities": {"textDocument": text_document}}))
}

pub fn open(uri: &str, text: &str) -> String {
    let document = json!({"uri": uri, "languageId": "mlir", "version": 1, "text": text});
    tell("textDocument/didOpen", json!({"textDocument": document}))
}

/// A null range stands for the whole text.
pub fn change(range: Value, text: &str) -> String {
    let changes = json!([{"range": range, "text": text}]);
    tell("textDocument/didChange", json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes}))
}

pub fn exchange(input: impl Into<Vec<u8>>) -> (bool, Vec<Value>) {
    let mut output = Vec::new();
    let orderly = mlir_syntax_lsp::serve(Cursor::new(input.into()), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let bodies = output.split("Content-Length: ").skip(1).map(|message| message.split_once("\r\n\r\n").unwrap().1);
    (orderly, bodies.map(|body| serde_json::from_str(body).unwrap()).collect())
}

/// What the server sends from the opening of `text` on. The first is its diagnostics.
pub fn converse(capabilities: Value, text: &str, messages: &[String]) -> Vec<Value> {
    exchange(initialize(capabilities) + &open(URI, text) + &messages.concat()).1.split_off(1)
}

/// The result of the last request.
pub fn last_result(mut replies: Vec<Value>) -> Value {
    let last = replies.iter_mut().rfind(|reply| reply.get("id").is_some()).unwrap();
    assert_eq!(last["error"], Value::Null);
    last["result"].take()
}

pub fn answer(text: &str, request: String) -> Value {
    last_result(converse(json!({}), text, &[request]))
}

/// One field of each item of a list, by a JSON pointer.
pub fn each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

/// The line and the column of the `|` in a text of ASCII, and the text without it.
pub fn cursor(marked: &str) -> (u32, u32, String) {
    let before = marked.split('|').next().unwrap();
    let column = before.rsplit('\n').next().unwrap().len();
    (before.matches('\n').count() as u32, column as u32, marked.replacen('|', "", 1))
}

pub fn answer_at(method: &str, marked: &str) -> Value {
    let (line, column, text) = cursor(marked);
    answer(&text, ask_at(method, line, column))
}

/// A text of ASCII after a list of edits that is in order.
pub fn edited(text: &str, edits: &Value) -> String {
    let offset = |at: &Value| {
        let above = text.split_inclusive('\n').take(at["line"].as_u64().unwrap() as usize);
        above.map(str::len).sum::<usize>() + at["character"].as_u64().unwrap() as usize
    };
    edits.as_array().into_iter().flatten().rfold(text.to_owned(), |mut new, edit| {
        let [start, end] = ["start", "end"].map(|side| offset(&edit["range"][side]));
        new.replace_range(start..end, edit["newText"].as_str().unwrap());
        new
    })
}
