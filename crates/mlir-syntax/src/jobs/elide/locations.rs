//! Finds the locations of operations and arguments, and the aliases that nothing else needs.

use foldhash::HashMap;
use tree_sitter::Node;

use crate::tree::locations::Parent;
use crate::tree::syntax::{Kind, Step, Walk, children, descendants, kind};
use crate::{Document, Span};

#[derive(Default)]
struct Alias<'d> {
    definition: Option<Node<'d>>,
    /// Those that stay, so far.
    uses: usize,
}

pub(super) fn removals(document: &Document) -> Vec<Span> {
    let mut aliases: HashMap<&[u8], Alias> = HashMap::default();
    let (mut removed, mut doubtful) = (Vec::new(), Vec::new());
    let (mut walk, mut path) = (Walk::new(document.root()), Vec::<Parent>::new());
    while let Some(step) = walk.next() {
        let Step::Enter(node) = step else {
            path.pop();
            continue;
        };
        let is_trailing = path.last_mut().is_some_and(|parent| parent.is_trailing_location(node));
        match kind(node) {
            _ if is_trailing => {
                removed.push(node.byte_range());
                doubtful.extend(aliases_in(document, node));
                walk.skip_children();
                continue;
            }
            Kind::AttributeAlias | Kind::TypeAlias => aliases.entry(document.bytes(node)).or_default().uses += 1,
            Kind::AttributeAliasDefinition | Kind::TypeAliasDefinition if !node.has_error() => {
                let name = node.child_by_field_name("name").map_or(&[][..], |name| document.bytes(name));
                aliases.entry(name).or_default().definition = Some(node);
                doubtful.extend(
                    node.child_by_field_name("value").is_some_and(|value| kind(value).is_location()).then_some(name),
                );
            }
            _ => {}
        }
        if node.child_count() > 0 {
            path.push(Parent::new(kind(node)));
        }
    }
    while let Some(name) = doubtful.pop() {
        let unused = aliases.get_mut(name).filter(|alias| alias.uses == 0);
        let Some(definition) = unused.and_then(|alias| alias.definition.take()) else { continue };
        removed.extend(children(definition).map(|part| part.byte_range()));
        for name in aliases_in(document, definition) {
            aliases.entry(name).and_modify(|alias| alias.uses -= 1);
            doubtful.push(name);
        }
    }
    removed
}

fn aliases_in<'d>(document: &'d Document, node: Node<'d>) -> impl Iterator<Item = &'d [u8]> {
    let uses = descendants(node, |_| true).filter(|&part| matches!(kind(part), Kind::AttributeAlias | Kind::TypeAlias));
    uses.map(|alias| document.bytes(alias))
}
