//! Asks FileCheck about a test with some edits, and traces its errors back.

use memchr::memmem;

use super::commands::{CHECK_FILE, Shell, Verdict, quoting};
use super::draft::Setting;
use super::edits::{self, Edit, Origin};
use super::family::Member;
use super::layout::Role;
use super::plan::used_prefixes;
use super::request::Note;
use crate::jobs::lit::failure::{Failure, failures};

/// Where an error lies, and what FileCheck said.
pub(super) struct Fault {
    pub(super) origin: Origin,
    pub(super) message: String,
}

/// The errors of the first call that has any. With `skips_idle`, a call need not have directives.
pub(super) fn faults(
    setting: &Setting,
    shell: &mut Shell,
    mut edits: Vec<Edit>,
    skips_idle: bool,
) -> Result<Vec<Fault>, Note> {
    pin_line_numbers(setting.source.text, &mut edits);
    let range = setting.members[0].call.range.clone();
    edits.retain(|edit| (range.start..=range.end).contains(&edit.span.start));
    let edited = edits::apply(setting.source.text, range.clone(), &edits);
    for member in setting.members.iter().filter(|it| !skips_idle || !used_prefixes(&edited, &it.call).is_empty()) {
        let Verdict::Fails(said) = shell.judge(member.site, &edited)? else { continue };
        let starts: Vec<_> = line_starts(&edited).collect();
        let trace = |failure: Failure| {
            let origin = match failure.file {
                CHECK_FILE => edits::origin(range.start, &edits, *starts.get(failure.line.checked_sub(1)?)?),
                _ => owner_of_line(setting, member, failure.found_at?)?,
            };
            Some(Fault { origin, message: failure.message })
        };
        let mut failures = failures(&said);
        // A directive gets an error for each variable that it lacks.
        failures.dedup_by_key(|failure| (failure.file, failure.line, failure.found_at));
        let faults: Vec<_> = failures.into_iter().filter_map(trace).collect();
        if faults.is_empty() {
            return Err(quoting(shell.sites[member.site].span.clone(), "FileCheck refuses this test", said.as_bytes()));
        }
        return Ok(faults);
    }
    Ok(Vec::new())
}

fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    std::iter::once(0).chain(memchr::memchr_iter(b'\n', text).map(|end| end + 1))
}

/// The output names the lines as they were before the edits, so `@LINE` must do that too.
fn pin_line_numbers(text: &[u8], edits: &mut Vec<Edit>) {
    let mut pins = Vec::new();
    let starts: Vec<_> = line_starts(text).collect();
    for at in memmem::find_iter(text, b"@LINE").filter(|_| !edits.is_empty()) {
        let is_removed =
            edits.get(edits.partition_point(|edit| edit.span.end <= at)).is_some_and(|it| it.span.start <= at);
        let (sign, line) =
            (if text[..at].ends_with(b"[[") { "#" } else { "" }, starts.partition_point(|&start| start <= at));
        pins.extend((!is_removed).then(|| Edit {
            span: at..at + "@LINE".len(),
            text: format!("{sign}{line}"),
            case: 0,
        }));
    }
    edits.append(&mut pins);
    edits::sort(edits);
}

/// The directives that should have matched a line of the output, at which `--implicit-check-not` stopped.
fn owner_of_line(setting: &Setting, member: &Member, line: usize) -> Option<Origin> {
    let at = line_starts(member.output).nth(line.checked_sub(1)?)?;
    let cases = member.printed.iter().enumerate().flat_map(|(case, all)| all.iter().map(move |it| (case, it)));
    let (case, printed) = cases.rev().find(|(_, printed)| printed.start <= at)?;
    let section = printed.sections.iter().find(|section| section.lines.contains(&(at - printed.start)))?;
    let function = setting.layout.find(case, &section.function.as_ref()?.0, 0)?;
    let group = setting.layout.groups.iter().find(|group| group.role == Role::Function(function))?;
    Some(Origin::Source(group.directives[0].name.start))
}
