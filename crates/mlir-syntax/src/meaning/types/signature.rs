//! The types that an operation spells out, and the operands that they stand beside.

use crate::tree::body::{self, Link, Part};
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{AttributeKind, Operation};

/// One place in a list of types, by its row.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Type(u32),
    /// A result that is written as the operand that it is tied to: `-> %x`.
    Like(u32),
    Unknown,
}

/// A link such as `:` or `->`, and the types after it.
pub(super) struct Section<'d> {
    pub(super) link: Link,
    pub(super) slots: Vec<Slot>,
    /// The types are in parentheses.
    pub(super) is_list: bool,
    /// A value is given a type anew, as in `-> %x as T`.
    pub(super) is_restated: bool,
    /// The operands before a `:`, back to the section before, if they are one plain row.
    pub(super) operands: Vec<Row<'d>>,
}

/// The types of a custom body, or of brackets within one.
#[derive(Default)]
pub(super) struct Signature<'d> {
    pub(super) sections: Vec<Section<'d>>,
    /// The brackets outside the sections, each with its word.
    pub(super) clauses: Vec<(&'d [u8], Row<'d>)>,
    /// The last constant with elements, which holds its own type: `dense<1> : tensor<i8>`.
    pub(super) constant: Option<u32>,
}

/// The operands since the last section.
#[derive(Default)]
struct Operands<'d> {
    rows: Vec<Row<'d>>,
    /// They are not written in one row, so their order says little about that of their types.
    is_scattered: bool,
    is_closed: bool,
}

impl<'d> Operands<'d> {
    fn add_group(&mut self, group: Row<'d>) {
        let mut values = group.children().filter(|row| row.kind() == Kind::ValueUse).peekable();
        if values.peek().is_none() {
            // `%value, %buffer[]` is a store, whose types need not be in that order.
            self.is_scattered |= self.rows.len() > 1;
            return;
        }
        let is_plain = |row: Row| matches!(row.kind(), Kind::ValueUse | Kind::ResultNumber | Kind::Comma);
        let is_call = group.kind() == Kind::ParenGroup && group.children().all(is_plain);
        self.is_scattered |= !is_call || !self.rows.is_empty();
        self.rows.extend(values);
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
        let slot = |row: Row<'d>| if row.kind().is_type() { Slot::Type(row.at) } else { Slot::Unknown };
        let lists = ty.into_iter().flat_map(Row::children);
        let sections = lists.zip([Link::Colon, Link::Arrow]).map(|(list, link)| {
            let slots =
                if list.kind() == Kind::TypeList { list.children().map(slot).collect() } else { vec![slot(list)] };
            Section { link, slots, is_list: true, is_restated: false, operands: std::mem::take(&mut operands) }
        });
        Self { sections: sections.collect(), ..Self::default() }
    }

    pub(super) fn read(list: Row<'d>) -> Self {
        let (mut this, mut pending) = (Self::default(), Operands::default());
        // Whether the last section may go on, and whether a type is due in it.
        let (mut is_open, mut is_due) = (false, false);
        for part in body::parts(list) {
            let section = this.sections.last_mut().filter(|_| is_open);
            let was_due = std::mem::take(&mut is_due);
            match (part, section) {
                (Part::Link(link), _) => {
                    let Operands { rows: mut operands, is_scattered, .. } = std::mem::take(&mut pending);
                    if is_scattered {
                        operands.clear();
                    }
                    this.sections.push(Section {
                        link,
                        slots: Vec::new(),
                        is_list: false,
                        is_restated: false,
                        operands,
                    });
                    (is_open, is_due) = (true, true);
                }
                (Part::Comma, Some(section)) => is_due = !section.is_list,
                (Part::Type(row), Some(section)) if was_due => section.slots.push(Slot::Type(row.at)),
                (Part::Stripped | Part::Word(_), Some(section)) if was_due => section.slots.push(Slot::Unknown),
                (Part::Operand(row), Some(section)) if was_due && section.link == Link::Arrow => {
                    section.slots.push(Slot::Like(row.at));
                }
                // In `%x as T` and in `tensor<4xf32> in T`, the value is a `T`.
                (Part::Word(word), Some(section)) if is_among(word.text(), words::RESTATEMENTS) && !section.is_list => {
                    is_due = section.slots.pop().is_some();
                    section.is_restated = true;
                }
                (Part::Clause { word: None, group }, Some(section)) if was_due && group.kind() != Kind::SquareGroup => {
                    section.is_list = section.slots.is_empty();
                    section.slots.extend(if section.is_list { slots(group) } else { vec![Slot::Unknown] });
                }
                // The sizes after a type: `tensor<?xf32>{%n}`.
                (Part::Clause { word: None, group }, Some(_)) if group.kind() == Kind::BraceGroup => {}
                (part, _) => {
                    is_open = false;
                    this.read_before_types(part, &mut pending);
                }
            }
        }
        this.sections.retain(|section| section.is_list || !section.slots.is_empty());
        this
    }

    fn read_before_types(&mut self, part: Part<'d>, pending: &mut Operands<'d>) {
        match part {
            Part::Operand(row) => {
                pending.is_scattered |= pending.is_closed;
                pending.rows.push(row);
            }
            Part::Comma => {}
            Part::Clause { word, group } => {
                self.clauses.push((word.map_or(&[], Row::text), group));
                pending.add_group(group);
            }
            Part::Literal(value) if value.has_elements() => {
                self.constant = value.document.row_of(value.own_node()).map(|row| row.at);
            }
            // The types of a store, `%value, %buffer[0]`, need not be in that order.
            Part::Literal(value) if value.kind() == AttributeKind::Array => {
                pending.is_scattered |= pending.rows.len() > 1
            }
            _ => pending.is_closed |= !pending.rows.is_empty(),
        }
    }
}

/// The places of `(A, name: B, %x as C, %y)`.
fn slots(group: Row<'_>) -> Vec<Slot> {
    let (mut slots, mut slot) = (Vec::new(), None);
    for part in body::parts(group) {
        slot = match (part, slot) {
            (Part::Comma, _) => {
                slots.push(slot.unwrap_or(Slot::Unknown));
                None
            }
            (Part::Type(row), None | Some(Slot::Like(_))) => Some(Slot::Type(row.at)),
            (Part::Operand(row), None) => Some(Slot::Like(row.at)),
            (Part::Declared(row), None) => {
                Some(row.children().find(|it| it.kind().is_type()).map_or(Slot::Unknown, |ty| Slot::Type(ty.at)))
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
