//! Edits Helix's languages.toml. A table of our own stands under a heading. A table that the user wrote,
//! and a language's entry that the user changed, are only ever added to.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, TableLike, TomlError, Value};

use super::Wanted;
use super::parser::MLIR;

const SERVER: &str = "mlir-syntax";
const HEADING: &str = "# Added by `mlir-syntax setup`.\n";

pub struct Update {
    pub text: String,
    /// Whether the server's table was removed with something in it that the user added.
    pub drops_edits: bool,
    /// Whether the server is not wanted, and yet stays, since the user defined it.
    pub keeps_users_server: bool,
}

/// Who wrote the server's definition.
#[derive(Clone, Copy, PartialEq)]
enum Author {
    Setup,
    SetupAndUser,
    User,
}

pub fn update(original: &str, wanted: &Wanted) -> Result<Update> {
    // Printed once, the comments and gaps are in the form that an edit will give them.
    let before = File::parse(original)?.0.to_string();
    let mut file = File::parse(&before)?;
    let unwanted = file.author_of_server().filter(|_| wanted.server.is_none());
    let keeps_users_server = unwanted == Some(Author::User);
    if unwanted.is_some() && !keeps_users_server {
        file.remove_server();
    }
    for (grammar, is_wanted) in wanted.grammars() {
        let entry = template(grammar.name)?;
        file.add_new_file_types(grammar.name, &entry);
        if is_wanted {
            file.add_language(grammar.name, &entry)?;
        }
        if grammar.name == MLIR.name && !keeps_users_server {
            file.list_server(wanted.server.is_some())?;
        }
        if !is_wanted {
            file.remove_language(&entry);
        }
    }
    if let Some(command) = &wanted.server {
        file.define_server(command)?;
    }
    let after = file.0.to_string();
    let text = if after == before { original.into() } else { after };
    Ok(Update { text, drops_edits: unwanted == Some(Author::SetupAndUser), keeps_users_server })
}

/// A language's entry in editors/helix/languages.toml, without its server.
fn template(name: &str) -> Result<Table> {
    let file = mlir_syntax_editors::HELIX.get_file("languages.toml");
    let document: DocumentMut = file.and_then(|file| file.contents_utf8()).context("no template")?.parse()?;
    let mut entries = document["language"].as_array_of_tables().into_iter().flatten();
    let mut entry = entries.find(|entry| is_named(*entry, name)).context("no template")?.clone();
    entry.remove("language-servers");
    Ok(entry)
}

fn server(command: &str) -> Table {
    Table::from_iter([("command", Value::from(command)), ("args", Value::from_iter(["lsp"]))])
}

fn is_named(entry: &dyn TableLike, name: &str) -> bool {
    entry.get("name").and_then(Item::as_str) == Some(name)
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn has_heading(table: &Table) -> bool {
    text(table.decor().prefix()).lines().any(|line| line.trim_end() == HEADING.trim_end())
}

/// Whether a table is as `File::append` left `ours`.
fn is_untouched(table: &Table, ours: &Table) -> bool {
    text(table.decor().prefix()).trim_end().ends_with(HEADING.trim_end())
        && !text(table.decor().suffix()).contains('#')
        && table.len() == ours.len()
        && table.to_string() == ours.to_string()
}

/// An inline table can have no heading, so only its text tells.
fn is_same_inline(value: &Value, ours: &Table) -> bool {
    value.to_string().replace(' ', "") == ours.clone().into_inline_table().to_string().replace(' ', "")
}

struct File(DocumentMut);

impl File {
    fn parse(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(|error: TomlError| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            let line = before.split(|&byte| byte == b'\n').count();
            anyhow!("line {line} is not valid TOML: {}", error.message().trim())
        })
    }

    fn each_table(&mut self, visit: impl FnMut(&mut Table)) {
        struct Visitor<F>(F);
        impl<F: FnMut(&mut Table)> VisitMut for Visitor<F> {
            fn visit_table_mut(&mut self, table: &mut Table) {
                self.0(table);
                visit_table_mut(self, table);
            }
        }
        Visitor(visit).visit_document_mut(&mut self.0);
    }

    /// Gives a table the heading, and the place after all tables and comments.
    fn append(&mut self, mut table: Table) -> Table {
        let (mut last, whole) = (0, self.0.to_string());
        self.each_table(|table| last = last.max(table.position().unwrap_or(0)));
        let gap = match whole.chars().last() {
            None => "",
            Some('\n') => "\n",
            Some(_) => "\n\n",
        };
        table.decor_mut().set_prefix(format!("{}{gap}{HEADING}", text(Some(self.0.trailing()))));
        table.set_position(Some(last + 1));
        self.0.set_trailing("");
        table
    }

    /// The comments above a table belong to it, so those of one that was removed go to what followed it.
    fn keep_comments(&mut self, removed: &Table) {
        let above = text(removed.decor().prefix()).trim_end().trim_end_matches(HEADING.trim_end());
        let mut next = None;
        self.each_table(|table| {
            next = next.into_iter().chain(table.position().filter(|&at| Some(at) > removed.position())).min();
        });
        // Of the blank lines before and after the table, one is kept.
        let join = |below: &str| match above.strip_suffix('\n') {
            Some(rest) if rest.is_empty() || rest.ends_with('\n') => format!("{rest}{below}"),
            _ => format!("{above}{}", below.strip_prefix('\n').unwrap_or(below)),
        };
        if next.is_none() {
            let trailing = join(text(Some(self.0.trailing())));
            return self.0.set_trailing(trailing);
        }
        self.each_table(|table| {
            if table.position() == next {
                let prefix = join(text(table.decor().prefix()));
                table.decor_mut().set_prefix(prefix);
            }
        });
    }

    fn language(&mut self, name: &str) -> Result<Option<&mut dyn TableLike>> {
        let entries: Vec<&mut dyn TableLike> = match self.0.as_table_mut().get_mut("language") {
            None => Vec::new(),
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(items))) => {
                items.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
            }
            Some(_) => bail!("`language` is not a list of tables"),
        };
        Ok(entries.into_iter().find(|entry| is_named(*entry, name)))
    }

    fn add_language(&mut self, name: &str, ours: &Table) -> Result<()> {
        if let Some(entry) = self.language(name)? {
            let grammar = entry.get("grammar").and_then(Item::as_str).unwrap_or(name);
            ensure!(grammar == name, "its `{name}` entry uses the grammar `{grammar}`; remove that key");
            for (key, value) in ours {
                // `comment-tokens` stands for `comment-token`.
                if !entry.contains_key(key) && !entry.contains_key(&format!("{key}s")) {
                    entry.insert(key, value.clone());
                }
            }
        } else if let Some(items) = self.0.as_table_mut().get_mut("language").and_then(Item::as_array_mut) {
            items.push(ours.clone().into_inline_table());
        } else {
            let table = self.append(ours.clone());
            let tables = self.0.entry("language").or_insert(ArrayOfTables::new().into());
            tables.as_array_of_tables_mut().context("`language` is not a list of tables")?.push(table);
        }
        Ok(())
    }

    /// Our list of file types only grows at its end, so an entry of ours with the start of it is out of date.
    fn add_new_file_types(&mut self, name: &str, ours: &Table) {
        let tables = self.0.as_table_mut().get_mut("language").and_then(Item::as_array_of_tables_mut);
        let entry = tables.and_then(|tables| tables.iter_mut().find(|it| is_named(*it, name) && has_heading(it)));
        let Some(listed) = entry.and_then(|entry| entry.get_mut("file-types")?.as_array_mut()) else { return };
        let all: Vec<_> = ours["file-types"].as_array().into_iter().flatten().map(Value::as_str).collect();
        if all.starts_with(&listed.iter().map(Value::as_str).collect::<Vec<_>>()) {
            all[listed.len()..].iter().flatten().for_each(|&extension| listed.push(extension));
        }
    }

    fn remove_language(&mut self, ours: &Table) {
        match self.0.as_table_mut().get_mut("language") {
            Some(Item::Value(Value::Array(items))) => items.retain(|item| !is_same_inline(item, ours)),
            Some(Item::ArrayOfTables(tables)) => {
                let place = tables.iter().position(|table| is_untouched(table, ours));
                if let Some(removed) = place.map(|place| tables.remove(place)) {
                    self.keep_comments(&removed);
                }
            }
            _ => {}
        }
    }

    /// Ours goes last: Helix asks the first server that can answer, and the user chose theirs.
    fn list_server(&mut self, listed: bool) -> Result<()> {
        let Some(entry) = self.language(MLIR.name)? else { return Ok(()) };
        if !listed && !entry.contains_key("language-servers") {
            return Ok(());
        }
        let servers = entry.entry("language-servers").or_insert(toml_edit::value(Array::new()));
        let servers = servers.as_array_mut().context("`language-servers` is not a list")?;
        let is_ours = |server: &Value| {
            server.as_str() == Some(SERVER) || server.as_inline_table().is_some_and(|table| is_named(table, SERVER))
        };
        let place = servers.iter().position(is_ours);
        match place {
            None if listed => servers.push(SERVER),
            Some(place) if !listed => _ = servers.remove(place),
            _ => return Ok(()),
        }
        if servers.is_empty() && !servers.to_string().contains('#') {
            entry.remove("language-servers");
        }
        Ok(())
    }

    /// `None` if there is no definition. Ours may have any command.
    fn author_of_server(&self) -> Option<Author> {
        let definition = self.0.get("language-server")?.get(SERVER)?;
        let ours = server(definition.get("command").and_then(Item::as_str).unwrap_or_default());
        Some(match definition {
            Item::Table(table) if is_untouched(table, &ours) => Author::Setup,
            Item::Table(table) if has_heading(table) => Author::SetupAndUser,
            Item::Value(value) if is_same_inline(value, &ours) => Author::Setup,
            _ => Author::User,
        })
    }

    fn remove_server(&mut self) {
        let servers = self.0["language-server"].as_table_like_mut();
        if let Some(Item::Table(removed)) = servers.and_then(|servers| servers.remove(SERVER)) {
            self.keep_comments(&removed);
        }
    }

    fn define_server(&mut self, command: &str) -> Result<()> {
        let Some(author) = self.author_of_server() else {
            let definition = match self.0.get("language-server") {
                Some(Item::Value(_)) => toml_edit::value(server(command).into_inline_table()),
                _ => self.append(server(command)).into(),
            };
            let mut parent = Table::new();
            parent.set_implicit(true);
            let servers = self.0.entry("language-server").or_insert(parent.into());
            servers.as_table_like_mut().context("`language-server` is not a table")?.insert(SERVER, definition);
            return Ok(());
        };
        let definition = self.0["language-server"][SERVER].as_table_like_mut();
        let definition = definition.with_context(|| format!("`language-server.{SERVER}` is not a table"))?;
        let item = definition.entry("command").or_insert(command.into());
        // The user's own definition is mended only if its program is gone.
        let is_gone = |old: &str| Path::new(old).is_absolute() && !Path::new(old).exists();
        if item.as_str().is_none_or(|old| old != command && (author == Author::Setup || is_gone(old))) {
            let mut value = Value::from(command);
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = value.into();
        }
        Ok(())
    }
}
