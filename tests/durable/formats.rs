//! Each format, alone and inside a larger save.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use bt_runtime::behavior_tree;
use bt_runtime::save::{Migrated, RestoreError, Restored, Stamped};
use bt_runtime::{Micros, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
    JsonValue,
    Ron,
    NamedRon,
    Toml,
    MessagePack,
    NamedMessagePack,
    Cbor,
    Postcard,
    Bincode,
}

use Format::*;

pub const ALL: [Format; 10] =
    [Json, JsonValue, Ron, NamedRon, Toml, MessagePack, NamedMessagePack, Cbor, Postcard, Bincode];

impl Format {
    pub fn write(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Json | JsonValue => bytes = serde_json::to_vec(value).unwrap(),
            Ron => bytes = ron::to_string(value).unwrap().into(),
            NamedRon => {
                bytes = ron::ser::to_string_pretty(
                    value,
                    ron::ser::PrettyConfig::new().struct_names(true),
                )
                .unwrap()
                .into()
            }
            Toml => bytes = toml::to_string(value).unwrap().into(),
            MessagePack => bytes = rmp_serde::to_vec(value).unwrap(),
            NamedMessagePack => bytes = rmp_serde::to_vec_named(value).unwrap(),
            Cbor => ciborium::into_writer(value, &mut bytes).unwrap(),
            Postcard => bytes = postcard::to_stdvec(value).unwrap(),
            Bincode => bytes = bincode::serialize(value).unwrap(),
        }
        bytes
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Box<dyn std::error::Error>> {
        Ok(match self {
            Json => serde_json::from_slice(bytes)?,
            // It sorts the fields.
            JsonValue => serde_json::from_value(serde_json::from_slice(bytes)?)?,
            Ron | NamedRon => ron::de::from_bytes(bytes)?,
            Toml => toml::from_slice(bytes)?,
            MessagePack | NamedMessagePack => rmp_serde::from_slice(bytes)?,
            Cbor => ciborium::from_reader(bytes)?,
            Postcard => postcard::from_bytes(bytes)?,
            Bincode => bincode::deserialize(bytes)?,
        })
    }

    fn pass<T: DeserializeOwned>(self, value: &impl Serialize) -> T {
        self.read(&self.write(value)).unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mood {
    Calm,
    Wary(u8),
    Torn(i8, char),
    Sworn { to: Ipv4Addr },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Host { at: Ipv4Addr, mood: Mood },
}

macro_rules! awkward {
    ($name:ident: $($first:tt)*) => {
        behavior_tree! {
            #[save(durable)]
            #[derive(Debug)]
            tree $name() {
                blackboard {
                    floats: (f32, Option<f64>, f64, f64),
                    nested: Vec<Option<Option<()>>>,
                    wide: (u128, i128, i64),
                    moods: BTreeMap<(u8, u8), Mood>,
                    tagged: Option<Tagged>,
                    long: String,
                }

                $($first)*
                race { wait_ticks(2), wait_until(false) },
            }
        }
    };
}

awkward!(Awkward:);
awkward!(Patched: log("patched"),);

fn awkward() -> Awkward {
    let (mut tree, at) = (Awkward::new(), Ipv4Addr::LOCALHOST);
    let moods = [Mood::Calm, Mood::Wary(200), Mood::Torn(-9, 'é'), Mood::Sworn { to: at }];
    tree.blackboard = AwkwardBlackboard {
        floats: (f32::NAN, Some(f64::INFINITY), -0.0, 0.1_f64.sqrt()),
        nested: vec![None, Some(None), Some(Some(()))],
        wide: (u128::MAX, i128::MIN, i64::MIN),
        moods: (0..).map(|it| (it, it)).zip(moods).collect(),
        tagged: Some(Tagged::Host { at, mood: Mood::Wary(1) }),
        // CBOR reads up to 4,096 bytes by another way.
        long: "\"\\\n".repeat(2_000),
    };
    tree.tick();
    tree
}

#[track_caller]
fn assert_goes_on(mut tree: Patched) {
    let shown = format!("{:?}", tree.blackboard).replace("Patched", "Awkward");
    assert_eq!(shown, format!("{:?}", awkward().blackboard));
    assert_eq!([tree.tick(), tree.tick()], [Status::Running, Status::Success]);
}

#[derive(Serialize, Deserialize)]
struct Game<T> {
    level: u32,
    agents: Vec<T>,
    score: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Creature<T> {
    Direct(T),
    Nested { ai: T, health: u8 },
}

#[derive(Serialize, Deserialize)]
struct Flat<T> {
    health: u8,
    #[serde(flatten)]
    ai: T,
    #[serde(flatten)]
    rest: Game<T>,
}

#[test]
fn a_lone_save_keeps_every_value() {
    for format in ALL {
        assert_goes_on(format.pass(&awkward()));
        assert_eq!(format!("{:?}", format.pass::<Awkward>(&awkward())), format!("{:?}", awkward()));
    }
}

#[test]
fn what_follows_a_patched_tree_in_a_larger_save_is_read() {
    for format in ALL {
        let agents = [(); 2].map(|()| Stamped::new(awkward(), Micros(1))).into();
        let game: Game<Stamped<Migrated<Patched>>> =
            format.pass(&Game { level: 3, agents, score: 4242 });
        assert_eq!((game.level, game.agents.len(), game.score), (3, 2, 4242));
        game.agents.into_iter().for_each(|agent| assert_goes_on(agent.restore_at(Micros(0)).tree));
    }
}

/// No type can be read so from postcard, from bincode, or from RON with the names of structs.
#[test]
fn it_is_read_under_tag_and_flatten() {
    for format in ALL.into_iter().filter(|it| !matches!(it, Postcard | Bincode | NamedRon)) {
        for creature in [Creature::Direct(awkward()), Creature::Nested { ai: awkward(), health: 1 }]
        {
            let (Creature::Direct(tree) | Creature::Nested { ai: tree, .. }) =
                format.pass(&creature);
            assert_goes_on(tree);
        }
        let rest = Game { level: 3, agents: vec![awkward()], score: 4242 };
        let mut flat: Flat<Patched> = format.pass(&Flat { health: 1, ai: awkward(), rest });
        assert_eq!(flat.rest.score, 4242);
        [flat.ai, flat.rest.agents.remove(0)].into_iter().for_each(assert_goes_on);
    }
}

behavior_tree! {
    #[save]
    tree Plain() {
        blackboard { gold: u32 = 7, ping: bt_runtime::Event<u8> }

        selector { fired(bb.ping), repeat(2) { wait_ticks(1) } }
    }

    #[save(durable)]
    tree Upgraded() {
        blackboard { gold: u32, ping: bt_runtime::Event<u8> }

        selector { fired(bb.ping), repeat(2) { wait_ticks(1) } }
    }
}

#[test]
fn a_durable_tree_opens_a_plain_save_of_its_shape() {
    let mut plain = Plain::new();
    plain.blackboard.ping.fire(1);
    assert_eq!(
        [plain.tick(), plain.tick(), plain.tick()],
        [Status::Success, Status::Running, Status::Running]
    );
    for format in ALL {
        let game: Game<Migrated<Upgraded>> =
            format.pass(&Game { level: 3, agents: vec![&plain], score: 4242 });
        let Some(Migrated { mut tree, losses }) = game.agents.into_iter().next() else { panic!() };
        assert_eq!((tree.blackboard.gold, losses.len(), game.score), (7, 0, 4242));
        assert_eq!(
            [tree.tick(), tree.tick(), tree.tick()],
            [Status::Running, Status::Success, Status::Running]
        );
        assert_eq!(format.pass::<Restored<Patched>>(&plain).0.err(), Some(RestoreError::Shape));
    }
}

#[test]
fn a_plain_tree_says_why_it_cannot_open_a_durable_save() {
    for format in ALL {
        assert_eq!(
            format.pass::<Restored<Plain>>(&Upgraded::new()).0.err(),
            Some(RestoreError::Version(2))
        );
    }
}
