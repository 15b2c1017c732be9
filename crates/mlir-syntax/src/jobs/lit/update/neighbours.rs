//! What the directives that stay in a case mean for the new ones beside them.

use std::collections::HashMap;

use super::layout::{Group, Role};
use super::naming::Taken;
use crate::text::lit::blocks::{Block, blocks, name_len};
use crate::text::lit::directive::Kind;

#[derive(Clone)]
pub(super) struct Variable {
    pub(super) name: String,
    /// It was captured as `[[X:#.*]]`, and not as `#[[X:.*]]`.
    pub(super) has_sigil: bool,
}

/// What an author's directives, which stay, ask of the new ones.
#[derive(Default)]
pub(super) struct Neighbours {
    /// By the text of an alias's value: their variable for it, if it may be used.
    pub(super) aliases: HashMap<Vec<u8>, Option<Variable>>,
    pub(super) taken: Taken,
    /// Aliases are captured where they are first used, and their definitions are not checked.
    pub(super) skips_aliases: bool,
    /// A label would make FileCheck forget their variables.
    pub(super) avoids_labels: bool,
}

impl Neighbours {
    /// From the groups of a case that stay and that go.
    pub(super) fn new(text: &[u8], kept: &[&Group], dropped: &[&Group]) -> Self {
        let mut neighbours = Self::default();
        let has_label =
            |groups: &[&Group]| groups.iter().flat_map(|group| &group.directives).any(|it| it.kind == Kind::Label);
        let had_label = has_label(dropped) || (dropped.is_empty() && has_label(kept));
        for group in kept.iter().filter(|group| group.role == Role::Alias) {
            let pattern = &text[group.directives[0].pattern.clone()];
            let block = blocks(pattern).next().filter(|(kind, span)| *kind == Block::Variable && span.start <= 1);
            let variable = block.and_then(|(_, span)| {
                let name = &pattern[span.start + 2..][..name_len(&pattern[span.start + 2..])];
                let variable = Variable { name: String::from_utf8_lossy(name).into(), has_sigil: span.start == 0 };
                neighbours.taken.reserve(&variable.name);
                // The project's lit may make a label forget a variable without `$`, and we cannot see that.
                neighbours.avoids_labels |= !name.starts_with(b"$") && !had_label;
                let was_used = dropped.iter().any(|group| group.borrowed.contains(name));
                (name.starts_with(b"$") || was_used).then_some(variable)
            });
            neighbours.aliases.extend(value_of(pattern).map(|value| (value.into(), variable)));
        }
        neighbours
    }
}

/// What follows the `=` of an alias's definition, or of a pattern for one.
pub(super) fn value_of(definition: &[u8]) -> Option<&[u8]> {
    memchr::memchr(b'=', definition).map(|equals| definition[equals + 1..].trim_ascii())
}
