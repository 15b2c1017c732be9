import type {Language} from 'tree-sitter';

/** The grammar, for `Parser.setLanguage`, with its queries. */
declare const mlir: Language & {
  HIGHLIGHTS_QUERY: string;
  INJECTIONS_QUERY: string;
  LOCALS_QUERY: string;
  TAGS_QUERY: string;
};

export = mlir;
