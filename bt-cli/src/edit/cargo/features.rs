//! The features and the mode with which a target is checked.

use std::collections::BTreeSet;
use std::fmt;

use cargo_metadata::cargo_platform::{Cfg, CfgExpr};
use cargo_metadata::{Metadata, Package};

/// Every combination of this many is tried.
const MAX_SWITCHES: usize = 10;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "For `cargo check`")]
pub struct Options {
    /// Features to turn on, separated by commas or spaces
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Leave the default features off
    #[arg(long)]
    no_default_features: bool,
    /// Check for this platform
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
}

impl Options {
    pub fn flags(&self, package: &Package, workspace: &Metadata) -> Vec<String> {
        let names = self.features.iter().flat_map(|list| list.split([',', ' ']));
        // One that no member has is passed on, for Cargo to refuse.
        let applies =
            |name: &&str| has(package, name) || !workspace.packages.iter().any(|it| has(it, name));
        let features = names.filter(|name| !name.is_empty()).filter(applies);
        (features.map(|name| format!("--features={name}")))
            .chain(self.all_features.then(|| "--all-features".into()))
            .chain(self.no_default_features.then(|| "--no-default-features".into()))
            .chain(self.target.iter().map(|triple| format!("--target={triple}")))
            .collect()
    }
}

fn has(package: &Package, feature: &str) -> bool {
    let Some((owner, _)) = feature.split_once('/') else {
        return package.features.contains_key(feature);
    };
    let mut dependencies = package.dependencies.iter();
    package.name == owner || dependencies.any(|it| it.rename.as_ref().unwrap_or(&it.name) == owner)
}

/// What is turned on beyond the user's options, so that a tree under `#[cfg]` is compiled.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extras(BTreeSet<Cfg>);

impl Extras {
    /// The fewest that make `condition` hold, where `usual` holds already.
    pub fn to_meet(condition: &CfgExpr, usual: &[Cfg], package: &Package) -> Option<Self> {
        let can_switch = |cfg: &&Cfg| {
            is_test(cfg) || feature(cfg).is_some_and(|name| package.features.contains_key(name))
        };
        let switches = atoms(condition).into_iter().filter(can_switch).take(MAX_SWITCHES);
        let mut choices = vec![Self::default()];
        for switch in switches {
            let with = |Self(on): &Self| Self(on.iter().chain([switch]).cloned().collect());
            choices.extend(Vec::from_iter(choices.iter().map(with)));
        }
        choices
            .retain(|Self(on)| condition.matches(&Vec::from_iter(usual.iter().chain(on).cloned())));
        // Tests come last, since they cannot be built for bare metal.
        choices.into_iter().min_by_key(|it| (it.test().is_some(), it.0.len()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn test(&self) -> Option<&Cfg> {
        self.0.iter().find(|cfg| is_test(cfg))
    }

    pub fn feature_flags(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(feature).map(|name| format!("--features={name}"))
    }

    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.feature_flags().chain(self.test().map(|_| "--profile=test".into()))
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "cargo check {}", Vec::from_iter(self.flags()).join(" "))
    }
}

fn is_test(cfg: &Cfg) -> bool {
    matches!(cfg, Cfg::Name(name) if name == "test")
}

fn feature(cfg: &Cfg) -> Option<&str> {
    match cfg {
        Cfg::KeyPair(key, name) if key == "feature" => Some(name),
        _ => None,
    }
}

fn atoms(condition: &CfgExpr) -> BTreeSet<&Cfg> {
    match condition {
        CfgExpr::Value(cfg) => [cfg].into(),
        CfgExpr::Not(inner) => atoms(inner),
        CfgExpr::All(parts) | CfgExpr::Any(parts) => parts.iter().flat_map(atoms).collect(),
        CfgExpr::True | CfgExpr::False => BTreeSet::new(),
    }
}
