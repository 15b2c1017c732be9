use mlir_syntax::log::{Header, When};

use super::{show, steps};

pub fn log(dumps: &[(&str, &str)]) -> String {
    dumps.iter().map(|(header, body)| format!("// -----// IR Dump {header} //----- //\n{body}\n\n")).collect()
}

/// For each dump `+` if its pass changed the IR, `=` if not, and `?` if that is not known.
pub fn verdicts(log: &str) -> String {
    steps(log).iter().map(|step| step.changed.map_or('?', |changed| if changed { '+' } else { '=' })).collect()
}

pub fn function(name: &str, value: u32) -> String {
    format!("x.func {name} {{\n  x.keep\n  x.set {value}\n}}")
}

pub fn module(members: &[&str]) -> String {
    format!("module {{\n  {}\n}}", members.join("\n").replace('\n', "\n  "))
}

#[test]
fn headers_of_every_release_are_read() {
    for (line, title) in [
        ("// -----// IR Dump Before CSE (cse) //----- //", "Before CSE (cse)"),
        ("// -----// IR Dump After CSEPass: cse{a={b: 1} c=2} //----- //", "After CSEPass (cse)"),
        ("// -----// IR Dump After CSEPass Failed: cse //----- //", "After CSEPass (cse), failed"),
        ("// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //", "After CSE (cse) on @f"),
        ("// -----// IR Dump After (anonymous namespace)::P () //----- //", "After (anonymous namespace)::P"),
        ("// *** IR Dump After CSE Failed *** ('func' operation: @f)", "After CSE on @f, failed"),
    ] {
        assert_eq!(Header::parse(line.as_bytes()).unwrap().to_string(), title);
    }
    let header = Header::parse(b"// -----// IR Dump After P: p{a=1} ('builtin.module' operation) //----- //").unwrap();
    assert_eq!((header.when, header.options.as_deref()), (When::After, Some("a=1")));
    assert_eq!((header.operation.as_deref(), header.symbol), (Some("builtin.module"), None));
    assert_eq!(Header::parse(b"// -----// IR Dump Af"), None);
}

#[test]
fn a_function_is_followed_into_and_out_of_its_module() {
    let [f1, f2, g1, g2] = [("@f", 1), ("@f", 2), ("@g", 1), ("@g", 2)].map(|(name, value)| function(name, value));
    let text = log(&[
        ("After A", &module(&[&f1, &g1])),
        ("After B", &f2),
        ("After B", &g1),
        ("After C", &module(&[&f2, &g1])),
        ("After D", &f1),
        ("After E", &module(&[&f1, &g2])),
    ]);
    assert_eq!(verdicts(&text), "?+==++");
    let steps = steps(&text);
    let first = &steps[1].diff(0)[0].lines;
    assert_eq!(
        [(first[0].line, &*first[0].text), (first[1].line, &*first[1].text)],
        [(5, "  x.set 1"), (16, "  x.set 2")]
    );
    assert_eq!(steps[5].diff(0)[0].within.as_deref(), Some("x.func @g"));
    assert_eq!(show(&steps[5].diff(0)), ["-x.set «1»", "+x.set «2»"]);
    assert_eq!((steps[0].operations, steps[1].operations), (7, 3));
}

#[test]
fn a_module_pass_is_not_blamed_for_the_function_passes_after_it() {
    let [f1, f2, f3, g] = [("@f", 1), ("@f", 2), ("@f", 3), ("@g", 1)].map(|(name, value)| function(name, value));
    let (first, second) = (module(&[&f1, &g]), module(&[&f2, &g]));
    assert_eq!(verdicts(&log(&[("Before M", &first), ("Before F", &f1), ("Before N", &second)])), "=+?");
    assert_eq!(verdicts(&log(&[("Before M", &first), ("Before F", &f2), ("Before N", &second)])), "+=?");
    assert_eq!(verdicts(&log(&[("Before M", &first), ("Before F", &f1), ("Before N", &module(&[&f1]))])), "+=?");
    assert_eq!(verdicts(&log(&[("Before M", &first), ("Before F", &f1), ("Before G", &f3)])), "?+?");
    assert_eq!(verdicts(&log(&[("Before F", &f1), ("Before M", &second), ("After M", &second)])), "+==");
}

#[test]
fn operations_of_one_name_are_told_apart() {
    let inner = |name, value| module(&[&function(name, value), &function("@shared", value)]);
    let all = |a, b| module(&[&inner("@a", a), &inner("@b", b)]).replace("  module", "  builtin.module");
    let text = log(&[
        ("After A", &all(1, 2)),
        ("After B", &inner("@b", 1)),
        ("After B", &inner("@a", 1)),
        ("After C", &all(1, 1)),
    ]);
    assert_eq!(verdicts(&text), "?+==");
}

#[test]
fn a_pass_changes_each_of_two_equal_operations() {
    let [old, new] = [1, 2].map(|value| function("", value));
    let text = log(&[
        ("After A", &module(&[&old, &old])),
        ("After B", &new),
        ("After B", &new),
        ("After C", &module(&[&new, &new])),
    ]);
    assert_eq!(verdicts(&text), "?++=");
}

#[test]
fn a_nested_module_is_not_taken_for_the_one_around_it() {
    let target = |value| format!("x.target @t {{\n{}\n}}", module(&[&function("@f", value), &function("@g", 1)]));
    let text =
        log(&[("After A", &module(&[&target(1)])), ("After B", &target(2)), ("After C", &module(&[&target(2)]))]);
    assert_eq!(verdicts(&text), "?+=");
    let inner = module(&[&function("@f", 1)]);
    assert_eq!(verdicts(&log(&[("After A", &inner), ("After B", &module(&[&inner, "x.other"]))])), "??");
}

#[test]
fn passes_at_any_depth_are_blamed_for_their_own_changes() {
    let mut random = fastrand::Rng::with_seed(14);
    for targets in [1, 2, 3].repeat(4) {
        let mut values = vec![0; targets];
        let (mut text, mut wanted) = (String::new(), String::new());
        for pass in 0..25 {
            let (depth, chosen, changes) =
                (if pass == 0 { 0 } else { random.u8(..4) }, random.usize(..targets), random.bool());
            values[chosen] += u32::from(changes);
            let function = |at: usize| function(&format!("@f{at}"), values[at]);
            let target = |at| format!("x.target @t{at} {{\n{}\n}}", module(&[&function(at)]));
            let body = match depth {
                0 => module(&[&(0..targets).map(target).collect::<Vec<_>>().join("\n")]),
                1 => target(chosen),
                2 => module(&[&function(chosen)]),
                _ => function(chosen),
            };
            text += &log(&[(&format!("After P{pass}"), &body)]);
            wanted.push(if changes { '+' } else { '=' });
        }
        assert_eq!(verdicts(&text)[1..], wanted[1..], "{text}");
    }
}

#[test]
fn what_a_compiler_prints_after_a_dump_is_no_change() {
    let body = module(&[&function("@f", 1)]);
    for rest in ["\nStack dump:\n0.\tProgram arguments: x", "\n[1/3] Building a.o", "\n\n===--===\n  0.1 ( 9%)  CSE"] {
        assert_eq!(
            verdicts(&log(&[("After A", &body), ("After B", &(body.clone() + rest)), ("After C", &body)])),
            "?=="
        );
    }
}

#[test]
fn a_dump_that_is_cut_after_its_last_brace_is_not_whole() {
    for (whole, cut) in [("x.f {\n} loc(#l)", "x.f {\n} l"), ("\"x.f\"() ({\n}) : () -> ()", "\"x.f\"() ({\n})")] {
        assert_eq!(verdicts(log(&[("After A", whole), ("After B", cut)]).trim_end()), "??");
        assert_eq!(verdicts(log(&[("After A", whole), ("After B", whole)]).trim_end()), "?=");
    }
}

#[test]
fn a_result_ends_a_run() {
    let [first, second] = [1, 2].map(|value| module(&[&function("@f", value)]));
    assert_eq!(verdicts(&format!("{}{first}\n\n{}", log(&[("After A", &first)]), log(&[("After B", &second)]))), "??");
}

#[test]
fn a_log_that_is_cut_off_anywhere_blames_no_pass_wrongly() {
    let body = format!("#map = 1\n{}", module(&[&function("@f(%a: i32)", 1)]));
    let (text, next) = (log(&[("After A", &body), ("After B", &body)]), log(&[("After C", &module(&[]))]));
    let second = text.rfind("#map").unwrap();
    for end in second..text.len() {
        let is_whole = end >= text.trim_end().len();
        assert_eq!(verdicts(&text[..end]), if is_whole { "?=" } else { "??" }, "{}", &text[second..end]);
        assert_eq!(verdicts(&format!("{}{next}", &text[..end])), if is_whole { "?=+" } else { "???" });
    }
}

#[test]
fn operations_and_symbols_are_counted_by_whole_words() {
    let (before, after) = (module(&["scf.forall"]), module(&["scf.for", &function("@main_0", 1)]));
    let step = &steps(&log(&[("After A", &before), ("After B", &after)]))[1];
    for (text, wanted) in
        [("scf.for", [0, 1]), ("scf", [1, 1]), ("@main", [0, 0]), ("main", [0, 1]), ("@main_0", [0, 1])]
    {
        assert_eq!(step.count(text), wanted.map(Some), "{text}");
    }
}

fn named(name: &str, members: &[&str]) -> String {
    module(members).replacen("module", &format!("module {name}"), 1)
}

#[test]
fn the_order_of_the_dumps_tells_two_functions_of_one_name_apart() {
    let [one, two] = [1, 2].map(|value| function("@f", value));
    let all = |a: &str, b: &str| module(&[&named("@a", &[a]), &named("@b", &[b])]);
    let (first, last) = (all(&one, &two), all(&one, &one));
    assert_eq!(
        verdicts(&log(&[("After M", &first), ("After F", &one), ("After F", &one), ("After N", &last)])),
        "?=+="
    );
    assert_eq!(
        verdicts(&log(&[("Before M", &first), ("Before F", &one), ("Before F", &two), ("Before N", &last)])),
        "==+?"
    );
    let twice = [("After M", &*first), ("After F", &one), ("After F", &one), ("After F", &one), ("After F", &one)];
    assert_eq!(verdicts(&log(&twice)), "?==+=");
    // No dump has shown the modules yet.
    assert_eq!(verdicts(&log(&[("After F", &one), ("After F", &two), ("After M", &last)])), "??+");
    assert_eq!(verdicts(&log(&[("Before F", &two), ("Before M", &module(&[&named("@a", &[&one]), &two]))])), "??");
    // One dump for two functions: either the first stayed, or the second changed.
    assert_eq!(verdicts(&log(&[("After M", &first), ("After F", &one), ("After N", &last)])), "???");
}

#[test]
fn the_first_dump_of_a_module_shows_a_change_to_its_functions() {
    let [f1, f2, g] = [("@f", 1), ("@f", 2), ("@g", 1)].map(|(name, value)| function(name, value));
    let text = log(&[("After A", &f1), ("After A", &g), ("After B", &module(&[&f2, &g]))]);
    assert_eq!(show(&steps(&text)[2].diff(0)), ["-x.set «1»", "+x.set «2»"]);
    assert_eq!(verdicts(&log(&[("After A", &f1), ("After B", &module(&[&f1, &g]))])), "??");
}

#[test]
fn a_dump_from_within_a_pass_gets_a_row_and_counts_for_that_pass() {
    let [old, new] = [1, 2].map(|value| module(&[&function("@f", value)]));
    let inner = format!("// -----// Pipeliner internal IR Dump After: Expand\n{new}\n\n");
    let around = |first, last| log(&[(first, &old)]) + &inner + &log(&[(last, &new)]);
    assert_eq!(verdicts(&around("After A", "After P")), "?++");
    assert_eq!(verdicts(&around("Before P", "Before Q")), "++?");
    assert_eq!(verdicts(&(log(&[("Before P", &old)]) + &inner)), "++");
    assert_eq!(steps(&inner)[0].name(), "Expand");
}

#[test]
fn dialects_are_counted_in_the_whole_program() {
    let totals = |dumps: &[(&str, &str)]| {
        let (steps, mut counts) = (steps(&log(dumps)), std::collections::HashMap::new());
        let totals = steps.iter().map(|step| {
            counts.extend(step.dialect_changes());
            counts.values().sum::<usize>()
        });
        totals.collect::<Vec<_>>()
    };
    let [f, g] = ["@f", "@g"].map(|name| function(name, 1));
    let (whole, aside) = (module(&[&f, &g]), named("@aside", &["y.other"]));
    assert_eq!(
        totals(&[("After A", &f), ("After A", &g), ("After B", &whole), ("After C", "x.func @g {\n}")]),
        [3, 6, 7, 5]
    );
    assert_eq!(totals(&[("After A", &whole), ("After B", &aside), ("After C", &whole)]), [7, 7, 7]);
}

#[test]
fn a_module_that_shrinks_is_not_taken_for_the_one_within_it() {
    let (inner, large) = (module(&[&function("@g", 1)]), "x.func @h {\n  x.a\n  x.b\n  x.c\n  x.d\n  x.e\n  x.f\n}");
    let steps = steps(&log(&[("After A", &module(&[&inner, large])), ("After B", &module(&[&inner]))]));
    assert_eq!(steps[1].count("@h"), [Some(1), Some(0)]);
}
