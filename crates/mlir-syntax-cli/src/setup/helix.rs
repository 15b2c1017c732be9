//! Helix gets a built parser, so languages.toml needs no `[[grammar]]` and no `use-grammars`, and
//! `hx --grammar` goes on as before for every other language.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::base_strategy::{BaseStrategy, Windows, Xdg};

use super::plan::{self, Content, Plan};
use super::system::{System, absolute};
use super::{Wanted, embedded, languages};

/// The folder that holds `helix`. On macOS too, Helix follows the XDG rules.
fn base(system: System) -> Result<PathBuf> {
    absolute(match system {
        System::Windows => Windows::new().map(|folders| folders.config_dir()),
        System::Linux | System::MacOs => Xdg::new().map(|folders| folders.config_dir()),
    })
}

fn library_extensions(system: System) -> &'static [&'static str] {
    match system {
        System::Linux => &["so"],
        // Helix 25.07 loads the first, and later releases the second.
        System::MacOs => &["so", "dylib"],
        System::Windows => &["dll"],
    }
}

pub fn plan(wanted: &Wanted, system: System) -> Result<Plan> {
    let base = base(system)?;
    let (runtime, configuration) = (base.join("helix/runtime"), base.join("helix/languages.toml"));
    let old = String::from_utf8(plan::read(&configuration)?.unwrap_or_default());
    let new = old.map_err(Into::into).and_then(|old| languages::update(&old, wanted));
    let new = new.with_context(|| format!("{} was left as it is", configuration.display()))?;
    let mut plan = Plan::new(base);
    for (grammar, is_wanted) in wanted.grammars() {
        for extension in library_extensions(system) {
            let library = runtime.join(format!("grammars/{}.{extension}", grammar.name));
            plan.own(library, Content::Parser(grammar), is_wanted);
        }
        let queries = runtime.join("queries").join(grammar.name);
        for (name, text) in embedded::files(&mlir_syntax_editors::HELIX, &format!("queries/{}", grammar.name)) {
            plan.own(queries.join(name), Content::Text(text.into()), is_wanted);
        }
        plan.sweep(&queries);
    }
    if new.keeps_users_server {
        let shown = configuration.display();
        plan.remark(format!("{shown} has your own definition of the server `mlir-syntax`, so Helix still starts it."));
    }
    plan.edit(configuration, new.text, new.drops_edits);
    Ok(plan)
}

#[test]
fn each_system_has_its_folder_and_its_libraries() {
    assert!(base(System::Windows).unwrap().ends_with("AppData/Roaming"));
    assert_eq!(base(System::MacOs).unwrap(), base(System::Linux).unwrap());
    let extensions = [System::Linux, System::MacOs, System::Windows].map(|system| library_extensions(system).join(" "));
    assert_eq!(extensions, ["so", "so dylib", "dll"]);
}
