//! The types of values.
//!
//! A wrong type is worse than none. So the shape of a custom form is only a guess, which the uses
//! in the piece confirm, overrule or stand in for.

mod conventions;
mod equality;
mod evidence;
mod signature;

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use crate::tree::body;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Document, Name, NameKind, Operation, Type};
use conventions::Guess;
use signature::{Signature, Slot};

impl<'d> Name<'d> {
    /// The type of a value, or `None` where the text leaves it open. `%pair` is `%pair#0`.
    ///
    /// This is nearly always a type that the document spells out. For the others, such as the `i1`
    /// of a comparison, see [`Type::is_written_in`].
    pub fn ty(self) -> Option<Type<'d>> {
        self.declared_type().or_else(|| self.row().document.types().get(self.row().document, value_of(self)?))
    }
}

impl<'d> Operation<'d> {
    /// The type of each result, or `None` where the text leaves it open. See [`Name::ty`].
    pub fn result_types(self) -> impl Iterator<Item = Option<Type<'d>>> {
        let (document, is_generic) = (self.row().document, self.is_generic());
        let values = self.results().flat_map(values_of);
        let spelled = self.types().take(usize::from(is_generic)).flat_map(Type::results).map(Some);
        let inferred = values.take_while(move |_| !is_generic).map(|value| document.types().get(document, value));
        spelled.chain(inferred).chain(std::iter::repeat(None)).take(self.result_count())
    }
}

impl Type<'_> {
    /// Whether its `span` and `node` are of this document. A type that an operation only implies,
    /// such as the `i1` of `arith.cmpi` or the `index` of `tensor.dim`, has a text of its own.
    pub fn is_written_in(self, document: &Document) -> bool {
        std::ptr::eq(self.document, document)
    }
}

/// The row of a value's definition, and its number in the group.
type Value = (u32, u32);

/// Types are compared for each operand, so longer ones count as different unless they are written alike.
const LONGEST_COMPARISON: usize = 2048;

/// The number that stands for all the values of a group.
const ALL: u32 = u32::MAX;

fn value_of(name: Name) -> Option<Value> {
    let definition = name.definition().filter(|name| name.kind() == NameKind::Value)?;
    let number = name.result_number().unwrap_or(0);
    ((number as usize) < definition.result_count()).then(|| (definition.row().at, number))
}

fn values_of(result: Name) -> impl Iterator<Item = Value> {
    (0..result.result_count() as u32).map(move |number| (result.row().at, number))
}

/// A type, by a row of the document or by its place among those that are only implied.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Written(u32),
    ElementOf(u32),
    OfConstant(u32),
    Implied(u32),
}

impl Found {
    fn written(self, document: &Document) -> Option<Type<'_>> {
        match self {
            Self::Written(row) => Type::of_row(document.row(row)),
            Self::ElementOf(row) => Type::of_row(document.row(row))?.element_type(),
            Self::OfConstant(row) => body::literal(document.row(row))?.ty(),
            Self::Implied(_) => None,
        }
    }

    fn element(self) -> Option<Self> {
        if let Self::Written(row) = self { Some(Self::ElementOf(row)) } else { None }
    }
}

/// The types of a document's results, and of the arguments that declare none.
pub(crate) struct Types {
    by_value: HashMap<Value, Found>,
    /// An operation for each implied type, and the rows of those types.
    implied: (Document, Vec<u32>),
}

impl Types {
    pub(crate) fn new(document: &Document) -> Self {
        let (spelled, known, implied, places) = Default::default();
        let mut inference = Inference { document, spelled, known, implied, places };
        let mut operations = document.walk().peekable();
        for (piece, _) in document.piece_spans() {
            let own = std::iter::from_fn(|| operations.next_if(|operation| operation.span().start < piece.end));
            inference.infer(&own.collect::<Vec<_>>());
        }
        let case = |(aliases, ty): &Implied| format!("{aliases}implied.type : {ty}\n// -----\n");
        let implied = Document::parse_whole(inference.implied.iter().map(case).collect::<String>().into());
        let bodies = implied.operations().take(inference.implied.len()).filter_map(Operation::body);
        let rows = bodies.filter_map(|body| Some(body.children().last()?.at)).collect();
        inference.known.extend(inference.spelled);
        Self { by_value: inference.known, implied: (implied, rows) }
    }

    fn get<'d>(&'d self, document: &'d Document, value: Value) -> Option<Type<'d>> {
        match *self.by_value.get(&value).or_else(|| self.by_value.get(&(value.0, ALL)))? {
            Found::Implied(at) => Type::of_row(self.implied.0.row(*self.implied.1.get(at as usize)?)),
            found => found.written(document),
        }
    }
}

/// The definitions of the aliases that a type needs, and the type.
type Implied = (String, String);

struct Inference<'d> {
    document: &'d Document,
    /// What uses say, which outranks what is `known` from definitions.
    spelled: HashMap<Value, Found>,
    known: HashMap<Value, Found>,
    implied: Vec<Implied>,
    places: HashMap<Implied, u32>,
}

impl<'d> Inference<'d> {
    fn infer(&mut self, piece: &[Operation<'d>]) {
        piece.iter().for_each(|&operation| self.read_uses(operation));
        // The names of the operations whose guess a use has borne out, or has shown to be wrong.
        let (mut confirmed, mut refuted) = <(HashSet<Cow<str>>, HashSet<Cow<str>>)>::default();
        let mut guesses = Vec::new();
        for &operation in piece {
            self.infer_arguments(operation);
            let Some(first) = operation.results().next() else { continue };
            let values = operation.results().flat_map(values_of);
            let guess = self.guess(operation, &Signature::of(operation));
            let is_proven = !matches!(guess, Some(Guess::Unproven(_)));
            let own: Vec<_> = match guess {
                None => continue,
                Some(Guess::Each(types)) => values.zip(types).filter_map(|(value, ty)| Some((value, ty?))).collect(),
                Some(Guess::Unproven(ty)) => vec![((first.row().at, 0), ty)],
                Some(Guess::Alike(ty)) => {
                    let number = |group: Name| if group.result_count() == 1 { 0 } else { ALL };
                    operation.results().map(|group| ((group.row().at, number(group)), ty)).collect()
                }
            };
            let (name, is_generic) = (operation.name(), operation.is_generic());
            for (value, ty) in own {
                let spelled = self.spelled.get(&value).copied();
                if spelled.is_none() {
                    guesses.push((name.clone(), value, ty, is_proven));
                } else if is_generic || spelled.is_some_and(|spelled| self.are_same(spelled, ty)) {
                    // The definition's own spelling is the one to show.
                    if !matches!(ty, Found::Implied(_)) {
                        self.spelled.insert(value, ty);
                    }
                    // A comparison of `i1`s, or the size of a list of indices, returns its type by chance.
                    if !matches!(self.text(ty), Some(b"i1" | b"index")) {
                        confirmed.insert(name.clone());
                    }
                } else {
                    refuted.insert(name.clone());
                }
                if is_proven || (confirmed.contains(&name) && !refuted.contains(&name)) {
                    self.known.insert(value, ty);
                }
            }
        }
        for (name, value, ty, is_proven) in guesses {
            if refuted.contains(&name) {
                self.known.remove(&value);
            } else if !is_proven && confirmed.contains(&name) {
                self.known.insert(value, ty);
            }
        }
    }

    /// The arguments of a header that declares no type for them: `%i = %start`, `iter_args(%a = %init)`.
    fn infer_arguments(&mut self, operation: Operation<'d>) {
        let counts_indices = is_among(operation.name().as_bytes(), words::INDEX_LOOPS);
        for argument in operation.arguments().filter(|argument| argument.declared_type().is_none()) {
            let row = argument.argument().unwrap_or(argument.row());
            let clause = row.parent().filter(|list| list.kind().is_group()).and_then(Row::previous_token);
            let word = clause.filter(|word| word.kind() == Kind::Identifier);
            let start = row.next().filter(|sign| sign.kind() == Kind::Equals).and_then(Row::next);
            let ty = match (start.filter(|start| start.kind() == Kind::ValueUse), word) {
                (Some(start), _) if word.is_none_or(|word| is_among(word.text(), words::CARRIERS)) => {
                    self.of_slot(Slot::Like(start))
                }
                (None, None) if counts_indices => Some(self.imply("index")),
                _ => None,
            };
            self.known.extend(value_of(argument).zip(ty));
        }
    }

    fn type_of(&self, name: Name<'d>) -> Option<Found> {
        let declared = name.argument().and_then(|argument| argument.children().find(|row| row.kind().is_type()));
        if let Some(declared) = declared {
            return Some(Found::Written(declared.at));
        }
        let value = value_of(name)?;
        self.spelled.get(&value).or_else(|| self.known.get(&value)).or_else(|| self.known.get(&(value.0, ALL))).copied()
    }

    fn of_slot(&self, slot: Slot<'d>) -> Option<Found> {
        match slot {
            Slot::Type(row) => Some(Found::Written(row.at)),
            Slot::Like(operand) => self.type_of(Name::of_row(operand)?),
            Slot::Unknown => None,
        }
    }

    fn imply(&mut self, ty: &str) -> Found {
        self.imply_with_aliases((String::new(), ty.into()))
    }

    fn imply_with_aliases(&mut self, ty: Implied) -> Found {
        Found::Implied(*self.places.entry(ty).or_insert_with_key(|ty| {
            self.implied.push(ty.clone());
            self.implied.len() as u32 - 1
        }))
    }

    fn text(&self, ty: Found) -> Option<&[u8]> {
        match ty {
            Found::Implied(at) => Some(self.implied[at as usize].1.as_bytes()),
            _ => Some(&self.document.text()[ty.written(self.document)?.resolve().span()]),
        }
    }

    fn are_same(&self, left: Found, right: Found) -> bool {
        let both = || left.written(self.document).zip(right.written(self.document));
        self.text(left) == self.text(right)
            || both().is_some_and(|(left, right)| left.is_same_within(right, LONGEST_COMPARISON))
    }
}
