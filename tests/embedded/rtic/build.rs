fn main() {
    println!("cargo::rerun-if-changed=../memory");
    println!("cargo::rustc-link-search={}/../memory", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
}
