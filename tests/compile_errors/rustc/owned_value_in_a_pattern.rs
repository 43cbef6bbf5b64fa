include!("../prelude.rs");

enum Plan {
    Do(String),
}

behavior_tree! {
    tree Place(plan: &Plan) {
        // says: write `ref` before its name
        match *plan { Plan::Do(name: String) => condition(name.is_empty()) }
    }

    tree Reference(plan: &Plan) {
        // says: `String` is not `Copy`
        match plan { Plan::Do(name: String) => condition(name.is_empty()) }
    }
}
