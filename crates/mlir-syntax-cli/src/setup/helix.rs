//! Helix gets a built parser, so languages.toml needs no `[[grammar]]` and no `use-grammars`, and
//! `hx --grammar` goes on as before for every other language.

use anyhow::{Context, Result};

use super::plan::{self, Content, Plan};
use super::{Wanted, base_folder, embedded, languages};

pub fn plan(wanted: &Wanted) -> Result<Plan> {
    let base = base_folder("XDG_CONFIG_HOME", ".config")?;
    let (runtime, configuration) = (base.join("helix/runtime"), base.join("helix/languages.toml"));
    let old = String::from_utf8(plan::read(&configuration)?.unwrap_or_default());
    let new = old.map_err(Into::into).and_then(|old| languages::update(&old, wanted));
    let new = new.with_context(|| format!("{} was left as it is, and nothing was set up", configuration.display()))?;
    let mut plan = Plan::new(base);
    for (grammar, is_wanted) in wanted.grammars() {
        plan.own(runtime.join(format!("grammars/{}.so", grammar.name)), Content::Parser(grammar), is_wanted);
        for (name, text) in embedded(&format!("editors/helix/queries/{}", grammar.name)) {
            plan.own(runtime.join("queries").join(grammar.name).join(name), Content::marked(name, text), is_wanted);
        }
    }
    plan.edit(configuration, new);
    Ok(plan)
}
