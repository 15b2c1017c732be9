//! The untyped tree: node kinds, and walking.

use std::sync::LazyLock;

use tree_sitter::{Language, Node, Parser, Tree, TreeCursor};

macro_rules! kinds {
    ($($variant:ident = $name:literal,)*; $($token:ident = $text:literal,)*) => {
        /// The node kinds that this crate tells apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind { $($variant,)* $($token,)* Error, Other }

        /// Each with its name in the grammar, and whether the node is a named one.
        const KINDS: &[(Kind, &str, bool)] = &[$((Kind::$variant, $name, true),)* $((Kind::$token, $text, false),)*];
    };
}

kinds! {
    AffineMap = "affine_map_attribute",
    AffineSet = "affine_set_attribute",
    AffineVariable = "affine_variable",
    AngleGroup = "angle_group",
    Argument = "argument",
    ArgumentList = "argument_list",
    ArgumentName = "argument_name",
    Array = "array_attribute",
    AttributeAlias = "attribute_alias",
    AttributeAliasDefinition = "attribute_alias_definition",
    AttributeAliasName = "attribute_alias_name",
    AttributeName = "attribute_name",
    Block = "block",
    BlockLabel = "block_label",
    BlockName = "block_name",
    BlockUse = "block_use",
    Boolean = "boolean",
    BraceGroup = "brace_group",
    CallsiteLocation = "callsite_location",
    Comment = "comment",
    CompilerMessage = "compiler_message",
    ComplexType = "complex_type",
    CustomBody = "custom_body",
    CustomName = "custom_operation_name",
    DenseArray = "dense_array_attribute",
    DenseElements = "dense_elements_attribute",
    DenseResource = "dense_resource_attribute",
    DialectAttribute = "dialect_attribute",
    DialectAttributeName = "dialect_attribute_name",
    DialectBody = "dialect_body",
    DialectType = "dialect_type",
    DialectTypeName = "dialect_type_name",
    Dictionary = "dictionary_attribute",
    DimensionList = "dimension_list",
    DirectiveComment = "directive_comment",
    Distinct = "distinct_attribute",
    DumpHeader = "dump_header",
    ElementList = "element_list",
    ElementsPayload = "elements_payload",
    FileLocation = "file_location",
    FileMetadata = "file_metadata",
    Float = "float",
    FloatAttribute = "float_attribute",
    FloatType = "float_type",
    FunctionType = "function_type",
    FusedLocation = "fused_location",
    GenericName = "generic_operation_name",
    Identifier = "identifier",
    IndexType = "index_type",
    Integer = "integer",
    IntegerAttribute = "integer_attribute",
    IntegerType = "integer_type",
    Location = "location_attribute",
    MemrefType = "memref_type",
    MetadataSection = "metadata_section",
    NameLocation = "name_location",
    NamedAttribute = "named_attribute",
    NoneType = "none_type",
    Opaque = "opaque_elements_attribute",
    OperandList = "operand_list",
    Operation = "operation",
    OperationReference = "operation_reference",
    Operator = "operator",
    ParenGroup = "paren_group",
    Placeholder = "placeholder",
    PrettyLocation = "pretty_location",
    Properties = "properties",
    Region = "region",
    RegionList = "region_list",
    Resource = "resource",
    ResourceGroup = "resource_group",
    ResultCount = "result_count",
    ResultName = "result_name",
    ResultNumber = "result_number",
    SourceFile = "source_file",
    Sparse = "sparse_elements_attribute",
    SplitMarker = "split_marker",
    SquareGroup = "square_group",
    Strided = "strided_layout_attribute",
    String = "string",
    StringAttribute = "string_attribute",
    StrippedType = "stripped_type",
    SuccessorList = "successor_list",
    SymbolName = "symbol_name",
    SymbolReference = "symbol_reference",
    SymbolUse = "symbol_use",
    TensorType = "tensor_type",
    TokenType = "token_type",
    TupleType = "tuple_type",
    TypeAlias = "type_alias",
    TypeAliasDefinition = "type_alias_definition",
    TypeAliasName = "type_alias_name",
    TypeList = "type_list",
    Unit = "unit_attribute",
    UnknownLocation = "unknown_location",
    UnknownType = "unknown_type",
    ValueUse = "value_use",
    VectorType = "vector_type",
    ;
    Arrow = "->",
    CloseBrace = "}",
    Colon = ":",
    Comma = ",",
    Equals = "=",
}

impl Kind {
    pub(crate) fn is_type(self) -> bool {
        use Kind::*;
        matches!(
            self,
            IntegerType
                | FloatType
                | IndexType
                | NoneType
                | TokenType
                | ComplexType
                | TupleType
                | FunctionType
                | TensorType
                | MemrefType
                | VectorType
                | DialectType
                | StrippedType
                | TypeAlias
                | UnknownType
        )
    }

    /// Any `//` line: a remark, a directive, a split marker or a dump header.
    pub(crate) fn is_comment(self) -> bool {
        matches!(self, Self::Comment | Self::DirectiveComment | Self::SplitMarker | Self::DumpHeader)
    }

    pub(crate) fn is_location(self) -> bool {
        matches!(self, Self::Location | Self::PrettyLocation)
    }

    /// Brackets in a custom body, or in a dialect's type or attribute.
    pub(crate) fn is_group(self) -> bool {
        use Kind::*;
        matches!(self, ArgumentList | ParenGroup | SquareGroup | AngleGroup | BraceGroup)
    }
}

/// The fields that are read often.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Element,
    Inputs,
    Name,
    Results,
    Shape,
    Type,
    Value,
}

/// As `child_by_field_name`, which compares the name with that of every field.
pub(crate) fn field(node: Node<'_>, field: Field) -> Option<Node<'_>> {
    static IDS: LazyLock<[u16; 7]> = LazyLock::new(|| {
        let language = Language::new(tree_sitter_mlir::LANGUAGE);
        let names = ["element", "inputs", "name", "results", "shape", "type", "value"];
        names.map(|name| language.field_id_for_name(name).expect("released fields stay").get())
    });
    node.child_by_field_id(IDS[field as usize])
}

pub(crate) fn kind(node: Node) -> Kind {
    static BY_ID: LazyLock<Vec<Kind>> = LazyLock::new(|| {
        let language = Language::new(tree_sitter_mlir::LANGUAGE);
        let mut by_id = vec![Kind::Other; language.node_kind_count()];
        for &(kind, name, is_named) in KINDS {
            by_id[usize::from(language.id_for_node_kind(name, is_named))] = kind;
        }
        by_id
    });
    BY_ID.get(usize::from(node.kind_id())).copied().unwrap_or(Kind::Error)
}

pub(crate) fn parse(language: Language, text: &[u8], old: Option<&Tree>) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&language).expect("the grammar is generated for this version of tree-sitter");
    parser.parse(text, old).expect("only a cancelled parse gives no tree")
}

/// The children of a node, anonymous ones too, without comments.
pub(crate) fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    let mut more = cursor.goto_first_child();
    let all = std::iter::from_fn(move || {
        let child = more.then(|| cursor.node())?;
        more = cursor.goto_next_sibling();
        Some(child)
    });
    all.filter(|&child| !kind(child).is_comment())
}

pub(crate) fn children_of_kind(node: Node<'_>, wanted: Kind) -> impl Iterator<Item = Node<'_>> {
    children(node).filter(move |&child| kind(child) == wanted)
}

pub(crate) enum Step<'t> {
    Enter(Node<'t>),
    #[allow(dead_code, reason = "only some features read it")]
    Leave(Node<'t>),
}

/// Visits a subtree in source order, without recursion.
pub(crate) struct Walk<'t> {
    cursor: TreeCursor<'t>,
    next: Next,
}

#[derive(Clone, Copy)]
enum Next {
    Root,
    Child,
    Sibling,
    Done,
}

impl<'t> Walk<'t> {
    pub(crate) fn new(root: Node<'t>) -> Self {
        Self { cursor: root.walk(), next: Next::Root }
    }

    /// Passes over the inside of the node just entered. It gets no `Leave`, and nor does a leaf.
    pub(crate) fn skip_children(&mut self) {
        self.next = Next::Sibling;
    }
}

impl<'t> Iterator for Walk<'t> {
    type Item = Step<'t>;

    fn next(&mut self) -> Option<Step<'t>> {
        let entered = match self.next {
            Next::Root => true,
            Next::Child => self.cursor.goto_first_child() || self.cursor.goto_next_sibling(),
            Next::Sibling => self.cursor.goto_next_sibling(),
            Next::Done => return None,
        };
        if entered {
            self.next = Next::Child;
            Some(Step::Enter(self.cursor.node()))
        } else if self.cursor.goto_parent() {
            self.next = Next::Sibling;
            Some(Step::Leave(self.cursor.node()))
        } else {
            self.next = Next::Done;
            None
        }
    }
}

/// A node and those below it in source order, going only into the root and the nodes that `enter` picks.
pub(crate) fn descendants<'t>(root: Node<'t>, enter: impl Fn(Node<'t>) -> bool) -> impl Iterator<Item = Node<'t>> {
    let mut walk = Walk::new(root);
    std::iter::from_fn(move || {
        loop {
            if let Step::Enter(node) = walk.next()? {
                if node != root && !enter(node) {
                    walk.skip_children();
                }
                return Some(node);
            }
        }
    })
}

#[test]
fn the_grammar_has_every_kind() {
    let language = Language::new(tree_sitter_mlir::LANGUAGE);
    let unknown = KINDS.iter().filter(|&&(_, name, is_named)| language.id_for_node_kind(name, is_named) == 0);
    assert_eq!(unknown.map(|&(_, name, _)| name).collect::<Vec<_>>(), [""; 0]);
}
