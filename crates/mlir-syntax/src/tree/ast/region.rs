use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::{Name, Operation};

/// A list of blocks in braces.
#[derive(Clone, Copy)]
pub struct Region<'d> {
    row: Row<'d>,
}

view_of_row!(Region, Kind::Region);

impl<'d> Region<'d> {
    /// Its blocks. `{}` has none.
    pub fn blocks(self) -> impl Iterator<Item = Block<'d>> {
        // Error recovery may wrap the blocks of a region that is not closed.
        self.row().descendants(|kind| kind == Kind::Error).filter_map(Block::of_row)
    }
}

/// A list of operations, with a label unless it is the first of its region.
#[derive(Clone, Copy)]
pub struct Block<'d> {
    row: Row<'d>,
}

view_of_row!(Block, Kind::Block);

impl<'d> Block<'d> {
    /// Its `^name`.
    pub fn label(self) -> Option<Name<'d>> {
        Name::of_row(self.label_row()?)
    }

    /// The arguments in its label. For those in a custom header see [`Operation::arguments`].
    pub fn arguments(self) -> impl Iterator<Item = Name<'d>> {
        let list = self.label_row().and_then(|label| label.child(Kind::ArgumentList));
        list.into_iter().flat_map(Row::children).filter(|row| row.kind() == Kind::Argument).filter_map(Name::of_row)
    }

    /// Its operations, without those nested in them.
    pub fn operations(self) -> impl Iterator<Item = Operation<'d>> {
        self.row().children().filter_map(Operation::of_row)
    }

    fn label_row(self) -> Option<Row<'d>> {
        self.row().first_child().filter(|row| row.kind() == Kind::BlockLabel)
    }
}
