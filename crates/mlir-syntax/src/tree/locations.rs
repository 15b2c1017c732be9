//! Tells the location of an operation or an argument from a location that is an attribute's value.

use tree_sitter::Node;

use super::syntax::{Kind, kind};

/// A node whose children are being visited in order.
pub(crate) struct Parent<'d> {
    pub(crate) kind: Kind,
    /// Its last two children so far.
    previous: [Option<Node<'d>>; 2],
}

impl<'d> Parent<'d> {
    pub(crate) fn new(kind: Kind) -> Self {
        Self { kind, previous: [None; 2] }
    }

    /// Takes the next child. Any other location is the value of an attribute, which its operation may need.
    pub(crate) fn is_trailing_location(&mut self, child: Node<'d>) -> bool {
        if child.is_extra() || kind(child) == Kind::DirectiveComment {
            return false;
        }
        let [before, last] = self.previous;
        self.previous = [last, Some(child)];
        match self.kind {
            _ if !kind(child).is_location() || child.has_error() => false,
            Kind::Argument => true,
            // The grammar gives the operation its last `loc(...)`, even that of `origin = loc(...)`.
            Kind::Operation => !last.is_some_and(|body| kind(body) == Kind::CustomBody && ends_in_equals(body)),
            // An argument that is printed without its type, as in `affine.for %i loc(...) = 0 to 8`.
            Kind::CustomBody => last.is_some_and(|last| matches!(kind(last), Kind::ValueUse | Kind::Argument)),
            // A port without a value, as in `out sum : i8 loc(...)` or `in %clk : clock loc(...)`.
            Kind::ArgumentList | Kind::ParenGroup => last.is_some_and(|last| match kind(last) {
                Kind::Identifier => before.is_some_and(|before| before.kind() == ":"),
                Kind::Operator | Kind::Location => false,
                _ => last.is_named(),
            }),
            _ => false,
        }
    }
}

fn ends_in_equals(body: Node) -> bool {
    body.child_count().checked_sub(1).and_then(|last| body.child(last)).is_some_and(|last| kind(last) == Kind::Equals)
}
