//! What an entry holds, with none of LLVM's files at hand.

use mlir_tablegen::{Kind, Member};

use crate::{names, read};

const DIALECT: &str = r#"
def Mode : I32EnumAttr<"Mode", "how to round", [I32EnumAttrCase<"Up", 0, "up">, I32EnumAttrCase<"down", 1>]>;
def ModeAttr : EnumAttr<Toy, Mode, "mode">;
def Token : TypeDef<Toy, "Token"> { let mnemonic = "token"; }
def Box : TypeDef<Toy, "Box"> { let mnemonic = "box"; let parameters = (ins "int":$size); }
def Hidden : TypeDef<Toy, "Hidden">;
def RoundOp : ToyOp<"round", [Pure, AllTypesMatch<["x", "y"]>]> {
  let summary = "Rounds a tensor<f32>";
  let description = [{
    Rounds `tensor<f32>`, as in ![a chart](chart.png):

        %y = toy.round %x : tensor<f32>
  }];
  let arguments = (ins Arg<F32, "the input">:$x, Variadic<AnyTypeOf<[I1, Box]>>:$more,
                       OptionalAttr<ModeAttr>:$mode, UnitProp:$exact, PDL_Attribute:$handle);
  let results = (outs F32:$y);
  let assemblyFormat = "$x `:` type($x)";
}
def FoldPass : Pass<"toy-fold", "ModuleOp"> {
  let options = [Option<"depth", "max-depth", "int", "3", "How deep">];
}
"#;

#[test]
fn each_kind_has_the_name_that_users_write() {
    let definitions = read(DIALECT);
    assert_eq!(names(&definitions), ["!toy.box", "!toy.token", "#toy.mode", "--toy-fold", "toy.round"]);
    let kinds = Vec::from_iter(definitions.iter().map(|entry| entry.kind));
    assert_eq!(kinds, [Kind::Type, Kind::Type, Kind::Attribute, Kind::Pass, Kind::Operation]);
    let round = definitions.get("toy.round").unwrap();
    assert_eq!((round.line, round.column, &*round.record), (8, 5, "RoundOp"));
    let named = |members: &[Member]| Vec::from_iter(members.iter().flat_map(|it| it.name.clone()));
    assert_eq!(named(&round.operands), ["x", "more", "handle"]);
    assert_eq!(named(&round.attributes), ["mode", "exact"]);
}

#[test]
fn a_page_shows_everything_and_keeps_text_as_text() {
    let wanted = r#"`toy.round` (operation)

Rounds a tensor&lt;f32>

**Operands**
- `x: F32` — the input
- `more: Variadic<AnyTypeOf<[I1, Box]>>`
- `handle: PDL_Attribute`

**Results**
- `y: F32`

**Attributes**
- `mode: OptionalAttr<ModeAttr>` — up | down
- `exact: UnitProp`

**Syntax**
```text
$x `:` type($x)
```

**Traits** `Pure`, `AllTypesMatch<["x", "y"]>`

---

Rounds `tensor<f32>`, as in !&#91;a chart](chart.png):

    %y = toy.round %x : tensor<f32>"#;
    let definitions = read(DIALECT);
    assert_eq!(definitions.get("toy.round").unwrap().markdown(), wanted);
    let sections = |name| definitions.get(name).unwrap().sections();
    assert_eq!(sections("--toy-fold"), [("Options", vec!["max-depth: int = 3 — How deep".to_owned()])]);
    assert_eq!(sections("!toy.box"), [("Parameters", vec!["size: int".to_owned()])]);
}

#[test]
fn a_result_has_a_type_only_if_no_other_is_allowed() {
    let definitions = read(&format!(
        r#"{DIALECT} def Byte : TypeAlias<UI<8>>;
        def A : ToyOp<"a"> {{ let results = (outs Index, Res<Token>, Box, Byte, AnyType); }}
        def B : ToyOp<"b"> {{ let results = (outs I1, Variadic<I32>, BF16); }}"#
    ));
    let types =
        |name, count| Vec::from_iter((0..count).map(|at| definitions.get(name).unwrap().result_type(at, count)));
    assert_eq!(types("toy.a", 5), [Some("index"), Some("!toy.token"), None, Some("ui8"), None]);
    assert_eq!(types("toy.a", 1), [None]);
    assert_eq!(types("toy.b", 2), [Some("i1"), Some("bf16")]);
    assert_eq!(types("toy.b", 3), [Some("i1"), None, Some("bf16")]);
}

#[test]
fn a_bare_name_takes_the_dialect_of_the_operation_around_it() {
    let definitions = read(
        r#"def Func : Dialect { let name = "func"; }
        def : Op<Func, "return">;
        def : ToyOp<"return">;
        def : ToyOp<"kernel">;
        def : ToyOp<"host"> { let extraClassDeclaration = [{ StringRef getDefaultDialect() { return "func"; } }]; }"#,
    );
    let find = |name, around: &[&str]| definitions.operation(name, around).map(|entry| &*entry.name);
    assert_eq!(find("return", &[]), Some("func.return"));
    assert_eq!(find("return", &["scf.if", "toy.kernel"]), Some("toy.return"));
    assert_eq!(find("return", &["toy.host"]), Some("func.return"));
    assert_eq!(find("kernel", &[]), None);
}

#[test]
fn a_pass_is_found_by_its_flag_or_its_class() {
    let definitions = read(DIALECT);
    for name in ["toy-fold", "-toy-fold", "--toy-fold=max-depth=1", "FoldPass", "Fold", "mlir::toy::FoldPass"] {
        assert_eq!(definitions.pass(name).map(|pass| &*pass.name), Some("--toy-fold"), "{name}");
    }
    assert!(definitions.pass("RoundOp").is_none());
}

#[test]
fn operations_on_base_classes_of_llvm_are_named_too() {
    let definitions = read(
        r#"def A : LLVM_OpBase<Toy, "low", []>;
        def B : Op<Transform_Dialect, "toy.tile">;
        def C : Op<Missing_Dialect, "lost">;"#,
    );
    assert_eq!(names(&definitions), ["toy.low", "transform.toy.tile"]);
}
