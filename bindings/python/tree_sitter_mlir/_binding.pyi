def language() -> object:
    """The grammar, for `tree_sitter.Language`."""
