//! The bang operators. Each gives `None` for operands that are unknown or of the wrong kind.

use super::value::{Content, Scope};
use super::{Evaluated, Evaluator, Value};
use crate::syntax::{Expr, Operator};
use Value::{Dag, Int, List, Record, Text, Unknown, Unset};

type Outcome<'a> = Evaluated<Option<Value<'a>>>;

impl<'a> Evaluator<'a> {
    pub(super) fn operate(&mut self, operator: &'a Operator<'a>, scope: Scope<'a>) -> Outcome<'a> {
        match (operator.name, operator.operands) {
            ("if", [condition, then, otherwise]) => match self.evaluate(condition, scope)? {
                Int(holds) => self.evaluate(if holds != 0 { then } else { otherwise }, scope).map(Some),
                _ => Ok(None),
            },
            ("cond", pairs) => {
                for pair in pairs.chunks_exact(2) {
                    match self.evaluate(&pair[0], scope)? {
                        Int(0) => {}
                        Int(_) => return self.evaluate(&pair[1], scope).map(Some),
                        _ => break,
                    }
                }
                Ok(None)
            }
            ("foreach" | "filter", [Expr::Name(name), sequence, body]) => {
                let sequence = self.evaluate(sequence, scope)?;
                let apply = |this: &mut Self, item| {
                    let scope = this.bind(scope, name, Content::Evaluated(item));
                    this.evaluate(body, scope)
                };
                if operator.name == "filter" { self.filter(sequence, apply) } else { self.map(sequence, apply) }
            }
            ("foldl", [start, list, Expr::Name(total_name), Expr::Name(item_name), body]) => {
                let (mut total, List(items)) = (self.evaluate(start, scope)?, self.evaluate(list, scope)?) else {
                    return Ok(None);
                };
                for &item in items {
                    let scope = self.bind(scope, total_name, Content::Evaluated(total));
                    total = self.evaluate(body, self.bind(scope, item_name, Content::Evaluated(item)))?;
                }
                Ok(Some(total))
            }
            (name, operands) => {
                let operands = self.evaluate_all(operands, scope)?;
                operands.iter().try_for_each(|it| self.spend_bytes(it.text().map_or(0, str::len)))?;
                match name {
                    "cast" | "isa" | "exists" => self.on_type(operator, &operands, scope),
                    "con" | "listconcat" | "strconcat" => self.concatenate(&operands).map(Some),
                    _ if name.contains("dag") || name.ends_with("etop") => self.on_dag(name, &operands),
                    _ => match on_numbers(name, &operands) {
                        Some(number) => Ok(Some(Int(number))),
                        None => self.on_sequence(name, &operands),
                    },
                }
            }
        }
    }

    fn map(
        &mut self,
        sequence: Value<'a>,
        apply: impl Fn(&mut Self, Value<'a>) -> Evaluated<Value<'a>>,
    ) -> Outcome<'a> {
        match sequence {
            List(items) => {
                let items = items.iter().map(|&item| apply(self, item)).collect::<Evaluated<Vec<_>>>()?;
                self.list(&items).map(Some)
            }
            Dag(operator, arguments) => {
                let arguments = arguments.iter().map(|&(name, item)| Ok((name, apply(self, item)?)));
                let arguments = arguments.collect::<Evaluated<Vec<_>>>()?;
                self.dag(*operator, &arguments).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn filter(&mut self, list: Value<'a>, test: impl Fn(&mut Self, Value<'a>) -> Evaluated<Value<'a>>) -> Outcome<'a> {
        let List(items) = list else { return Ok(None) };
        let mut kept = Vec::new();
        for &item in items {
            match test(self, item)? {
                Int(0) => {}
                Int(_) => kept.push(item),
                _ => kept.push(Unknown),
            }
        }
        self.list(&kept).map(Some)
    }

    fn on_type(&mut self, operator: &Operator<'a>, operands: &[Value<'a>], scope: Scope<'a>) -> Outcome<'a> {
        let truth = |holds: bool| Some(Int(holds.into()));
        Ok(match (operator.name, operator.ty, operands) {
            ("cast", "string" | "code", [_]) => Some(self.join(operands, "")?),
            ("cast", _, &[Text(name)]) => Some(self.global_or_undefined(name, scope)?),
            ("cast", _, &[value]) => Some(value),
            ("exists", class, &[Text(name)]) => match self.global(name, scope)? {
                Some(Record(record)) => truth(self.is_a(record, class)?),
                _ => truth(false),
            },
            (_, _, &[value]) if value.is_unknown() => None,
            ("isa", class, &[Record(record)]) => {
                let is_a = self.is_a(record, class)?;
                truth(is_a).filter(|_| is_a || self.missing_classes(record).is_ok_and(|missing| missing.is_empty()))
            }
            ("isa", ty, &[value]) => truth(matches!(
                (ty, value),
                ("string" | "code", Text(_)) | ("int" | "bit", Int(_)) | ("list", List(_)) | ("dag", Dag(..))
            )),
            _ => None,
        })
    }

    fn on_dag(&mut self, name: &str, operands: &[Value<'a>]) -> Outcome<'a> {
        let index_of = |arguments: &[(&str, Value)], key| match key {
            Text(key) => arguments.iter().position(|(name, _)| *name == key),
            _ => usize::try_from(key.int()?).ok().filter(|&index| index < arguments.len()),
        };
        if let [Dag(_, arguments), ..] = operands {
            self.spend(arguments.len() / 16)?;
        }
        Ok(match (name, operands) {
            ("dag", &[operator, values @ (List(_) | Unset), names @ (List(_) | Unset)]) => {
                let (values, names) = (values.items(), names.items());
                let name = |index| names.get(index).and_then(|name: &Value<'a>| name.text()).unwrap_or_default();
                let argument = |index| (name(index), values.get(index).copied().unwrap_or(Unset));
                Some(self.dag(operator, &Vec::from_iter((0..values.len().max(names.len())).map(argument)))?)
            }
            ("getdagop" | "getop", &[Dag(operator, _)]) => Some(*operator),
            ("setdagop" | "setop", &[Dag(_, arguments), operator]) => Some(self.dag(operator, arguments)?),
            ("getdagarg", &[Dag(_, arguments), key]) => index_of(arguments, key).map(|index| arguments[index].1),
            ("getdagname", &[Dag(_, arguments), key]) => index_of(arguments, key).map(|index| Text(arguments[index].0)),
            ("setdagarg" | "setdagname", &[Dag(operator, arguments), key, new]) => {
                let (Some(index), mut changed) = (index_of(arguments, key), arguments.to_vec()) else {
                    return Ok(None);
                };
                match name {
                    "setdagarg" => changed[index].1 = new,
                    _ => changed[index].0 = new.text().unwrap_or_default(),
                }
                Some(self.dag(*operator, &changed)?)
            }
            _ => None,
        })
    }

    /// The operators that give a list or a string, or an item of one.
    fn on_sequence(&mut self, name: &str, operands: &[Value<'a>]) -> Outcome<'a> {
        Ok(match (name, operands) {
            ("head", [List(items)]) => items.first().copied(),
            ("tail", [List(items)]) => items.get(1..).map(List),
            ("interleave", &[List(items), Text(separator)]) => Some(self.join(items, separator)?),
            ("listflatten", &[List(lists @ [List(_), ..])]) => Some(self.concatenate(lists)?),
            ("listflatten", &[list @ List(_)]) => Some(list),
            ("listsplat", &[item, Int(count @ 0..)]) => {
                let count = self.range(0, count, 1)?.items().len();
                Some(List(self.arena.alloc_slice_fill_copy(count, item)))
            }
            ("listremove", &[list, List(unwanted)]) => self.filter(list, |this, item| {
                this.spend(unwanted.len())?;
                Ok(Int(unwanted.iter().all(|it| it.equals(item) != Some(true)).into()))
            })?,
            ("range", &[List(items)]) => Some(self.range(0, items.len() as i64, 1)?),
            ("range", &[Int(end)]) => Some(self.range(0, end, 1)?),
            ("range", &[Int(start), Int(end)]) => Some(self.range(start, end, 1)?),
            ("range", &[Int(start), Int(end), Int(step)]) if step != 0 => Some(self.range(start, end, step)?),
            ("tolower", [Text(text)]) => Some(Text(self.arena.alloc_str(&text.to_ascii_lowercase()))),
            ("toupper", [Text(text)]) => Some(Text(self.arena.alloc_str(&text.to_ascii_uppercase()))),
            ("substr", &[Text(text), Int(start)]) => text.get(start as usize..).map(Text),
            ("substr", &[Text(text), Int(start), Int(length)]) => {
                text.get(start as usize..).and_then(|rest| rest.get(..rest.len().min(length as usize))).map(Text)
            }
            ("subst", &[Text(old), Text(new), Text(text)]) if !old.is_empty() => {
                Some(self.join(&Vec::from_iter(text.split(old).map(Text)), new)?)
            }
            ("subst", &[old @ Record(_), new, value]) => {
                old.equals(value).map(|is_old| if is_old { new } else { value })
            }
            _ => None,
        })
    }
}

/// The operators that give a number or a truth value.
fn on_numbers(name: &str, operands: &[Value]) -> Option<i64> {
    let fold = |step: fn(i64, i64) -> i64| {
        let (first, rest) = operands.split_first()?;
        rest.iter().try_fold(first.int()?, |total, operand| Some(step(total, operand.int()?)))
    };
    let size = |value: &Value| match value {
        Text(text) => Some(text.len() as i64),
        List(items) => Some(items.len() as i64),
        Dag(_, arguments) => Some(arguments.len() as i64),
        _ => None,
    };
    match (name, operands) {
        ("add", _) => fold(i64::wrapping_add),
        ("sub", _) => fold(i64::wrapping_sub),
        ("mul", _) => fold(i64::wrapping_mul),
        ("and", _) if operands.iter().any(|operand| operand.int() == Some(0)) => Some(0),
        ("and", _) => fold(|one, other| one & other),
        ("or", _) => fold(|one, other| one | other),
        ("xor", _) => fold(|one, other| one ^ other),
        ("div", &[Int(one), Int(other)]) => one.checked_div(other),
        ("shl", &[Int(number), Int(bits @ 0..64)]) => Some(number << bits),
        ("sra", &[Int(number), Int(bits @ 0..64)]) => Some(number >> bits),
        ("srl", &[Int(number), Int(bits @ 0..64)]) => Some((number.cast_unsigned() >> bits).cast_signed()),
        ("logtwo", &[Int(number)]) => number.checked_ilog2().map(i64::from),
        ("not", &[Int(number)]) => Some((number == 0).into()),
        ("eq" | "ne", &[one, other]) => one.equals(other).map(|is_equal| (is_equal == (name == "eq")).into()),
        ("lt" | "le" | "gt" | "ge", _) => {
            let order = match operands {
                [Int(one), Int(other)] => one.cmp(other),
                [Text(one), Text(other)] => one.cmp(other),
                _ => return None,
            };
            Some(if order.is_eq() { name.ends_with('e') } else { order.is_lt() == name.starts_with('l') }.into())
        }
        ("size", [value]) => size(value),
        ("empty", [value]) => size(value).map(|size| (size == 0).into()),
        ("initialized", [Unknown]) => None,
        ("initialized", [value]) => Some((!matches!(value, Unset)).into()),
        ("find", &[Text(text), Text(wanted), ref start @ ..]) => {
            let start = start.first().map_or(Some(0), |start| start.int())?;
            Some(text.get(start as usize..)?.find(wanted).map_or(-1, |at| start + at as i64))
        }
        _ => None,
    }
}
