//! The types of values.
//!
//! A wrong type is worse than none. So the shape of a custom form is only a guess, which the uses
//! in the piece confirm, overrule or stand in for.

mod conventions;
mod equality;
mod evidence;
mod form;
mod habits;
mod signature;
mod values;

use foldhash::HashMap;

use crate::tree::body;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Document, Name, Operation, Type};
use conventions::Guess;
use form::Form;
use habits::Habits;
use signature::{Signature, Slot};
use values::{ALL, TypeMap, Value, value_of, values_of};

impl<'d> Name<'d> {
    /// The type of a value, or `None` where the text leaves it open. `%pair` is `%pair#0`.
    ///
    /// An argument without a written type has that of its initial value, as in `iter_args(%a = %init)`, or else
    /// the one that a use spells out. A type without its prefix, as in `-> <4xf32>`, counts as not written.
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

/// Types are compared for each operand, so longer ones count as different unless they are written alike.
const LONGEST_COMPARISON: usize = 2048;

/// A type, by a row of the document or by its place among those that are only implied.
#[derive(Clone, Copy, PartialEq)]
enum TypeRef {
    Written(u32),
    ElementOf(u32),
    OfConstant(u32),
    Implied(u32),
}

impl TypeRef {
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
    spelled: TypeMap,
    known: TypeMap,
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
            inference.infer(own);
        }
        let case = |(aliases, ty): &Implied| format!("{aliases}implied.type : {ty}\n// -----\n");
        let implied = Document::parse_whole(inference.implied.iter().map(case).collect::<String>().into());
        let bodies = implied.operations().take(inference.implied.len()).filter_map(Operation::body);
        let rows = bodies.filter_map(|body| Some(body.children().last()?.at)).collect();
        Self { spelled: inference.spelled, known: inference.known, implied: (implied, rows) }
    }

    fn get<'d>(&'d self, document: &'d Document, value: Value) -> Option<Type<'d>> {
        match self.spelled.get(value).or_else(|| self.known.get_or_all(value))? {
            TypeRef::Implied(at) => Type::of_row(self.implied.0.row(*self.implied.1.get(at as usize)?)),
            found => found.written(document),
        }
    }
}

/// The definitions of the aliases that a type needs, and the type.
type Implied = (String, String);

struct Inference<'d> {
    document: &'d Document,
    /// What uses say, which outranks what is `known` from definitions.
    spelled: TypeMap,
    known: TypeMap,
    implied: Vec<Implied>,
    places: HashMap<Implied, u32>,
}

impl<'d> Inference<'d> {
    fn infer(&mut self, piece: impl Iterator<Item = Operation<'d>>) {
        let mut read = |operation: Operation<'d>| {
            let (signature, has_results) = (Signature::of(operation), operation.results().next().is_some());
            self.read_uses(&signature, has_results);
            (operation, has_results.then(|| Form::of(operation, signature)).flatten())
        };
        let forms: Vec<_> = piece.map(&mut read).collect();
        let (mut habits, mut guesses, mut own) = (Habits::default(), Vec::new(), Vec::new());
        for (operation, form) in forms {
            let at = habits.of(operation);
            let habit = &mut habits.all[at];
            self.infer_arguments(operation, habit.counts_indices);
            let Some(guess) = form.and_then(|form| self.guess(operation, &form, habit)) else { continue };
            let is_proven = !matches!(guess, Guess::Unproven(_));
            match guess {
                Guess::Each(types) => {
                    let values = operation.results().flat_map(values_of);
                    own.extend(values.zip(types).filter_map(|(value, ty)| Some((value, ty?))));
                }
                Guess::Alike(ty) | Guess::Unproven(ty) => {
                    let number = |group: Name| if group.result_count() == 1 { 0 } else { ALL };
                    own.extend(operation.results().map(|group| ((group.id(), number(group)), ty)));
                }
            }
            for (value, ty) in own.drain(..) {
                match self.spelled.get(value) {
                    None => guesses.push((at, value, ty, is_proven)),
                    Some(spelled) if operation.is_generic() || self.are_same(spelled, ty) => {
                        // The definition's own spelling is the one to show.
                        if !matches!(ty, TypeRef::Implied(_)) {
                            self.spelled.set(value, Some(ty));
                        }
                        // A comparison of `i1`s, or the size of a list of indices, returns its type by chance.
                        habit.is_confirmed = habit.is_confirmed || !matches!(self.text(ty), Some(b"i1" | b"index"));
                    }
                    Some(_) => habit.is_refuted = true,
                }
                if is_proven || (habit.is_confirmed && !habit.is_refuted) {
                    self.known.set(value, Some(ty));
                }
            }
        }
        for (at, value, ty, is_proven) in guesses {
            let habit = &habits.all[at];
            self.known.set(value, (!habit.is_refuted && (is_proven || habit.is_confirmed)).then_some(ty));
        }
    }

    /// The arguments of a header that declares no type for them: `%i = %start`, `iter_args(%a = %init)`.
    fn infer_arguments(&mut self, operation: Operation<'d>, counts_indices: bool) {
        for argument in operation.arguments().filter(|argument| argument.declared_type().is_none()) {
            let row = argument.argument().unwrap_or(argument.row());
            let clause = row.parent().filter(|list| list.kind().is_group()).and_then(Row::previous_token);
            let word = clause.filter(|word| word.kind() == Kind::Identifier);
            let start = row.next().filter(|sign| sign.kind() == Kind::Equals).and_then(Row::next);
            let ty = match (start.filter(|start| start.kind() == Kind::ValueUse), word) {
                (Some(start), _) if word.is_none_or(|word| is_among(word.text(), words::CARRIERS)) => {
                    self.of_slot(Slot::Like(start.at))
                }
                (None, None) if counts_indices => Some(self.imply("index")),
                _ => None,
            };
            if let Some(value) = value_of(argument) {
                self.known.set(value, ty);
            }
        }
    }

    fn type_of(&self, name: Name<'d>) -> Option<TypeRef> {
        let declared = name.argument().and_then(|argument| argument.children().find(|row| row.kind().is_type()));
        if let Some(declared) = declared {
            return Some(TypeRef::Written(declared.at));
        }
        let value = value_of(name)?;
        self.spelled.get(value).or_else(|| self.known.get_or_all(value))
    }

    fn of_slot(&self, slot: Slot) -> Option<TypeRef> {
        match slot {
            Slot::Type(row) => Some(TypeRef::Written(row)),
            Slot::Like(operand) => self.type_of(Name::of_row(self.document.row(operand))?),
            Slot::Unknown => None,
        }
    }

    fn imply(&mut self, ty: &str) -> TypeRef {
        self.imply_with_aliases((String::new(), ty.into()))
    }

    fn imply_with_aliases(&mut self, ty: Implied) -> TypeRef {
        TypeRef::Implied(*self.places.entry(ty).or_insert_with_key(|ty| {
            self.implied.push(ty.clone());
            self.implied.len() as u32 - 1
        }))
    }

    fn text(&self, ty: TypeRef) -> Option<&[u8]> {
        match ty {
            TypeRef::Implied(at) => Some(self.implied[at as usize].1.as_bytes()),
            _ => Some(&self.document.text()[ty.written(self.document)?.resolve().span()]),
        }
    }

    fn are_same(&self, left: TypeRef, right: TypeRef) -> bool {
        let both = || left.written(self.document).zip(right.written(self.document));
        self.text(left) == self.text(right)
            || both().is_some_and(|(left, right)| left.is_same_within(right, LONGEST_COMPARISON))
    }
}
