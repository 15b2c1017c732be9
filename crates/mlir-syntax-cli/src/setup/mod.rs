#[derive(clap::Args)]
pub struct Arguments {}
impl Arguments {
    pub fn run(self, _: &mut impl std::io::Write) -> anyhow::Result<()> {
        Ok(())
    }
}
