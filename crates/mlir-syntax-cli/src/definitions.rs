//! `mlir-syntax definitions`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anstyle::Style;
use anyhow::{Context, Result, ensure};
use clap::Args;
use globset::Glob;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::lit::RULES;
use mlir_syntax_host::settings::SettingsFinder;
use mlir_tablegen::{Definition, Definitions, Kind, Member, PassOption};
use serde_json::{Value, json};

use crate::report::{self, Color, Format, Report};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax definitions arith.addi
  mlir-syntax definitions 'arith.*'
  mlir-syntax definitions --canonicalize
  mlir-syntax definitions --from include/ --format json

Exit status: 1 if nothing has the name, or if a .td file is broken.";

/// Names longer than this push their summary out of line, so that the others stay near theirs.
const NAME_COLUMN: usize = 40;

/// Look up operations, types, attributes and passes in a project's .td files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// As in IR or on a command line: arith.addi, '!llvm.ptr', --cse. Also a bare name, a dialect, or a glob
    #[arg(allow_hyphen_values = true)]
    name: Option<String>,
    /// Read only the .td files in this folder; may be repeated [default: this project's, and its LLVM's]
    #[arg(long, value_name = "DIR")]
    from: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let here = env::current_dir().and_then(fs::canonicalize).context("cannot find the current folder")?;
        let definitions = self.read(&here)?;
        let shown = |path: &Path| path.strip_prefix(&here).unwrap_or(path).to_string_lossy().into_owned();
        for problem in definitions.problems() {
            report::note(format_args!(
                "{}:{}:{}: {}",
                shown(&problem.file),
                problem.line,
                problem.column,
                problem.message
            ));
            report.finding();
        }
        let entries = match &self.name {
            Some(name) => select(&definitions, name)?,
            None => definitions.iter().collect(),
        };
        if let (Some(name), []) = (&self.name, &entries[..]) {
            report::note(format_args!("no definition is named {name}; {}", advice(&definitions, name)));
            report.finding();
        } else if entries.is_empty() {
            report::note("the .td files define no operation, type, attribute or pass");
        }
        let is_page = self.name.is_some() && entries.iter().all(|entry| entry.name == entries[0].name);
        let width = entries.iter().map(|entry| entry.name.len()).filter(|&it| it <= NAME_COLUMN).max().unwrap_or(0);
        for (index, entry) in entries.iter().enumerate() {
            if self.format == Format::Json {
                writeln!(out, "{}", report::json(&object(entry, &shown(&entry.file))))?;
            } else if is_page {
                write!(out, "{}", if index > 0 { "\n" } else { "" })?;
                page(entry, &shown(&entry.file), out)?;
            } else {
                let row = format!("{:width$}  {}", entry.name, entry.summary.as_deref().unwrap_or_default());
                writeln!(out, "{}", escape_controls(row.trim_end()))?;
            }
        }
        Ok(())
    }

    fn read(&self, here: &Path) -> Result<Definitions> {
        let mut folders = self.from.clone();
        if self.from.is_empty() {
            let settings = SettingsFinder::new(RULES).of(here)?;
            let repository = here.ancestors().find(|folder| folder.join(".git").exists());
            folders.push(settings.file.as_deref().and_then(Path::parent).or(repository).unwrap_or(here).into());
            folders.extend_from_slice(&settings.definitions);
        }
        for folder in &folders {
            fs::metadata(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        }
        let definitions =
            if self.from.is_empty() { Definitions::of_project(&folders) } else { Definitions::read(&folders) };
        let folders = Vec::from_iter(folders.iter().map(|folder| folder.to_string_lossy())).join(", ");
        ensure!(!definitions.files().is_empty(), "found no .td file in {folders}; name their folder with --from");
        Ok(definitions)
    }
}

/// The entries that fit the first of these readings that any fits: the exact name, the name without its sigil, a
/// dialect, a bare name or a `def`'s, a pass as a dump's header names it, a glob.
fn select<'a>(definitions: &'a Definitions, name: &str) -> Result<Vec<&'a Definition>> {
    let (plain, pass) = (without_sigil(name), definitions.pass(name));
    let halves = |entry: &'a Definition| without_sigil(&entry.name).split_once('.').unwrap_or_default();
    let glob = name.contains(['*', '?', '[']).then(|| Glob::new(name)).transpose()?.map(|it| it.compile_matcher());
    let readings: [&dyn Fn(&'a Definition) -> bool; 6] = [
        &|entry| entry.name == name,
        &|entry| without_sigil(&entry.name) == plain,
        &|entry| halves(entry).0 == name,
        &|entry| halves(entry).1 == name || entry.record == name,
        &|entry| pass.is_some_and(|pass| pass.name == entry.name),
        &|entry| glob.as_ref().is_some_and(|it| it.is_match(&entry.name) || it.is_match(without_sigil(&entry.name))),
    ];
    let mut choices = readings.iter().map(|fits| Vec::from_iter(definitions.iter().filter(|entry| fits(entry))));
    Ok(choices.find(|entries| !entries.is_empty()).unwrap_or_default())
}

fn without_sigil(name: &str) -> &str {
    name.trim_start_matches(['!', '#', '-'])
}

/// What to try when nothing has this name.
fn advice(definitions: &Definitions, name: &str) -> String {
    let name = without_sigil(name);
    let likeness = |entry: &&Definition| strsim::normalized_damerau_levenshtein(without_sigil(&entry.name), name);
    match definitions.iter().map(|entry| (likeness(&entry), entry)).max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((0.75.., nearest)) => format!("did you mean {}?", nearest.name),
        _ => "it may be defined in C++, or in a folder that --from can name".into(),
    }
}

fn page(entry: &Definition, file: &str, out: &mut impl Write) -> Result<()> {
    let bold = if Color::Auto.is_on() { Style::new().bold() } else { Style::new() };
    let summary = entry.summary.as_ref().map(|summary| format!(": {}", escape_controls(summary))).unwrap_or_default();
    writeln!(out, "{bold}{}{bold:#} ({}){summary}", escape_controls(&entry.name), entry.kind)?;
    writeln!(out, "{}:{}", escape_controls(file), entry.line)?;
    for (title, lines) in entry.sections() {
        writeln!(out, "\n{bold}{title}{bold:#}")?;
        for line in lines {
            writeln!(out, "{}", escape_controls(format!("  {line}").trim_end()))?;
        }
    }
    Ok(())
}

fn object(entry: &Definition, file: &str) -> Value {
    let member =
        |it: &Member| json!({"name": it.name, "constraint": it.constraint, "summary": it.summary, "cases": it.cases});
    let members = |members: &[Member]| Value::from_iter(members.iter().map(member));
    let option =
        |it: &PassOption| json!({"name": it.name, "type": it.ty, "default": it.default, "summary": it.summary});
    let mut object = json!({
        "name": entry.name,
        "kind": entry.kind.to_string(),
        "file": file,
        "line": entry.line,
        "def": entry.record,
        "summary": entry.summary,
        "description": entry.description,
    });
    match entry.kind {
        Kind::Operation => {
            object["operands"] = members(&entry.operands);
            object["results"] = members(&entry.results);
            object["attributes"] = members(&entry.attributes);
            object["regions"] = members(&entry.regions);
            object["successors"] = members(&entry.successors);
        }
        Kind::Type | Kind::Attribute => object["parameters"] = members(&entry.parameters),
        Kind::Pass => object["options"] = entry.options.iter().map(option).collect(),
    }
    if entry.kind != Kind::Pass {
        object["traits"] = json!(entry.traits);
        object["assembly_format"] = json!(entry.assembly_format);
    }
    object
}
