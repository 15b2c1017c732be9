//! The operands, results, attributes and parameters of a definition, and their constraints.

use super::{identify, line, on_one_line};
use crate::Member;
use crate::eval::{Evaluated, Evaluator, Value};

/// How deep the arguments of a constraint or a trait are spelled out. Deeper ones are mostly C++ predicates.
const SPELLED_DEPTH: usize = 4;

/// The arguments of a dag such as `(ins I32:$a)`, each with its constraint. Where a part of the dag is unknown, one
/// member with neither name nor constraint stands for it.
pub fn parts<'a>(evaluator: &mut Evaluator<'a>, of: Value<'a>, field: &'a str) -> Evaluated<Vec<(Member, Value<'a>)>> {
    let arguments = match evaluator.field(of, field)? {
        Value::Dag(_, arguments) => arguments,
        // A name that no file defines.
        Value::Record(_) => &[("", Value::Unknown)],
        _ => &[],
    };
    let mut parts = Vec::new();
    for &(name, mut constraint) in arguments {
        evaluator.spend_bytes(name.len() + size_of::<Member>())?;
        let mut summary = None;
        // `Arg<I32, "the index">` says what this operand is for, which is worth more than what `I32` is.
        while is_a(evaluator, constraint, "OpVariable")? {
            summary = summary.or(line(evaluator, constraint, "summary")?);
            constraint = evaluator.field(constraint, "constraint")?;
        }
        let spelling = match (constraint, evaluator.field(constraint, "cppType")?) {
            (Value::Unknown | Value::Unset, _) => None,
            (Value::Text(cpp), _) => Some(cpp.into()),
            (_, Value::Text(cpp)) if field == "parameters" => Some(cpp.into()),
            _ => Some(spelling(evaluator, constraint)?),
        };
        evaluator.spend_bytes(spelling.as_ref().map_or(0, String::len))?;
        let enumeration = if is_a(evaluator, constraint, "EnumParameter")? { of } else { constraint };
        let member = Member {
            name: Some(name.to_owned()).filter(|name| !name.is_empty()),
            summary: summary.or(line(evaluator, constraint, "summary")?),
            cases: cases(evaluator, enumeration)?,
            is_variadic: spelling.is_none()
                || is_a(evaluator, constraint, "Variadic")?
                || is_a(evaluator, constraint, "Optional")?,
            constraint: spelling,
            fixed_type: None,
        };
        parts.push((member, constraint));
    }
    Ok(parts)
}

fn is_a<'a>(evaluator: &mut Evaluator<'a>, value: Value<'a>, class: &str) -> Evaluated<bool> {
    value.record().map_or(Ok(false), |record| evaluator.is_a(record, class))
}

/// Whether an operation's argument is an attribute or a property, and so no operand.
pub fn is_attribute<'a>(evaluator: &mut Evaluator<'a>, constraint: Value<'a>) -> Evaluated<bool> {
    let Some(record) = constraint.record() else { return Ok(false) };
    if evaluator.is_a(record, "TypeConstraint")? {
        return Ok(false);
    }
    // Without the files that define it, only its name can tell: `I64Attr`, `TypeAttrOf<…>`, `UnitProp`.
    // `PDL_Attribute` is the type of a value that stands for an attribute.
    let mut names = Vec::from_iter(evaluator.missing_classes(record)?.iter().map(|base| base.class.name));
    names.extend(record.is_undefined().then_some(record.name));
    let is_telling =
        |name: &&str| ["Attr", "Prop", "Enum"].iter().any(|word| name.replace("Attribute", "").contains(word));
    Ok(names.is_empty() || names.iter().any(is_telling) || evaluator.is_a(record, "AttrConstraint")?)
}

/// The keywords of an enumeration, also through `OptionalAttr<…>` and the like.
fn cases<'a>(evaluator: &mut Evaluator<'a>, constraint: Value<'a>) -> Evaluated<Vec<String>> {
    let mut cases = Vec::new();
    for &case in evaluator.field(constraint, "enumerants")?.items() {
        let mut keyword = evaluator.field(case, "str")?.text();
        // Each of MLIR's many classes of cases takes the keyword as its last string.
        if let (None, Some(record)) = (keyword, case.record())
            && let Some(&base) = evaluator.missing_classes(record)?.first()
        {
            keyword = evaluator.arguments(base)?.into_iter().rev().find_map(Value::text);
        }
        evaluator.spend_bytes(keyword.map_or(0, str::len))?;
        cases.extend(keyword.map(String::from));
    }
    for wrapped in ["enum", "baseAttr"] {
        if let (true, inner @ Value::Record(_)) = (cases.is_empty(), evaluator.field(constraint, wrapped)?) {
            cases = evaluator.deeper(|evaluator| self::cases(evaluator, inner))?;
        }
    }
    Ok(cases)
}

/// The one type that meets a constraint, as IR spells it.
pub fn fixed_type<'a>(evaluator: &mut Evaluator<'a>, constraint: Value<'a>) -> Evaluated<Option<String>> {
    let Some(record) = constraint.record() else { return Ok(None) };
    if evaluator.is_a(record, "TypeDef")? {
        let is_plain = matches!(evaluator.field(constraint, "parameters")?, Value::Dag(_, []))
            && evaluator.field(constraint, "hasCustomAssemblyFormat")?.int() == Some(0)
            && super::text(evaluator, constraint, "assemblyFormat")?.is_none();
        return Ok(identify(evaluator, constraint)?.filter(|_| is_plain).map(|(_, name)| name));
    }
    if let Some(builtin) = builtin_type(record.name) {
        return Ok(Some(builtin));
    }
    let Some(base) = record.written_class() else { return Ok(None) };
    match (base.class.name, &evaluator.arguments(base)?[..]) {
        (class @ ("I" | "SI" | "UI" | "F"), [Value::Int(width)]) => Ok(builtin_type(&format!("{class}{width}"))),
        ("TypeAlias", &[aliased, ..]) => evaluator.deeper(|evaluator| fixed_type(evaluator, aliased)),
        _ => Ok(None),
    }
}

/// `i32` for `I32`. These are known by name, so that they need none of MLIR's files.
fn builtin_type(name: &str) -> Option<String> {
    let family = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_sized = family != name && matches!(family, "I" | "SI" | "UI" | "F" | "BF" | "TF");
    (is_sized || name == "Index").then(|| name.to_ascii_lowercase())
}

/// A value as TableGen spells it: `Variadic<I32>`.
pub fn spelling<'a>(evaluator: &mut Evaluator<'a>, value: Value<'a>) -> Evaluated<String> {
    spell(evaluator, value, SPELLED_DEPTH)
}

fn spell<'a>(evaluator: &mut Evaluator<'a>, value: Value<'a>, depth: usize) -> Evaluated<String> {
    let spell_all = |evaluator: &mut Evaluator<'a>, items: &[Value<'a>]| -> Evaluated<String> {
        let Some(depth) = depth.checked_sub(1) else { return Ok("...".into()) };
        Ok(items.iter().map(|&item| spell(evaluator, item, depth)).collect::<Evaluated<Vec<_>>>()?.join(", "))
    };
    let spelling = match value {
        Value::Int(number) => number.to_string(),
        Value::Text(text) => format!("\"{}\"", on_one_line(text)),
        Value::List(items) => format!("[{}]", spell_all(evaluator, items)?),
        Value::Record(record) => match record.written_class().filter(|_| record.name.is_empty()) {
            None => record.name.into(),
            Some(_) if depth < SPELLED_DEPTH && evaluator.is_a(record, "Pred")? => "...".into(),
            Some(base) => {
                let arguments = evaluator.arguments(base)?;
                format!("{}<{}>", base.class.name, spell_all(evaluator, &arguments)?)
            }
        },
        Value::Unset => "?".into(),
        Value::Unknown | Value::Dag(..) => "...".into(),
    };
    evaluator.spend_bytes(spelling.len().max(value.text().map_or(0, str::len)))?;
    Ok(spelling)
}
