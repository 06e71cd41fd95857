//! No dependency of any kind, for any feature or platform, compiles C or links a system library.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The crates with which build scripts compile other languages or look for installed libraries.
const NATIVE_TOOLS: [&str; 10] = [
    "autotools",
    "bindgen",
    "cc",
    "cmake",
    "cxx-build",
    "gcc",
    "nasm-rs",
    "pkg-config",
    "system-deps",
    "vcpkg",
];

/// These declare `links` only so that a program cannot hold two versions of them.
const LINKS_NOTHING: [&str; 2] = ["rayon-core", "wasm-bindgen-shared"];

/// These name the interpreter that loads the Python package, which is not linked into it.
const NAME_PYTHON: [&str; 2] = ["pyo3", "pyo3-ffi"];

/// The other exception: Parquet brings chrono's helper for Haiku, which no listed target builds.
const HAIKU_HELPER: &str = "iana-time-zone-haiku";

/// What is native among the dependencies of the workspace in `root`.
fn offences(root: &Path) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--format-version", "1", "--all-features"]).current_dir(root);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let is_excused = |id: &Value| id.as_str().unwrap().contains(&format!("#{HAIKU_HELPER}@"));
    let nodes = metadata["resolve"]["nodes"].as_array().unwrap();
    let serves_only_the_exception = |package: &Value| {
        let needs_it =
            |node: &&Value| node["dependencies"].as_array().unwrap().contains(&package["id"]);
        let mut users = nodes.iter().filter(needs_it).peekable();
        users.peek().is_some() && users.all(|node| is_excused(&node["id"]))
    };
    let packages = metadata["packages"].as_array().unwrap().iter();
    packages
        .filter(|it| !is_excused(&it["id"]) && !serves_only_the_exception(it))
        .filter_map(offence)
        .collect()
}

fn offence(package: &Value) -> Option<String> {
    let name = package["name"].as_str().unwrap();
    if NATIVE_TOOLS.contains(&name) {
        return Some(format!("{name} builds or finds native code"));
    }
    if NAME_PYTHON.contains(&name) {
        return None;
    }
    if package["links"].is_string() && !LINKS_NOTHING.contains(&name) {
        return Some(format!("{name} links a native library"));
    }
    let targets = package["targets"].as_array().unwrap();
    let script = targets.iter().find(|target| target["kind"][0] == "custom-build")?;
    let source = fs::read_to_string(script["src_path"].as_str().unwrap()).unwrap();
    source.contains("rustc-link-lib").then(|| format!("{name} links from its build script"))
}

#[test]
fn no_dependency_compiles_c_or_links_a_system_library() {
    let offences = offences(Path::new(env!("CARGO_MANIFEST_DIR")));
    assert!(offences.is_empty(), "{offences:#?}\n`cargo tree --invert NAME` shows who needs each");
}

#[test]
fn native_code_is_found_behind_tests_features_and_other_platforms() {
    let directory = tempfile::tempdir().unwrap();
    let add = |name: &str, manifest: &str, script: &str| {
        let root = directory.path().join(name);
        fs::create_dir_all(root.join("src")).unwrap();
        fs::write(root.join("Cargo.toml"), format!("[package]\nname = '{name}'\n{manifest}"))
            .unwrap();
        fs::write(root.join("build.rs"), format!("fn main() {{ {script} }}")).unwrap();
        fs::write(root.join("src/lib.rs"), "").unwrap();
        root
    };
    add("cc", "", "");
    add("timer", "[build-dependencies]\ncc.path = '../cc'", "");
    add("zlib", "links = 'z'", "");
    add("blas", "", r#"println!("cargo::rustc-link-lib=blas");"#);
    let manifest = "[workspace]
        [dev-dependencies]
        timer.path = '../timer'
        [dependencies]
        zlib = { path = '../zlib', optional = true }
        [target.'cfg(target_os = \"haiku\")'.dependencies]
        blas.path = '../blas'";
    assert_eq!(
        offences(&add("product", manifest, "")),
        [
            "blas links from its build script",
            "cc builds or finds native code",
            "zlib links a native library"
        ]
    );
}
