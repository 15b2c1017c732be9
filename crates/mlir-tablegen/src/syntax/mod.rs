//! From the text of `.td` files to their statements. Nothing here knows MLIR.
//!
//! The trees live in one arena, so they are `Copy`, and dropping them does not recurse.

mod expressions;
mod includes;
mod lexer;
mod parser;
mod sources;

pub use sources::{FileId, Source, Sources};

/// A fault in the text, at a byte offset.
pub struct Fault {
    pub at: usize,
    pub message: String,
}

#[derive(Clone, Copy)]
pub enum Expr<'a> {
    /// `?`
    Unset,
    /// Broken text, or a form that no definition's page depends on, such as a list of bits.
    Unknown,
    Int(i64),
    Text(&'a str),
    Name(&'a str),
    List(&'a [Expr<'a>]),
    /// `1...4`, with both ends included.
    Range(&'a Expr<'a>, &'a Expr<'a>),
    /// `(ins I32:$a, I32:$b)`
    Dag(&'a Expr<'a>, &'a [Named<'a>]),
    /// `Variadic<I32>`
    Instance(&'a ClassUse<'a>),
    /// `record.field`
    Field(&'a Expr<'a>, &'a str),
    /// `list[0]` or `list[1...3, 5]`
    Index(&'a Expr<'a>, &'a [Expr<'a>]),
    /// `a # b # c`
    Paste(&'a [Expr<'a>]),
    Operator(&'a Operator<'a>),
}

/// An argument of a class or of a dag, a parameter with its default, or a variable. The name may be empty.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub name: &'a str,
    pub value: Expr<'a>,
}

/// `!name<ty>(operands)`. The pairs of `!cond` follow each other.
#[derive(Clone, Copy)]
pub struct Operator<'a> {
    pub name: &'a str,
    pub ty: &'a str,
    pub operands: &'a [Expr<'a>],
}

/// `Op<Toy_Dialect, "add">`
#[derive(Clone, Copy)]
pub struct ClassUse<'a> {
    pub name: &'a str,
    pub arguments: &'a [Named<'a>],
}

/// The declaration of a field, or a `let`.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub value: Expr<'a>,
    pub mode: Mode,
}

/// What a `let` does with the value that its field had before.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Replace,
    Append,
    Prepend,
}

/// What a class or a `def` is made of.
#[derive(Clone, Copy, Default)]
pub struct Body<'a> {
    pub parents: &'a [ClassUse<'a>],
    pub variables: &'a [Named<'a>],
    pub fields: &'a [Field<'a>],
}

#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub name: &'a str,
    pub parameters: &'a [Named<'a>],
    pub body: Body<'a>,
    /// The body makes an instance of this very class, or the class was announced, as mutual recursion needs.
    pub is_recursive: bool,
}

#[derive(Clone, Copy)]
pub struct Multiclass<'a> {
    pub name: &'a str,
    pub parameters: &'a [Named<'a>],
    pub parents: &'a [ClassUse<'a>],
    pub statements: &'a [Statement<'a>],
}

#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// The offset of the name that it defines, or else of its keyword.
    pub at: usize,
    pub kind: StatementKind<'a>,
}

#[derive(Clone, Copy)]
pub enum StatementKind<'a> {
    Include(FileId),
    Class(&'a Class<'a>),
    Multiclass(&'a Multiclass<'a>),
    Def(Option<Expr<'a>>, Body<'a>),
    Defm(Option<Expr<'a>>, &'a [ClassUse<'a>]),
    Defset(&'a str, &'a [Statement<'a>]),
    Defvar(Named<'a>),
    Foreach(Named<'a>, &'a [Statement<'a>]),
    If(Expr<'a>, &'a [Statement<'a>], &'a [Statement<'a>]),
    Let(&'a [Field<'a>], &'a [Statement<'a>]),
}
