//! Messages, searches, traces, and the comparison of two runs.

use mlir_syntax::diff::{Change, Locations};
use mlir_syntax::log::{Severity, Steps};

use super::history::{function, log, module};
use super::{parting, show, steps};

/// Each item is a header, or a message if it has a colon. Gives the texts of each step's messages.
fn messages(items: &[&str]) -> Vec<String> {
    let item = |item: &&str| if item.contains(':') { format!("{item}\n") } else { log(&[(item, "module {\n}")]) };
    let text: String = items.iter().map(item).collect();
    let mut steps = Steps::new(text.as_bytes(), Locations::Ignored);
    let said = steps.by_ref().map(Result::unwrap).map(|step| {
        step.messages.iter().map(|message| &*message.text).collect::<String>() + if step.failed { "!" } else { "" }
    });
    let said: Vec<_> = said.collect();
    said.into_iter().chain(steps.stray_messages().iter().map(|message| format!("stray {}", message.text))).collect()
}

#[test]
fn a_message_belongs_to_the_pass_during_which_it_was_printed() {
    assert_eq!(
        messages(&["warning: a", "After A", "After B", "error: c", "After C Failed", "error: d"]),
        ["a", "", "cd!"]
    );
    assert_eq!(messages(&["Before A", "warning: a", "Before B", "error: b"]), ["a", "b!"]);
    assert_eq!(messages(&["Before A", "warning: a", "After A", "Before B", "After B"]), ["a", "a", "", ""]);
    assert_eq!(messages(&["After A", "error: late"]), ["", "stray late"]);
    // With threads, the message comes once every function is done.
    assert_eq!(messages(&["After A Failed", "After A", "error: a"]), ["a!", ""]);
}

#[test]
fn a_message_has_its_excerpt_and_its_notes() {
    let full = "in.py:2:8: error: not bufferized\n  x = y\n  ^\nin.py:2:8: note: see current operation: x.set";
    let step =
        &steps(&format!("{}{full}\n{}", log(&[("After A", "module {\n}")]), log(&[("After B Failed", "module {\n}")])))
            [1];
    let [message] = &step.messages[..] else { panic!("{step:?}") };
    assert_eq!((message.severity, message.line, message.location.as_deref()), (Severity::Error, 5, Some("in.py:2:8")));
    assert_eq!((&*message.text, &*message.full), ("not bufferized", full));
}

#[test]
fn types_attributes_and_aliases_are_found_as_whole_tokens() {
    let after = "#in = #x.mma<{v = 2}>\n#out = #x.dot<#in>\nmodule {\n  tensor.empty : tensor<4xf64, #out>\n  \
        x.a {unroll = 2, \"x.num-warps\" = 4, kind = \"fast\", m = #arith.flag<a>} : tensor<4xf64>\n}";
    let step = &steps(&log(&[("After A", &module(&["x.a : f32"])), ("After B", after)]))[1];
    let terms = step.terms();
    for (text, wanted) in [
        ("f64", 2),
        ("f6", 0),
        ("unroll", 1),
        ("unroll = 2", 1),
        ("unroll = 3", 0),
        ("fast", 1),
        ("x.num-warps", 1),
        ("#in", 1),
        ("#x.mma", 1),
        ("x.mma", 1),
        ("#x.mma<{v=2}>", 1),
        ("tensor<4xf64>", 1),
        ("tensor", 1),
        ("arith", 0),
    ] {
        assert_eq!(step.count(text), [Some(0), Some(wanted)], "{text}");
        assert_eq!(terms.iter().any(|(term, _)| term == text), wanted > 0 && !text.contains("v=2"), "{text}");
    }
    for (term, counts) in terms {
        assert_eq!(step.count(&term), counts.map(Some), "{term}");
    }
}

#[test]
fn an_alias_is_found_where_a_function_writes_it_out() {
    let first = format!("#map = affine_map<(d0) -> (d0)>\n{}", module(&["x.func @f {\n  x.a #map\n  x.b #map\n}"]));
    let step = &steps(&log(&[("After A", &first), ("After B", "x.func @f {\n  x.a affine_map<(d0) -> (d0)>\n}")]))[1];
    assert_eq!(step.count("#map"), [Some(2), Some(1)]);
    assert!(step.terms().contains(&("#map".into(), [2, 1])));
}

#[test]
fn a_line_of_source_is_traced_by_its_locations() {
    let before = "module {\n  x.high loc(\"/src/net.py\":3:1)\n  x.other loc(\"/src/subnet.py\":3:1)\n  x.later loc(\"net.py\":30:3)\n}";
    let after = "module {\n  x.loop {\n    x.low loc(#b)\n  } loc(\"net.py\":2:1 to 4:9)\n}\n\
        #a = loc(\"/src/net.py\":3:7)\n#b = loc(callsite(\"f\"(#a) at \"main.py\":1:1))";
    let steps = steps(&log(&[("After A", before), ("After B", after), ("After C", "module {\n}")]));
    let trace = steps[1].trace("net.py", 3).unwrap();
    let lines = Vec::from_iter(trace.lines.iter().map(|line| (line.change, line.text.split(' ').next().unwrap())));
    assert_eq!(lines, [(Change::Removed, "x.high"), (Change::Added, "x.loop"), (Change::Added, "x.low")]);
    assert_eq!(steps[1].trace("main.py", 1).unwrap().counts, [Some(0), Some(1)]);
    assert_eq!(steps[1].trace("other/src/net.py", 30).unwrap().counts, [Some(1), Some(0)]);
    assert_eq!(super::steps(&log(&[("After A", "module {\n}")]))[0].trace("net.py", 3), None);
}

#[test]
fn two_runs_part_at_the_first_pass_that_leaves_other_ir() {
    let run = |passes: &[(&str, u32)]| {
        steps(&String::from_iter(
            passes.iter().map(|(pass, value)| log(&[(&format!("After {pass}"), &function("@f", *value))])),
        ))
    };
    let good = run(&[("A", 1), ("B", 2), ("C", 3)]);
    let part = |passes: &[(&str, u32)]| parting([&good, &run(passes)]);
    assert_eq!(part(&[("A", 1), ("Extra", 1), ("B", 2), ("B", 2), ("C", 3)]), None);
    assert_eq!(part(&[("A", 1), ("Other", 2), ("C", 3)]), None);
    assert_eq!(part(&[("A", 1), ("Extra", 1), ("B", 7), ("C", 3)]), Some([Some(2), Some(3)]));
    assert_eq!(part(&[("A", 1), ("Extra", 7), ("B", 8), ("C", 9)]), Some([None, Some(2)]));
    assert_eq!(part(&[("A", 1), ("B", 2)]), Some([Some(3), None]));
    assert_eq!(part(&[("A", 1), ("B Failed", 2)]), Some([Some(2), Some(2)]));
    assert_eq!(show(&good[1].diff_against(&run(&[("B", 7)])[0], 0)), ["-x.set «2»", "+x.set «7»"]);
}

#[test]
fn a_crash_is_the_failure_of_the_pass_that_was_running() {
    let crash = "x-opt: a.cpp:3: void f(): Assertion `done' failed.";
    assert_eq!(messages(&["Before A", "Before B", crash, "Stack dump:"]), ["".into(), format!("{crash}!")]);
    assert_eq!(messages(&["After A", "LLVM ERROR: no"]), ["", "stray LLVM ERROR: no"]);
}

#[test]
fn a_pretty_location_with_a_folder_is_traced() {
    let steps = steps(&log(&[("After A", "x.func @f {\n  x.a %0 : i32 lib/net.py:3:1\n} in.mlir:1:1")]));
    assert_eq!(steps[0].trace("lib/net.py", 3).unwrap().counts, [None, Some(1)]);
}

#[test]
fn runs_that_dump_the_same_in_another_order_do_not_part() {
    let [one, two] = [1, 2].map(|value| function("@f", value));
    let [first, second] =
        [[&one, &two], [&two, &one]].map(|[first, second]| steps(&log(&[("After A", first), ("After A", second)])));
    assert_eq!(parting([&first, &second]), None);
}
