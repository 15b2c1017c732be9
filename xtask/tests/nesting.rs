//! Our trees against LLVM's parser, on random modules of its dialects in random layouts.

use std::fmt::Write;

use fastrand::Rng;
use mlir_syntax::Document;
use xshell::{Shell, cmd};

/// In these, `$r` is a new name, `$i`, `$f`, `$c`, `$t` and `$m` are values in scope of the types `index`, `f32`,
/// `i1`, a tensor and a memref, and `$b` is any number of further operations. A line that starts with `$i =`
/// brings a value of that type into scope.
const OPERATIONS: &[&str] = &[
    "$i = arith.constant 7 : index",
    "$f = arith.constant -1.5e3 : f32",
    "$t = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>",
    "$i = arith.addi $i, $i overflow<nsw> : index",
    "$f = arith.mulf $f, $f fastmath<fast> {note = \"a } b\", unit} : f32",
    "$c = arith.cmpi slt, $i, $i : index",
    "$f = arith.select $c, $f, $f : f32",
    "$r, $r = arith.mului_extended $i, $i : index",
    "$i = affine.apply affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>(%i)[%i]",
    "$f = memref.load $m[$i] : memref<4xf32>",
    "memref.store $f, $m[$i] : memref<4xf32>",
    "memref.copy $m, $m : memref<4xf32> to memref<4xf32>",
    "$r = memref.subview $m[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>",
    "$t = tensor.insert $f into $t[$i] : tensor<4xf32>",
    "$r = vector.transfer_read $m[$i], $f {in_bounds = [true]} : memref<4xf32>, vector<4xf32>",
    "vector.print str \"a { b\"",
    "cf.assert $c, \"it holds\"",
    "$f = func.call @outside($f) : (f32) -> f32",
    "$r = llvm.mlir.constant(1 : i32) : i32",
    "gpu.barrier",
    "scf.if $c { $b }",
    "$f = scf.if $c -> f32 { $b scf.yield $f : f32 } else { $b scf.yield $f : f32 }",
    "scf.for $r = $i to $i step $i { $b }",
    "$f = scf.for $r = $i to $i step $i iter_args($r = $f) -> f32 { $b scf.yield $f : f32 }",
    "scf.parallel ($r, $r) = (%i, %i) to ($i, $i) step (%i, %i) { $b scf.reduce }",
    "$f = scf.while ($r = $f) : (f32) -> f32 { $b scf.condition($c) $f : f32 } do { ^go($r: f32): $b scf.yield $f : f32 }",
    "scf.index_switch $i case 2 { $b scf.yield } default { scf.yield }",
    "scf.execute_region { $b cf.cond_br $c, ^a, ^b($f : f32) ^a: $b cf.br ^b($f : f32) ^b($r: f32): scf.yield }",
    "affine.for $r = 0 to 8 step 2 { $b }",
    "affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) { $b } else { $b }",
    "$t = tensor.generate { ^each($r: index): $b tensor.yield $f : f32 } : tensor<4xf32>",
    "$t = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = [\"parallel\"]} \
     ins($f : f32) outs($t : tensor<4xf32>) { ^each($r: f32, $r: f32): $b linalg.yield $f : f32 } -> tensor<4xf32>",
    "omp.parallel { $b omp.terminator }",
    "$r = async.execute { $b async.yield }",
];

struct Generator {
    random: Rng,
    text: String,
    names: usize,
}

impl Generator {
    /// `scope` holds each value with the letter of its type.
    fn operations(&mut self, mut scope: Vec<(char, String)>, depth: usize) {
        for _ in 0..self.random.usize(..6 - depth) {
            let choices = OPERATIONS.iter().filter(|template| depth < 3 || !template.contains("$b"));
            let template = self.random.choice(choices.collect::<Vec<_>>()).unwrap();
            let mut parts = template.split('$');
            let mut result = None;
            self.text += parts.next().unwrap();
            for (at, part) in parts.enumerate() {
                let (letter, rest) = (part.chars().next().unwrap(), &part[1..]);
                let is_result = at == 0 && template.starts_with('$');
                if letter == 'b' {
                    self.operations(scope.clone(), depth + 1);
                } else if letter == 'r' || is_result {
                    self.names += 1;
                    write!(self.text, "%v{}", self.names).unwrap();
                    result = result.or(is_result.then(|| (letter, format!("%v{}", self.names))));
                } else {
                    let values: Vec<_> = scope.iter().filter(|(own, _)| *own == letter).collect();
                    self.text += &self.random.choice(values).unwrap().1;
                }
                self.text += rest;
            }
            self.text += "\n";
            scope.extend(result);
        }
    }
}

fn module(seed: u64) -> String {
    let mut generator = Generator { random: Rng::with_seed(seed), text: String::new(), names: 0 };
    generator.text += "func.func private @outside(f32) -> f32\n";
    for name in 0..12 {
        let arguments = "%i: index, %f: f32, %c: i1, %t: tensor<4xf32>, %m: memref<4xf32>";
        writeln!(generator.text, "func.func @f{name}({arguments}) {{").unwrap();
        generator.operations("ifctm".chars().map(|letter| (letter, format!("%{letter}"))).collect(), 0);
        generator.text += "return\n}\n";
    }
    generator.text
}

fn print(text: &str, flags: &[&str]) -> String {
    let (shell, program) = (Shell::new().unwrap(), std::env::var_os("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
    cmd!(shell, "{program} {flags...}").stdin(text).read().unwrap()
}

/// The depth and the name of each operation. A custom form may drop the dialect, and a terminator with no operands.
type Nesting = Vec<(usize, String)>;

fn entry(depth: usize, name: &str, has_operands: bool) -> Option<(usize, String)> {
    let name = name.rsplit('.').next()?;
    (has_operands || name != "yield").then(|| (depth, name.into()))
}

/// Read from the lines of the generic form, without our parser.
fn their_nesting(text: &str) -> Nesting {
    let listing = print(text, &["--mlir-print-op-generic"]);
    let line = |line: &str| {
        let code = line.trim_start();
        let (name, rest) = code.starts_with(['%', '"']).then(|| code.split_once('"'))??.1.split_once('"')?;
        entry((line.len() - code.len()) / 2, name, !rest.starts_with("()"))
    };
    listing.lines().filter_map(line).collect()
}

fn our_nesting(text: &str) -> Nesting {
    let document = Document::parse(text);
    assert_eq!(document.diagnostics(), [], "{text}");
    let entries = document.walk().filter_map(|operation| {
        let depth = std::iter::successors(operation.parent(), |parent| parent.parent()).count();
        entry(depth, &operation.name(), operation.operands().next().is_some())
    });
    entries.collect()
}

/// Breaks about one line in four at a space outside strings and angle brackets.
fn wrap(text: &str, comment: &str, random: &mut Rng) -> String {
    let mut wrapped = String::new();
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        let (mut depth, mut in_string, mut before) = (0, false, ' ');
        let spaces = line.char_indices().filter(|&(at, c)| {
            in_string ^= c == '"';
            depth += i32::from(c == '<') - i32::from(c == '>' && before != '-' && !line[at..].starts_with(">="));
            before = c;
            c == ' ' && at > indent && depth == 0 && !in_string
        });
        match random.choice(spaces.collect::<Vec<_>>()).filter(|_| random.u8(..4) == 0 && !line.contains("//")) {
            Some((at, _)) => writeln!(wrapped, "{}{comment}\n{:indent$}   {}", &line[..at], "", &line[at..]).unwrap(),
            None => writeln!(wrapped, "{line}").unwrap(),
        }
    }
    wrapped
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn in_llvm_random_modules_have_its_operations_in_any_form_and_layout() {
    for seed in 0..12 {
        let (source, random) = (module(seed), &mut Rng::with_seed(seed));
        let theirs = their_nesting(&source);
        assert!(theirs.len() > 40 && theirs.iter().any(|&(depth, _)| depth > 3), "seed {seed} is too plain");
        for flags in [&[][..], &["--mlir-print-op-generic"], &["--mlir-print-debuginfo", "--mlir-print-local-scope"]] {
            let printed = print(&source, flags);
            let flat: String = printed.lines().map(|line| format!("{}\n", line.trim_start())).collect();
            let wrapped = [wrap(&printed, "", random), wrap(&printed, " // why", random)];
            assert_eq!(their_nesting(&wrapped[1]), theirs, "wrapping changed the module of seed {seed}");
            for text in [printed, flat].iter().chain(&wrapped) {
                let ours = our_nesting(text);
                let at = ours.iter().zip(&theirs).take_while(|(ours, theirs)| ours == theirs).count();
                assert_eq!(ours.get(at), theirs.get(at), "operation {at} of seed {seed}:\n{text}");
            }
        }
    }
}
