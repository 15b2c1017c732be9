//! Edits Helix's languages.toml. Entries of our own are appended as text and cut out as text, which
//! leaves every other byte alone; one that the user wrote or changed is only ever added to.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::{MLIR, Wanted, embedded};

const SERVER: &str = "mlir-syntax";
const HEADING: &str = "# Added by `mlir-syntax setup`.\n";

pub fn update(original: &str, wanted: &Wanted) -> Result<String> {
    let (mark, text) = original.strip_prefix('\u{FEFF}').map_or(("", original), |rest| ("\u{FEFF}", rest));
    let unix = text.replace("\r\n", "\n");
    let mut file = File { text: unix.clone() };
    file.parse()?;
    // A server that the user defined stays listed.
    let keeps_server = wanted.server.is_none() && file.define_server(None)?;
    for (grammar, is_wanted) in wanted.grammars() {
        let entry = template(grammar.name)?;
        if is_wanted {
            file.add_language(grammar.name, &entry)?;
        }
        if grammar == MLIR && !keeps_server {
            file.list_server(wanted.server.is_some())?;
        }
        if !is_wanted {
            file.remove_language(&entry)?;
        }
    }
    if let Some(command) = &wanted.server {
        file.define_server(Some(command))?;
    }
    file.parse().context("the edited file would not be valid")?;
    Ok(match file.text {
        new if new == unix => original.into(),
        new if text.contains("\r\n") => format!("{mark}{}", new.replace('\n', "\r\n")),
        new => format!("{mark}{new}"),
    })
}

/// A language's entry in editors/helix/languages.toml, without its server.
fn template(name: &str) -> Result<Table> {
    let (_, text) = embedded("editors/helix").find(|(path, _)| *path == "languages.toml").context("no template")?;
    let document: DocumentMut = text.replace("\r\n", "\n").parse()?;
    let entries = document["language"].as_array_of_tables().into_iter().flatten();
    let mut entry = entries.into_iter().find(|entry| is_named(*entry, name)).context("no template")?.clone();
    entry.remove("language-servers");
    Ok(entry)
}

fn is_named(entry: &dyn TableLike, name: &str) -> bool {
    entry.get("name").and_then(Item::as_str) == Some(name)
}

fn languages(document: &mut DocumentMut) -> Result<Vec<&mut dyn TableLike>> {
    Ok(match document.get_mut("language") {
        None | Some(Item::None) => Vec::new(),
        Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
        Some(Item::Value(Value::Array(items))) => {
            items.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
        }
        Some(_) => bail!("`language` is not a list of tables"),
    })
}

struct File {
    text: String,
}

impl File {
    fn parse(&self) -> Result<DocumentMut> {
        self.text.parse().map_err(|error: toml_edit::TomlError| {
            let before = &self.text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.split(|&byte| byte == b'\n').count();
            anyhow!("line {line} is not valid TOML: {}", error.message().trim())
        })
    }

    /// `change` returns whether it changed anything.
    fn edit(&mut self, change: impl FnOnce(&mut DocumentMut) -> Result<bool>) -> Result<()> {
        let mut document = self.parse()?;
        if change(&mut document)? {
            self.text = document.to_string();
        }
        Ok(())
    }

    fn append(&mut self, header: &str, entry: &Table) {
        if !self.text.is_empty() {
            self.text += if self.text.ends_with('\n') { "\n" } else { "\n\n" };
        }
        self.text += &format!("{HEADING}{header}\n{entry}");
    }

    /// Undoes `append`, unless the user has changed the entry or added to it.
    fn cut(&mut self, header: &str, entry: &Table) -> bool {
        let block = format!("{HEADING}{header}\n{entry}");
        let Some((before, after)) = self.text.split_once(&block) else { return false };
        let next = after.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
        let inner = format!("[{}.", header.trim_matches(['[', ']']));
        if next.is_some_and(|line| !line.starts_with('[') || line.starts_with(&inner)) {
            return false;
        }
        self.text = match before.strip_suffix("\n\n") {
            Some(before) => format!("{before}\n{after}"),
            None => format!("{before}{}", after.strip_prefix('\n').unwrap_or(after)),
        };
        true
    }

    fn add_language(&mut self, name: &str, ours: &Table) -> Result<()> {
        let mut is_there = true;
        self.edit(|document| {
            if let Some(entry) = languages(document)?.into_iter().find(|entry| is_named(*entry, name)) {
                let grammar = entry.get("grammar").and_then(Item::as_str).unwrap_or(name);
                ensure!(grammar == name, "its `{name}` entry uses the grammar `{grammar}`; remove that key");
                let has = |key: &str| entry.contains_key(key) || entry.contains_key(&format!("{key}s"));
                let missing: Vec<_> = ours.iter().map(|(key, _)| key).filter(|key| !has(key)).collect();
                missing.iter().for_each(|key| _ = entry.insert(key, ours[key].clone()));
                return Ok(!missing.is_empty());
            }
            let inline = document.get_mut("language").and_then(Item::as_array_mut);
            is_there = inline.map(|items| items.push(ours.clone().into_inline_table())).is_some();
            Ok(is_there)
        })?;
        if !is_there {
            self.append("[[language]]", ours);
        }
        Ok(())
    }

    fn remove_language(&mut self, ours: &Table) -> Result<()> {
        self.cut("[[language]]", ours);
        let written = Value::from(ours.clone().into_inline_table()).to_string();
        self.edit(|document| {
            let Some(items) = document.get_mut("language").and_then(Item::as_array_mut) else { return Ok(false) };
            let len = items.len();
            items.retain(|item| item.to_string().trim() != written.trim());
            Ok(items.len() < len)
        })
    }

    /// Ours goes last: Helix asks the first server that can answer, and the user chose theirs.
    fn list_server(&mut self, listed: bool) -> Result<()> {
        self.edit(|document| {
            let entries = languages(document)?;
            let Some(entry) = entries.into_iter().find(|entry| is_named(*entry, MLIR.name)) else { return Ok(false) };
            let servers = entry.entry("language-servers").or_insert(toml_edit::value(Array::new()));
            let servers = servers.as_array_mut().context("`language-servers` is not a list")?;
            let is_ours = |server: &Value| {
                server.as_str() == Some(SERVER) || server.as_inline_table().is_some_and(|table| is_named(table, SERVER))
            };
            let place = servers.iter().position(is_ours);
            match place {
                None if listed => servers.push(SERVER),
                Some(place) if !listed => _ = servers.remove(place),
                _ => return Ok(false),
            }
            if servers.is_empty() && !servers.to_string().contains('#') {
                entry.remove("language-servers");
            }
            Ok(true)
        })
    }

    /// Returns whether the server is defined afterwards.
    fn define_server(&mut self, command: Option<&str>) -> Result<bool> {
        let header = format!("[language-server.{SERVER}]");
        let entry =
            |command: &str| Table::from_iter([("command", Value::from(command)), ("args", Value::from_iter(["lsp"]))]);
        let document = self.parse()?;
        let servers = document.get("language-server");
        let is_inline = servers.is_some_and(Item::is_inline_table);
        let old = servers.and_then(|servers| servers.get(SERVER));
        let old_command = old.and_then(|old| old.get("command")?.as_str());
        ensure!(old.is_none_or(Item::is_table_like), "`language-server.{SERVER}` is not a table");
        if old_command == command {
            return Ok(old.is_some());
        }
        let was_cut = old_command.is_some_and(|old| self.cut(&header, &entry(old)));
        match command {
            _ if is_inline => {
                self.edit(|document| {
                    let servers = document["language-server"].as_inline_table_mut().context("not a table")?;
                    match command {
                        Some(command) => servers.insert(SERVER, entry(command).into_inline_table().into()),
                        None => servers.remove(SERVER),
                    };
                    Ok(true)
                })?;
            }
            Some(command) if old.is_none() || was_cut => self.append(&header, &entry(command)),
            // The user's own definition is mended only if its program is gone.
            Some(command) if old_command.is_none_or(|old| Path::new(old).is_absolute() && !Path::new(old).exists()) => {
                self.edit(|document| {
                    let item = &mut document["language-server"][SERVER]["command"];
                    let decor = item.as_value().map(|value| value.decor().clone()).unwrap_or_default();
                    let mut value = Value::from(command);
                    *value.decor_mut() = decor;
                    *item = value.into();
                    Ok(true)
                })?;
            }
            _ => {}
        }
        Ok(self.parse()?.get("language-server").is_some_and(|servers| servers.get(SERVER).is_some()))
    }
}
