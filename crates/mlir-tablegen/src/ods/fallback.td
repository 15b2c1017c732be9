// Stands in for MLIR's own .td files where a checkout lacks them. It has only the classes and the fields that
// name a definition or fill its page. Parameters keep MLIR's names, since an argument may be given by name.

class Dialect { string name = ?; }
class Documented<string text = ""> { string summary = text; string description = ""; }

// Operations
class Op<Dialect dialect, string mnemonic, list<Trait> props = []> : Documented {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  list<Trait> traits = props;
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);
  string assemblyFormat = ?;
  code extraClassDeclaration = ?;
}
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }
class OpVariable<Constraint inner, string text> : Documented<text> { Constraint constraint = inner; }
class Arg<Constraint constraint, string desc = ""> : OpVariable<constraint, desc>;
class Res<Constraint constraint, string desc = ""> : OpVariable<constraint, desc>;

// Constraints
class TypeConstraint<Pred predicate = ?, string summary = ""> : Documented<summary>;
class Type<Pred condition, string descr = ""> : TypeConstraint<condition, descr>;
class DialectType<Dialect d, Pred condition, string descr = ""> : Type<condition, descr>;
class TypeAlias<Type t, string summary = t.summary> : Type<?, summary>;
class Variadic<Type type> : TypeConstraint;
class VariadicOfVariadic<Type type> : Variadic<type>;
class Optional<Type type> : TypeConstraint;
class AttrConstraint<Pred predicate = ?, string summary = ""> : Documented<summary>;
class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary>;
class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary>;
class OptionalAttr<Attr attr> : Attr<?, attr.summary> { Attr baseAttr = attr; }
class DefaultValuedAttr<Attr attr, string val> : OptionalAttr<attr>;
class DefaultValuedOptionalAttr<Attr attr, string val> : OptionalAttr<attr>;

// Types and attributes
class AttrOrTypeDef<Dialect owner, list<Trait> given> {
  Dialect dialect = owner;
  list<Trait> traits = given;
  string mnemonic = ?;
  dag parameters = (ins);
  string assemblyFormat = ?;
  bit hasCustomAssemblyFormat = 0;
}
class TypeDef<Dialect dialect, string name, list<Trait> traits = []> : TypeConstraint, AttrOrTypeDef<dialect, traits>;
class AttrDef<Dialect dialect, string name, list<Trait> traits = []> : AttrConstraint, AttrOrTypeDef<dialect, traits>;
class AttrOrTypeParameter<string type, string desc = ""> : Documented<desc> { string cppType = type; }
class AttrParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;
class TypeParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc>;
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins ArrayRefParameter<eltName>:$value);
}

// Enumerations
class EnumInfo<string name, string summary, list<EnumCase> cases> : AttrConstraint<?, summary> {
  string className = name;
  list<EnumCase> enumerants = cases;
}
class IntEnumAttr<I intType, string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class BitEnumAttr<I intType, string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I32Enum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I64Enum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I32BitEnum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I64BitEnum<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I32EnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I64EnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I8BitEnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<EnumCase> cases> : EnumInfo<name, summary, cases>;
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
}

// Passes
class PassBase<string passArg> : Documented { string argument = passArg; list<Option> options = []; }
class Pass<string passArg> : PassBase<passArg>;
class InterfacePass<string passArg> : PassBase<passArg>;
class Option<string varName, string arg, string valueType, string default, string desc> {
  string argument = arg;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
}
class ListOption<string varName, string arg, string valueType, string desc> : Option<varName, arg, valueType, "", desc>;

// The one dialect of MLIR to which other projects add operations.
def Transform_Dialect : Dialect { let name = "transform"; }
class TransformDialectOp<string mnemonic, list<Trait> traits = []> : Op<Transform_Dialect, mnemonic, traits>;
