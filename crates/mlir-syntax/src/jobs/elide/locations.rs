//! Finds the locations of operations and arguments, and the aliases that nothing else needs.

use foldhash::HashMap;
use tree_sitter::Node;

use crate::syntax::{Kind, Step, Walk, children, descendants, kind};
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
                doubtful.extend(node.child_by_field_name("value").is_some_and(is_location).then_some(name));
            }
            _ => {}
        }
        if node.child_count() > 0 {
            path.push(Parent { kind: kind(node), previous: [None; 2] });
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

fn is_location(node: Node) -> bool {
    matches!(kind(node), Kind::Location | Kind::PrettyLocation)
}

fn aliases_in<'d>(document: &'d Document, node: Node<'d>) -> impl Iterator<Item = &'d [u8]> {
    let uses = descendants(node, |_| true).filter(|&part| matches!(kind(part), Kind::AttributeAlias | Kind::TypeAlias));
    uses.map(|alias| document.bytes(alias))
}

struct Parent<'d> {
    kind: Kind,
    /// Its last two children so far.
    previous: [Option<Node<'d>>; 2],
}

impl<'d> Parent<'d> {
    /// Takes the next child. Any other location is the value of an attribute, which its operation may need.
    fn is_trailing_location(&mut self, child: Node<'d>) -> bool {
        if child.is_extra() || kind(child) == Kind::DirectiveComment {
            return false;
        }
        let [before, last] = self.previous;
        self.previous = [last, Some(child)];
        match self.kind {
            _ if !is_location(child) || child.has_error() => false,
            Kind::Operation | Kind::Argument => true,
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
