//! Turns a tree into spans of text, each with its capture.

use std::sync::LazyLock;

use foldhash::HashMap;
use tree_sitter::{Node, TreeCursor};

use super::Language;
use super::table::Table;
use crate::Span;

/// The literals that `Highlighter::elide` shortens.
const PAYLOADS: &str = "
(elements_payload) @payload
(dense_elements_attribute value: [(element_list) (string)] @payload)
(sparse_elements_attribute (element_list) @payload value: (string) @payload)
(dense_array_attribute value: (element_list) @payload)
(opaque_elements_attribute value: (string) @payload)
(resource value: (string) @payload)
";

/// A grammar with its queries.
pub(super) struct Queries {
    pub(super) language: tree_sitter::Language,
    pub(super) highlights: Table,
    locals: Table,
    payloads: Table,
    /// The kind of a `directive_comment`, if the grammar has one.
    directive: Option<u16>,
}

impl Queries {
    pub(super) fn of(language: Language) -> &'static Self {
        static MLIR: LazyLock<Queries> = LazyLock::new(|| {
            use tree_sitter_mlir::{HIGHLIGHTS_QUERY, LANGUAGE, LOCALS_QUERY};
            Queries::new(LANGUAGE.into(), [HIGHLIGHTS_QUERY, LOCALS_QUERY, PAYLOADS])
        });
        #[cfg(feature = "tc")]
        static TC: LazyLock<Queries> = LazyLock::new(|| {
            use tree_sitter_mlir::tc::{HIGHLIGHTS_QUERY, LANGUAGE, LOCALS_QUERY};
            Queries::new(LANGUAGE.into(), [HIGHLIGHTS_QUERY, LOCALS_QUERY, ""])
        });
        match language {
            Language::Mlir => &MLIR,
            #[cfg(feature = "tc")]
            Language::Tc => &TC,
        }
    }

    fn new(language: tree_sitter::Language, queries: [&'static str; 3]) -> Self {
        let [highlights, locals, payloads] = queries.map(|query| Table::new(&language, query));
        let directive = Some(language.id_for_node_kind("directive_comment", true)).filter(|&kind| kind != 0);
        Self { language, highlights, locals, payloads, directive }
    }
}

/// A stretch of text with one capture: the innermost that covers it, as an index into the table's.
pub(super) struct Stretch {
    pub(super) span: Span,
    pub(super) capture: Option<usize>,
    /// The payload of a constant that it lies in.
    pub(super) payload: Option<Span>,
    /// Whether it is a token within a comment such as `// CHECK: ...`.
    pub(super) in_directive: bool,
}

/// A node that the walk is in.
#[derive(Clone, Default)]
struct Open {
    kind: u16,
    end: usize,
    capture: Option<usize>,
    payload: Option<Span>,
    in_directive: bool,
    /// If it is a scope, how many definitions came before it.
    scope: Option<usize>,
}

/// Gives `emit` stretches that add up to the span `within`. A use of a local name takes the capture of
/// its definition, if that lies in the span too.
pub(super) fn stretches<E>(
    queries: &Queries,
    root: Node,
    text: &[u8],
    within: Span,
    mut emit: impl FnMut(Stretch) -> Result<(), E>,
) -> Result<(), E> {
    let mut done = within.start;
    let mut emit_to = |end: usize, node: &Open| {
        let span = done..end.min(within.end);
        if span.is_empty() {
            return Ok(());
        }
        done = span.end;
        emit(Stretch { span, capture: node.capture, payload: node.payload.clone(), in_directive: node.in_directive })
    };
    let (mut cursor, mut locals) = (root.walk(), Locals::default());
    let (mut parent, mut outer) = (Open::default(), Vec::new());
    loop {
        let node = cursor.node();
        let span = node.byte_range();
        if span.start >= within.end {
            return emit_to(within.end, &parent);
        }
        let mut own = describe(queries, &cursor, node.kind_id(), &parent, span.clone(), text, &mut locals);
        // Text goes out only where its capture changes.
        let differs = |own: &Open, parent: &Open| own.capture != parent.capture || own.payload != parent.payload;
        if differs(&own, &parent) {
            emit_to(span.start, &parent)?;
        }
        let has_entered = match node.child_count() {
            0 => false,
            _ if span.start >= within.start => cursor.goto_first_child(),
            _ => cursor.goto_first_child_for_byte(within.start).is_some(),
        };
        if has_entered {
            outer.push(std::mem::replace(&mut parent, own));
            continue;
        }
        loop {
            if differs(&own, &parent) {
                emit_to(own.end, &own)?;
            }
            own.scope.into_iter().for_each(|scope| locals.close(scope));
            if cursor.goto_next_sibling() {
                break;
            }
            let Some(above) = outer.pop() else { return emit_to(within.end, &parent) };
            cursor.goto_parent();
            own = std::mem::replace(&mut parent, above);
        }
    }
}

#[inline]
fn describe<'t>(
    queries: &Queries,
    cursor: &TreeCursor,
    kind: u16,
    parent: &Open,
    span: Span,
    text: &'t [u8],
    locals: &mut Locals<'t>,
) -> Open {
    let own = &text[span.clone()];
    let find = |table: &Table| table.get(cursor, kind, parent.kind, own);
    let (mut capture, mut scope) = (find(&queries.highlights).or(parent.capture), None);
    match find(&queries.locals).map(|role| queries.locals.captures[role]) {
        Some("local.scope") => scope = Some(locals.hidden.len()),
        Some("local.definition") => locals.hidden.push((own, locals.captures.insert(own, capture).flatten())),
        Some("local.reference") => capture = locals.captures.get(own).copied().flatten().or(capture),
        _ => {}
    }
    let payload = parent.payload.clone().or_else(|| find(&queries.payloads).map(|_| span.clone()));
    Open { kind, end: span.end, capture, payload, in_directive: Some(parent.kind) == queries.directive, scope }
}

/// The captures of the names in scope.
#[derive(Default)]
struct Locals<'t> {
    captures: HashMap<&'t [u8], Option<usize>>,
    /// Each definition in scope, with the capture that its name had before.
    hidden: Vec<(&'t [u8], Option<usize>)>,
}

impl Locals<'_> {
    fn close(&mut self, scope: usize) {
        self.captures.extend(self.hidden.drain(scope..).rev());
    }
}
