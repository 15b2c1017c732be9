//! The types that an operation spells out, and the operands that they stand beside.

use crate::tree::body::{self, Link, Part};
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{AttributeKind, Operation};

/// One place in a list of types.
#[derive(Clone, Copy)]
pub(super) enum Slot<'d> {
    Type(Row<'d>),
    /// A result that is written as the operand that it is tied to: `-> %x`.
    Like(Row<'d>),
    Unknown,
}

/// A link such as `:` or `->`, and the types after it.
pub(super) struct Section<'d> {
    pub(super) link: Link,
    pub(super) slots: Vec<Slot<'d>>,
    /// The types are in parentheses.
    pub(super) is_list: bool,
    /// The operands before a `:`, back to the section before, if they are one plain row.
    pub(super) operands: Vec<Row<'d>>,
}

/// The reading of a custom body, or of brackets within one.
#[derive(Default)]
pub(super) struct Signature<'d> {
    pub(super) sections: Vec<Section<'d>>,
    /// The brackets outside the sections, each with its word.
    pub(super) clauses: Vec<(&'d [u8], Row<'d>)>,
    /// The last constant with elements, which holds its own type: `dense<1> : tensor<i8>`.
    pub(super) constant: Option<Row<'d>>,
}

/// The operands since the last section.
#[derive(Default)]
struct Run<'d> {
    operands: Vec<Row<'d>>,
    /// They are not written in one row, so their order says little about that of their types.
    is_scattered: bool,
    is_closed: bool,
}

impl<'d> Run<'d> {
    fn add_group(&mut self, group: Row<'d>) {
        let mut values = group.children().filter(|row| row.kind() == Kind::ValueUse).peekable();
        if values.peek().is_none() {
            // `%value, %buffer[]` is a store, whose types need not be in that order.
            self.is_scattered |= self.operands.len() > 1;
            return;
        }
        let is_plain = |row: Row| matches!(row.kind(), Kind::ValueUse | Kind::ResultNumber | Kind::Comma);
        let is_call = group.kind() == Kind::ParenGroup && group.children().all(is_plain);
        self.is_scattered |= !is_call || !self.operands.is_empty();
        self.operands.extend(values);
        self.is_closed = true;
    }
}

impl<'d> Signature<'d> {
    pub(super) fn of(operation: Operation<'d>) -> Self {
        let row = operation.row();
        match (operation.body(), row.child(Kind::OperandList)) {
            (Some(body), _) => Self::read(body),
            (None, Some(operands)) => Self::generic(operands, row.child(Kind::FunctionType)),
            (None, None) => Self::default(),
        }
    }

    fn generic(operands: Row<'d>, ty: Option<Row<'d>>) -> Self {
        let mut operands = operands.children().filter(|row| row.kind() != Kind::ResultNumber).collect();
        let slot = |row: Row<'d>| if row.kind().is_type() { Slot::Type(row) } else { Slot::Unknown };
        let lists = ty.into_iter().flat_map(Row::children);
        let sections = lists.zip([Link::Colon, Link::Arrow]).map(|(list, link)| {
            let slots =
                if list.kind() == Kind::TypeList { list.children().map(slot).collect() } else { vec![slot(list)] };
            Section { link, slots, is_list: true, operands: std::mem::take(&mut operands) }
        });
        Self { sections: sections.collect(), ..Self::default() }
    }

    pub(super) fn read(list: Row<'d>) -> Self {
        let (mut this, mut run) = (Self::default(), Run::default());
        // Whether the last section may go on, and whether a type is due in it.
        let (mut is_open, mut is_due) = (false, false);
        for part in body::parts(list) {
            let section = this.sections.last_mut().filter(|_| is_open);
            let was_due = std::mem::take(&mut is_due);
            match (part, section) {
                (Part::Link(link), _) => {
                    let Run { mut operands, is_scattered, .. } = std::mem::take(&mut run);
                    if is_scattered {
                        operands.clear();
                    }
                    this.sections.push(Section { link, slots: Vec::new(), is_list: false, operands });
                    (is_open, is_due) = (true, true);
                }
                (Part::Comma, Some(section)) => is_due = !section.is_list,
                (Part::Type(row), Some(section)) if was_due => section.slots.push(Slot::Type(row)),
                (Part::Stripped | Part::Word(_), Some(section)) if was_due => section.slots.push(Slot::Unknown),
                (Part::Operand(row), Some(section)) if was_due && section.link == Link::Arrow => {
                    section.slots.push(Slot::Like(row));
                }
                // In `%x as T` and in `tensor<4xf32> in T`, the value is a `T`.
                (Part::Word(word), Some(section)) if is_among(word.text(), words::RESTATEMENTS) && !section.is_list => {
                    is_due = section.slots.pop().is_some();
                }
                (Part::Clause { word: None, group }, Some(section)) if was_due && group.kind() != Kind::SquareGroup => {
                    section.is_list = section.slots.is_empty();
                    section.slots.extend(if section.is_list { slots(group) } else { vec![Slot::Unknown] });
                }
                // The sizes after a type: `tensor<?xf32>{%n}`.
                (Part::Clause { word: None, group }, Some(_)) if group.kind() == Kind::BraceGroup => {}
                (part, _) => {
                    is_open = false;
                    this.read_before_types(part, &mut run);
                }
            }
        }
        this.sections.retain(|section| section.is_list || !section.slots.is_empty());
        this
    }

    fn read_before_types(&mut self, part: Part<'d>, run: &mut Run<'d>) {
        match part {
            Part::Operand(row) => {
                run.is_scattered |= run.is_closed;
                run.operands.push(row);
            }
            Part::Comma => {}
            Part::Clause { word, group } => {
                self.clauses.push((word.map_or(&[], Row::text), group));
                run.add_group(group);
            }
            Part::Literal(value) if value.has_elements() => {
                self.constant = value.document.row_of(value.own_node());
            }
            // The types of a store, `%value, %buffer[0]`, need not be in that order.
            Part::Literal(value) if value.kind() == AttributeKind::Array => run.is_scattered |= run.operands.len() > 1,
            _ => run.is_closed |= !run.operands.is_empty(),
        }
    }
}

/// The places of `(A, name: B, %x as C, %y)`.
fn slots(group: Row<'_>) -> Vec<Slot<'_>> {
    let (mut slots, mut slot) = (Vec::new(), None);
    for part in body::parts(group) {
        slot = match (part, slot) {
            (Part::Comma, _) => {
                slots.push(slot.unwrap_or(Slot::Unknown));
                None
            }
            (Part::Type(row), None | Some(Slot::Like(_))) => Some(Slot::Type(row)),
            (Part::Operand(row), None) => Some(Slot::Like(row)),
            (Part::Declared(row), None) => {
                Some(row.children().find(|it| it.kind().is_type()).map_or(Slot::Unknown, Slot::Type))
            }
            // `%x : T` is an operand with its type.
            (Part::Link(Link::Colon), Some(Slot::Like(_))) => Some(Slot::Unknown),
            (Part::Type(_) | Part::Stripped | Part::Link(Link::Arrow), _) => Some(Slot::Unknown),
            (Part::Clause { group, .. }, _) if group.kind() != Kind::BraceGroup => Some(Slot::Unknown),
            _ => slot,
        };
    }
    slots.extend(group.first_child().map(|_| slot.unwrap_or(Slot::Unknown)));
    slots
}
