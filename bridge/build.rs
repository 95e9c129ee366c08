fn main() {
    cxx_build::bridge("src/lib.rs")
        .std("c++20")
        .compile("otherwords_bridge_glue");
    println!("cargo:rerun-if-changed=src/lib.rs");
}
