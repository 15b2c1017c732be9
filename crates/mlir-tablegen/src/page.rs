//! An entry as a page of a manual: Markdown for an editor, or plain text for a terminal.

use pulldown_cmark::{Event, Parser, Tag};

use crate::{Definition, Member, PassOption};

/// One line of a list: `name: constraint`, and what it is in words.
struct Row {
    code: String,
    words: Option<String>,
}

impl Definition {
    /// The page for a hover. What the `.td` file says stays text: it can bring in no HTML and no image.
    pub fn markdown(&self) -> String {
        let mut blocks = vec![format!("{} ({})", code_span(&self.name), self.kind)];
        blocks.extend(self.summary.as_deref().map(inert));
        for (title, rows) in self.lists() {
            let row = |Row { code, words }: &Row| match words {
                Some(words) => format!("- {} — {}", code_span(code), inert(words)),
                None => format!("- {}", code_span(code)),
            };
            blocks.push(format!("**{title}**\n{}", Vec::from_iter(rows.iter().map(row)).join("\n")));
        }
        if let Some(format) = &self.assembly_format {
            let fence = "`".repeat(longest_backticks(format).max(2) + 1);
            blocks.push(format!("**Syntax**\n{fence}text\n{format}\n{fence}"));
        }
        if !self.traits.is_empty() {
            blocks
                .push(format!("**Traits** {}", Vec::from_iter(self.traits.iter().map(|it| code_span(it))).join(", ")));
        }
        // Last, so that a fence that it leaves open swallows nothing.
        blocks.extend(self.description.as_deref().map(|description| format!("---\n\n{}", inert(description))));
        blocks.join("\n\n")
    }

    /// The sections of the page as plain text: each title with its lines. Control characters are left as they are.
    pub fn sections(&self) -> Vec<(&'static str, Vec<String>)> {
        let lines = |text: &Option<String>| text.iter().flat_map(|text| text.lines()).map(String::from).collect();
        let row = |Row { code, words }| if let Some(words) = words { format!("{code} — {words}") } else { code };
        let mut sections =
            Vec::from_iter(self.lists().map(|(title, rows)| (title, rows.into_iter().map(row).collect())));
        sections.push(("Syntax", lines(&self.assembly_format)));
        sections.push(("Traits", self.traits.clone()));
        sections.push(("Description", lines(&self.description)));
        sections.retain(|(_, lines)| !lines.is_empty());
        sections
    }

    fn lists(&self) -> impl Iterator<Item = (&'static str, Vec<Row>)> {
        let members = [
            ("Operands", &self.operands),
            ("Results", &self.results),
            ("Attributes", &self.attributes),
            ("Regions", &self.regions),
            ("Successors", &self.successors),
            ("Parameters", &self.parameters),
        ];
        let members =
            members.into_iter().map(|(title, members)| (title, Vec::from_iter(members.iter().map(member_row))));
        members.chain([("Options", self.options.iter().map(option_row).collect())]).filter(|(_, rows)| !rows.is_empty())
    }
}

fn member_row(member: &Member) -> Row {
    let code = match (&member.name, &member.constraint) {
        (Some(name), Some(constraint)) => format!("{name}: {constraint}"),
        (Some(only), None) | (None, Some(only)) => only.clone(),
        (None, None) => return Row { code: "...".into(), words: Some("more, from a file that was not found".into()) },
    };
    let words = if member.cases.is_empty() { member.summary.clone() } else { Some(member.cases.join(" | ")) };
    Row { code, words }
}

fn option_row(option: &PassOption) -> Row {
    let after =
        |mark: &str, text: &Option<String>| text.as_ref().map(|text| format!("{mark}{text}")).unwrap_or_default();
    let code = format!("{}{}{}", option.name, after(": ", &option.ty), after(" = ", &option.default));
    Row { code, words: option.summary.clone() }
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn code_span(text: &str) -> String {
    let (text, ticks) = (text.replace(['\n', '\r'], " "), "`".repeat(longest_backticks(text) + 1));
    if ticks.len() > 1 { format!("{ticks} {text} {ticks}") } else { format!("`{text}`") }
}

/// Keeps the author's Markdown, but escapes HTML and images. In prose, `tensor<f32>` would pass for a tag and vanish.
fn inert(markdown: &str) -> String {
    let (mut escaped, mut done) = (String::new(), 0);
    for (event, span) in Parser::new(markdown).into_offset_iter() {
        if matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }))
            && span.start >= done
        {
            escaped += &markdown[done..span.start];
            escaped += &markdown[span.clone()].replace('<', "&lt;").replace("![", "!&#91;");
            done = span.end;
        }
    }
    escaped + &markdown[done..]
}
