//! Names and impls of the program's own, which a careless addition to the library would collide with.

use bt_runtime::*;

use own::*;

macro_rules! own {
    (types $($type:ident)*; functions $($function:ident)*; methods $($method:ident)*;) => {
        /// Imported by a glob, as the library is.
        mod own {
            $(pub struct $type;)*
            $(pub fn $function() -> bool { true })*
        }

        behavior_tree! {
            tree Mine(time: &Micros) {
                clock = *time;
                random = 0;
                blackboard { $($function: bool),* }

                $(condition($function()), action(bb.$function = $function()),)*
            }
        }

        impl Mine {
            $(fn $method(&self) -> bool { true })*
        }

        /// `Leaf` is also a task, a control and an observer, so a like-named method there would be ambiguous.
        trait Extension {
            $(fn $method(&self) -> bool { true })*
        }

        impl Extension for Leaf {}

        #[test]
        fn each_name_still_means_the_programs_own() {
            let _ = ($($type,)*);
            let mut tree = Mine::new();
            assert_eq!(tree.tick(&Micros(0)), Status::Success);
            $(assert!(tree.$method() && Leaf.$method());)*
        }
    };
}

own! {
    types Alarm Cooldown Error Job Losses Migrated Outro Paused Priority Search Sleep Waker;
    functions alarm attempt ctx dt elapsed ending error fault index item job node seed status waker;
    methods
        advance alarm cancel error finish halt_with info is_halted is_paused is_running name
        next_wake on_end on_pause on_resume pause poll reset restore resume run save sleep start
        state status stop update wake;
}

struct Leaf;

impl Task<()> for Leaf {
    fn tick(&mut self, (): ()) -> Status {
        Status::Success
    }
}

impl Control<()> for Leaf {
    fn step(&mut self, (): (), _: Turn) -> Step {
        Step::End(Status::Success)
    }
}

// Each of these would conflict with a new blanket impl.
impl Observer for Leaf {}

impl Observer for Box<Leaf> {}

impl Observer for &Leaf {}

impl Task<()> for &Leaf {
    fn tick(&mut self, (): ()) -> Status {
        Status::Success
    }
}

impl Control<()> for Box<Leaf> {
    fn step(&mut self, (): (), _: Turn) -> Step {
        Step::End(Status::Success)
    }
}

impl Future for Leaf {
    type Output = ();

    fn poll(self: std::pin::Pin<&mut Self>, _: &mut std::task::Context<'_>) -> std::task::Poll<()> {
        std::task::Poll::Ready(())
    }
}

impl std::fmt::Display for Mine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.display().fmt(f)
    }
}

impl Iterator for Mine {
    type Item = Status;

    fn next(&mut self) -> Option<Status> {
        Some(self.tick(&Micros(0)))
    }
}
