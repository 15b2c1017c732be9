//! Shows on several threads that one large module has no fault.
//!
//! Its parts are parsed and checked alone. Their tables are then spliced, and names are resolved over the whole.

use super::rules;
use crate::Document;
use crate::meaning::names::Index;
use crate::tree::apart::Apart;
use crate::tree::table::Run;

impl Document {
    /// Whether [`diagnostics`](Self::diagnostics) is empty. For a large [`Piece`](crate::Piece) that
    /// is not parsed yet, this works on several threads, and builds no tree of the whole if the answer is yes.
    pub fn is_clean(&self) -> bool {
        Apart::of(self).and_then(|apart| self.is_clean_in_runs(&apart)) == Some(true) || self.diagnostics().is_empty()
    }

    fn is_clean_in_runs(&self, apart: &Apart) -> Option<bool> {
        let runs = apart.each_run(|_, run| is_sound(run).then(|| Run::new(run)))?;
        let table = is_sound(&apart.frame).then(|| apart.splice(runs))?;
        Some(!Index::new(table.root(self)).has_faults())
    }
}

/// Whether a part of the text is sure to have no fault but in its names.
fn is_sound(part: &Document) -> bool {
    let mut found = Vec::new();
    rules::rows(part).all(|row| {
        rules::check(row, &mut found);
        found.is_empty() && !rules::lacks_a_type(row)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODULE: &str = r#"#map = affine_map<(i) -> (i)>
!byte = i8
module {
  %global = x.constant 1 : i8
  x.func @f(%a: !byte) {
    %0 = x.add %a,
      %global {map = #map, text = "}"} : !byte // {
    %1 = x.for %i = %a {
      %2 = "x.use"(%i, %0) : (i8, i8) -> i8
      %3 = x.use %2 loc(#here)
      x.yield %3
    }
    x.br ^next
  ^next:
    %4 = x.use %1
    x.return %4
  }
  x.func @g() {
    %0 = x.constant 2 : i8
    x.return %0
  }
}
#here = loc(unknown)
"#;

    fn verdicts(text: &str) -> Vec<Option<bool>> {
        [1, 40, 90, 200]
            .map(|size| Document::of_piece(text.into()).is_clean_in_runs(&Apart::with_runs_of(size, text.as_bytes())?))
            .into()
    }

    #[test]
    fn a_clean_module_needs_no_whole_tree() {
        assert_eq!(verdicts(MODULE), [Some(true); 4]);
    }

    #[test]
    fn no_fault_is_lost_between_runs() {
        let without = |(at, _)| [&MODULE[..at], &MODULE[at + 1..]].concat();
        let changes = [("%4", "%0"), ("2 : i8", "256 : !byte"), ("    x.br", "#inner = 1\n    x.br")];
        let texts = MODULE.char_indices().map(without).chain(changes.map(|(old, new)| MODULE.replace(old, new)));
        let faulty: Vec<_> = texts.filter(|text| !Document::parse(&**text).diagnostics().is_empty()).collect();
        assert!(faulty.len() > 100);
        for text in faulty {
            assert!(!verdicts(&text).contains(&Some(true)), "{text}");
        }
    }
}
