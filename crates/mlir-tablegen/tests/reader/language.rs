//! TableGen's own rules.

use std::process::Command;

use crate::{names, problems, read, summary};

const DECLARATIONS: &str = r#"
class Shape<int sides, string label = "n" # sides> { int corners = sides; string title = label # "/" # corners; }
class Square : Shape<4> { let corners = 5; }
class Outer { int size = 7; string inner = Shape<size>.title; }
class Labelled<string text> { string words = text; }
def Box : Square;
def pair;
defvar words = ["a", "b", "c"];
def Shadowed : Labelled<!head(words)>;
defset list<Shape> Shapes = { def Line : Shape<2>; def Dot : Shape<1>; }
"#;

/// Expressions, each with its value as a string.
const CASES: &[(&str, &str)] = &[
    (r#""a" "b" # [{c}] # 1"#, "abc1"),
    (r#""say \"hi\"""#, "say \"hi\""),
    (r#""x" # words"#, "xwords"),
    ("Shape<3>.title", "n3/3"),
    (r#"Shape<label = "t", sides = 2>.title"#, "t/2"),
    ("Box.title", "n4/5"),
    ("Outer<>.inner", "n7/7"),
    ("Shadowed.words", "a"),
    (r#"!cast<Shape>("B" # "ox").title"#, "n4/5"),
    ("!cast<string>(Box)", "Box"),
    ("words[1]", "b"),
    (r#"!interleave(words[2...1] # words[0, 0], "")"#, "cbaa"),
    (r#"!interleave(!foreach(it, Shapes, it.corners), "+")"#, "2+1"),
    (r#"!interleave(!filter(it, words, !ne(it, "b")), "")"#, "ac"),
    (r#"!foldl("", words, all, it, !toupper(it) # all)"#, "CBA"),
    (r#"!interleave(!listconcat(!tail(words), !listsplat("z", 2)), "")"#, "bczz"),
    (r#"!interleave(!listremove(!listflatten([words, ["d"]]), ["a"]), "")"#, "bcd"),
    (r#"!interleave(!range(7, 0, -3) # !range(2), " ")"#, "7 4 1 0 1"),
    (r#"!subst("_", ".", "a_b_c") # !substr("hello", 1, 3) # !find("hello", "l", 3)"#, "a.b.cell3"),
    (r#"!cond(!lt(2, 1): "no", !ge("b", "a"): "yes")"#, "yes"),
    (r#""" # !add(1, 0x10, 0b11) # !sub(1, 2) # !mul(2, 3) # !div(7, 2) # !shl(1, 4) # !logtwo(9)"#, "20-163163"),
    (r#"!if(!and(!isa<Square>(Box), !not(!isa<Square>(Line)), !exists<Shape>("Dot")), "y", "n")"#, "y"),
    (r#"!if(!or(!empty(words), !initialized(?)), "y", "n")"#, "n"),
    (r#"!getdagname(!con((pair 1:$a), !dag(pair, [2], ["b"])), 1)"#, "b"),
    (r#"!getdagarg<string>(!setdagarg((pair "x":$a), "a", "y"), 0) # !size((pair 1, 2))"#, "y2"),
];

#[test]
fn expressions_have_their_values() {
    for (expression, value) in CASES {
        let definitions = read(&format!("{DECLARATIONS} def A : ToyOp<\"a\"> {{ let summary = {expression}; }}"));
        assert_eq!((summary(&definitions, "toy.a"), problems(&definitions)), (Some(*value), vec![]), "{expression}");
    }
}

#[test]
#[ignore = "needs llvm-tblgen"]
fn in_llvm_tblgen_gives_those_values_too() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let filecheck = std::env::var("FILECHECK").unwrap_or("FileCheck".into());
    for (expression, value) in CASES {
        std::fs::write(&file, format!("{DECLARATIONS} def A {{ string summary = {expression}; }}")).unwrap();
        let ran = Command::new(filecheck.replace("FileCheck", "llvm-tblgen")).arg(file.path()).output().unwrap();
        let printed =
            String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).replace("[{", "\"").replace("}]", "\"");
        assert!(printed.contains(&format!(" summary = \"{value}\";")), "{expression}: {printed}");
    }
}

#[test]
fn a_later_let_wins_and_fields_see_the_last_value() {
    let definitions = read(
        r#"class Sized<string m> : ToyOp<m> { int bits = 8; defvar unit = " bits"; let summary = bits # unit; }
        def A : Sized<"a">;
        let bits = 16 in {
          def B : Sized<"b">;
          let bits = 24 in def C : Sized<"c">;
          def D : Sized<"d"> { let bits = 32; let append summary = "!"; }
        }"#,
    );
    let summaries = ["toy.a", "toy.b", "toy.c", "toy.d"].map(|name| summary(&definitions, name).unwrap());
    assert_eq!(summaries, ["8 bits", "16 bits", "24 bits", "32 bits!"]);
}

#[test]
fn loops_conditions_and_multiclasses_unroll() {
    let definitions = read(
        r#"foreach i = 1...3 in { defvar twice = !mul(i, 2); if !ne(i, 2) then def Load#i : ToyOp<"load" # twice>; }
        foreach i = {7-8} in if !eq(i, 7) then def : ToyOp<"seven">; else def : ToyOp<"eight">;
        class Noted { string summary = "noted"; }
        multiclass Signed<string m> { def S : ToyOp<m # "s">; def U#NAME : ToyOp<m # "u">; }
        multiclass All<string m> : Signed<m> { defm Wide : Signed<"w" # m>; }
        defm Div : All<"div">, Noted;"#,
    );
    let found = Vec::from_iter(definitions.iter().map(|entry| (&entry.name[4..], &*entry.record, entry.line)));
    let wanted = [
        ("divs", "DivS", 7),
        ("divu", "UDiv", 7),
        ("eight", "", 3),
        ("load2", "Load1", 2),
        ("load6", "Load3", 2),
        ("seven", "", 3),
        ("wdivs", "DivWideS", 7),
        ("wdivu", "UDivWide", 7),
    ];
    assert_eq!(found, wanted);
    assert_eq!(summary(&definitions, "toy.wdivu"), Some("noted"));
}

#[test]
fn the_preprocessor_and_comments_hide_text() {
    let definitions = read(
        "#define ON\n#ifdef ON\ndef : ToyOp<\"a\">;\n#ifndef ON\n\" no TableGen\n#endif\n#else\n\
        def : ToyOp<\"b\">;\n#endif // ON\n/* /* */ def : ToyOp<\"c\">; */ // def : ToyOp<\"d\">;",
    );
    assert_eq!((names(&definitions), problems(&definitions)), (vec!["toy.a"], vec![]));
}

#[test]
fn what_is_unknown_costs_only_itself() {
    let definitions = read(
        r#"def A : ToyOp<"a", !listconcat(missingTraits, [Pure])>, MissingClass<1> {
          let summary = !newoperator(1) # "x";
          let description = "kept";
          let arguments = !con((ins I32:$first), Missing.arguments);
        }"#,
    );
    let entry = definitions.get("toy.a").unwrap();
    assert_eq!((&entry.summary, entry.description.as_deref()), (&None, Some("kept")));
    assert_eq!(Vec::from_iter(entry.operands.iter().map(|it| it.name.as_deref())), [Some("first"), None]);
    assert_eq!((&entry.traits, problems(&definitions)), (&vec!["Pure".to_owned()], vec![]));
}
