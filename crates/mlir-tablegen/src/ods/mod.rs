//! What a record says about MLIR. ODS is MLIR's name for its TableGen classes: `Op`, `TypeDef`, `Pass` and so on.

mod constraints;

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use foldhash::HashSet;

use crate::eval::{self, Def, Evaluated, Evaluator, Value};
use crate::syntax::{FileId, Source, Sources};
use crate::{Definition, Kind, PassOption, Problem};

/// What [`read`] gives.
#[derive(Default)]
pub struct Contents {
    pub definitions: Vec<Definition>,
    pub files: Vec<PathBuf>,
    pub problems: Vec<Problem>,
}

/// Reads the files that `add` puts into the set. Only their definitions count, not those of other files that they
/// include, and they come in the order of the files.
pub fn read(add: impl FnOnce(&mut Sources) -> Vec<FileId> + Send) -> Contents {
    let run = || {
        let arena = Bump::new();
        let mut sources = Sources::new(&arena);
        let fallback = sources.add_text(Path::new(""), include_str!("fallback.td"));
        let mut wanted = add(&mut sources);
        wanted.retain(|&file| !is_lit_test(&sources.files[file]));
        let order = sources.parse([&[fallback], &wanted[..]].concat());
        let mut evaluator = Evaluator::new(&arena, sources, fallback);
        order.into_iter().for_each(|file| evaluator.run_file(file));

        let (mut defs, wanted) = (std::mem::take(&mut evaluator.defs), HashSet::from_iter(wanted));
        defs.retain(|def| wanted.contains(&def.file));
        defs.sort_by_key(|def| def.file);
        let definitions = defs.into_iter().filter_map(|def| definition(&mut evaluator, def)).collect();
        let (sources, read) = (&evaluator.sources, fallback + 1..evaluator.sources.files.len());
        let files = read.clone().map(|file| sources.files[file].path.clone()).collect();
        Contents { definitions, files, problems: read.flat_map(|file| sources.problems(file)).collect() }
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(eval::STACK_SIZE).spawn_scoped(scope, run);
        thread.expect("a thread can be started").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The tests of `mlir-tblgen` define operations that no compiler has, and many are broken on purpose.
fn is_lit_test(source: &Source) -> bool {
    source.text.lines().take(20).any(|line| line.starts_with("// RUN:") && line.contains("tblgen"))
}

fn definition<'a>(evaluator: &mut Evaluator<'a>, def: Def<'a>) -> Option<Definition> {
    let record = Value::Record(def.record);
    evaluator.task(def.file, def.at, |evaluator| evaluator.follow_recursion(def));
    let (kind, name) = evaluator.task(def.file, def.at, |evaluator| identify(evaluator, record))??;
    let source = &evaluator.sources.files[def.file];
    let mut entry = Definition::new(name, kind, def.record.name, &source.path, source.position(def.at));
    // Each is a task of its own, so that one endless field leaves the others known.
    for fill in [describe, fill_parts, fill_traits] {
        evaluator.task(def.file, def.at, |evaluator| fill(evaluator, record, &mut entry));
    }
    Some(entry)
}

/// The kind of a record, and its name in IR or on a command line. `None` for any other record, and for a type or an
/// attribute that has no mnemonic: the builtin ones have syntax of their own.
fn identify<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>) -> Evaluated<Option<(Kind, String)>> {
    let Some(record) = of.record() else { return Ok(None) };
    let (kind, dialect, name) = if evaluator.is_a(record, "Op")? {
        (Kind::Operation, evaluator.field(of, "opDialect")?, evaluator.field(of, "opName")?)
    } else if evaluator.is_a(record, "AttrOrTypeDef")? {
        let kind = if evaluator.is_a(record, "TypeDef")? { Kind::Type } else { Kind::Attribute };
        (kind, evaluator.field(of, "dialect")?, evaluator.field(of, "mnemonic")?)
    } else if evaluator.is_a(record, "PassBase")? {
        return Ok(text(evaluator, of, "argument")?.map(|flag| (Kind::Pass, format!("--{flag}"))));
    } else {
        // A missing class such as `LLVM_OpBase<My_Dialect, "add">` starts as `Op` does.
        let missing = evaluator.missing_classes(record)?;
        let is_operation = |name: &str| name.ends_with("Op") || name.ends_with("OpBase");
        let Some(&base) = missing.iter().find(|base| is_operation(base.class.name)) else { return Ok(None) };
        match evaluator.arguments(base)?[..] {
            [dialect @ Value::Record(it), name, ..] if evaluator.is_a(it, "Dialect")? => {
                (Kind::Operation, dialect, name)
            }
            _ => return Ok(None),
        }
    };
    let (Value::Text(dialect), Value::Text(name)) = (evaluator.field(dialect, "name")?, name) else { return Ok(None) };
    evaluator.spend_bytes(dialect.len() + name.len())?;
    Ok(match kind {
        _ if name.is_empty() => None,
        Kind::Type => Some((kind, format!("!{dialect}.{name}"))),
        Kind::Attribute => Some((kind, format!("#{dialect}.{name}"))),
        _ if dialect.is_empty() => Some((kind, name.into())),
        _ => Some((kind, format!("{dialect}.{name}"))),
    })
}

fn describe<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, entry: &mut Definition) -> Evaluated<()> {
    entry.summary = line(evaluator, of, "summary")?;
    entry.description = text(evaluator, of, "description")?.map(dedent);
    entry.assembly_format = text(evaluator, of, "assemblyFormat")?.map(dedent);
    if entry.kind == Kind::Operation {
        entry.default_dialect = text(evaluator, of, "extraClassDeclaration")?.and_then(default_dialect).map(Into::into);
    }
    Ok(())
}

fn fill_parts<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, entry: &mut Definition) -> Evaluated<()> {
    match entry.kind {
        Kind::Operation => {
            for (part, constraint) in constraints::parts(evaluator, of, "arguments")? {
                let is_attribute = constraints::is_attribute(evaluator, constraint)?;
                if is_attribute { &mut entry.attributes } else { &mut entry.operands }.push(part);
            }
            for (mut part, constraint) in constraints::parts(evaluator, of, "results")? {
                part.fixed_type = constraints::fixed_type(evaluator, constraint)?;
                entry.results.push(part);
            }
            entry.regions.extend(constraints::parts(evaluator, of, "regions")?.into_iter().map(|it| it.0));
            entry.successors.extend(constraints::parts(evaluator, of, "successors")?.into_iter().map(|it| it.0));
        }
        Kind::Type | Kind::Attribute => {
            entry.parameters.extend(constraints::parts(evaluator, of, "parameters")?.into_iter().map(|it| it.0));
        }
        Kind::Pass => {
            for &option in evaluator.field(of, "options")?.items() {
                let Some(name) = line(evaluator, option, "argument")? else { continue };
                let is_list = option.record().map_or(Ok(false), |record| evaluator.is_a(record, "ListOption"))?;
                entry.options.push(PassOption {
                    name,
                    ty: line(evaluator, option, "type")?.map(|ty| if is_list { format!("list of {ty}") } else { ty }),
                    default: line(evaluator, option, "defaultValue")?,
                    summary: line(evaluator, option, "description")?,
                });
            }
        }
    }
    Ok(())
}

fn fill_traits<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, entry: &mut Definition) -> Evaluated<()> {
    let mut seen = HashSet::default();
    for &item in evaluator.field(of, "traits")?.items().iter().filter(|item| item.record().is_some()) {
        let name = constraints::spelling(evaluator, item)?;
        if seen.insert(name.clone()) {
            entry.traits.push(name);
        }
    }
    Ok(())
}

/// A field that holds more than blanks.
fn text<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, field: &'a str) -> Evaluated<Option<&'a str>> {
    let text = evaluator.field(of, field)?.text();
    evaluator.spend_bytes(text.map_or(0, str::len))?;
    Ok(text.filter(|text| !text.trim_start().is_empty()))
}

/// As [`text`], on one line.
fn line<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, field: &'a str) -> Evaluated<Option<String>> {
    Ok(text(evaluator, of, field)?.map(on_one_line))
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Takes off the indentation that a `[{ block }]` has from its place in the file.
fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    // Blocks that are pasted together may be indented differently. The first decides, unless it starts deeper.
    let margins = || rest.lines().filter(|line| !line.trim().is_empty()).map(indentation);
    let margin = margins().filter(|&margin| margin > 0).min().filter(|_| margins().next() != Some(0)).unwrap_or(0);
    let rest = rest.lines().map(|line| line[indentation(line).min(margin)..].trim_end());
    Vec::from_iter([first.trim()].into_iter().chain(rest)).join("\n").trim().into()
}

/// The string that `getDefaultDialect() { return "func"; }` returns.
fn default_dialect(cpp: &str) -> Option<&str> {
    let (_, after) = cpp.split_once("getDefaultDialect")?;
    after.split([';', '}']).next()?.split('"').nth(1)
}
