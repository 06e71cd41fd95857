use hotelling_io::{Image, ImageFormat};

use crate::*;

#[test]
fn scores_keep_the_labels_and_the_dialect() {
    let desk = Desk::new();
    desk.run("pca cases/excel-german.csv --scale --missing drop -k 1 --scores z.csv");
    let scores = desk.read("z.csv");
    assert_says(&scores, &["id;Region;PC1\n001;Nord;", "\n008;\"Ost; neu\";"]);
    assert!(scores.lines().count() == 7 && !scores.contains('.'), "{scores}");
}

#[test]
fn labels_stay_text_in_every_output() {
    let desk = Desk::new();
    desk.write("x.csv", "name,<script>a,b\n=1+1,1,2\n<img src=x>,2,1\nplain,4,7\nlast,0,3\n");
    desk.run("pca x.csv --report r.html --scores z.csv --plots plots");
    assert_says(&desk.read("z.csv"), &["\n'=1+1,"]);
    for page in [desk.read("r.html"), desk.read("plots/biplot.svg")] {
        assert!(page.contains("&lt;script") && !page.contains("<script") && !page.contains("<img"));
    }
}

#[test]
fn a_sampled_report_still_names_the_outlier() {
    let desk = Desk::new();
    let row =
        |i: u32| format!("r{i},{},{},{}\n", i % 17, i % 23, if i == 4321 { 900 } else { i % 5 });
    desk.write("x.csv", "name,a,b,c\n".to_owned() + &(0..6000).map(row).collect::<String>());
    desk.run("pca x.csv --report r.html");
    assert_says(&desk.read("r.html"), &["r4321", "6,000 rows", "sample"]);
}

#[test]
fn a_failed_run_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.write("z.csv", "precious");
    desk.assert_refuses(
        "pca data/penguins.csv --scores z.csv --model m.json --plots new/plots",
        1,
        &["missing"],
    );
    assert_eq!((desk.read("z.csv").as_str(), desk.files()), ("precious", 1));
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("x.csv", "1,2\n3,5\n");
    desk.run("pca x.csv --plots sub");
    desk.write("sub/part", include_bytes!("../../../io/tests/files/polars.parquet"));
    for line in ["x.csv --scores ./x.csv", "x.csv --scores sub/../x.csv", "sub --scores sub/part"] {
        desk.assert_refuses(&format!("pca {line}"), 2, &["is an input"]);
    }
    assert_eq!(desk.read("x.csv"), "1,2\n3,5\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    Desk::new().assert_refuses("pca cases/base.csv --scores /dev/full", 1, &["/dev/full: "]);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_the_permissions_of_the_one_it_replaces_or_gets_ordinary_ones() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let paths = ["new", "old", "plain"].map(|name| desk.0.path().join(name));
    ["old", "plain"].iter().for_each(|name| desk.write(name, ""));
    std::fs::set_permissions(&paths[1], PermissionsExt::from_mode(0o600)).unwrap();
    desk.run("pca cases/base.csv --scores new --model old");
    let [new, old, plain] = paths.map(|path| path.metadata().unwrap().permissions().mode());
    assert_eq!((new, old & 0o777), (plain, 0o600));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["pca -", "pca - --scores -", "eigen - --trace"] {
        let desk = Desk::new();
        let mut child = desk.command(line).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"1,2\n2,3\n").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr).as_str()), (Some(0), ""), "{line}");
    }
}

#[test]
fn a_closed_pipe_does_not_cost_the_other_outputs() {
    let desk = Desk::new();
    let mut child = desk.command("pca - --scores - --model m.json").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"a\n1\n3\n").unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(text(&desk.pipe("a\n7\n", "transform m.json -").stdout), "PC1\n5.0\n");
}

#[cfg(target_os = "linux")]
#[test]
fn scores_are_not_appended_to_their_own_table() {
    let desk = Desk::new();
    desk.write("x.csv", "1,2\n3,5\n");
    let table = std::fs::File::options().append(true).open(desk.0.path().join("x.csv")).unwrap();
    let output = desk.command("pca x.csv --scores -").stdout(table).output().unwrap();
    assert_eq!((output.status.code(), desk.read("x.csv").as_str()), (Some(2), "1,2\n3,5\n"));
}

#[test]
fn a_name_that_promises_another_format_is_refused_before_the_input_is_opened() {
    let desk = Desk::new();
    for (line, formats) in [
        ("pca none --scores z.parquet", ".csv, .tsv or .npy"),
        ("pca none --loadings z.XLSX", ".csv"),
        ("ppca none --filled z.npz.gz", ".csv"),
        ("pca none --scores new/", "a folder"),
        ("pca none --model m.onnx", ".json"),
        ("pca none --model m.csv", ".json"),
        ("pca none --report r.pdf", ".html"),
        ("transform none none -o z.json", ".csv"),
        ("monitor none none -o z.h5", ".csv"),
        ("moments none -o part.npy", ".json"),
        ("eigen none --vectors u.mat", ".csv"),
    ] {
        desk.assert_refuses(line, 2, &[formats]);
    }
    assert_eq!(desk.files(), 0);
    desk.run("pca cases/base.csv -k 2 --scores z.tsv --loadings run.1 --model model");
    assert!(desk.read("z.tsv").starts_with("PC1\tPC2\n"));
}

#[test]
fn a_folder_of_plots_loses_an_earlier_runs_pictures_and_nothing_else() {
    let desk = Desk::new();
    desk.write("x.csv", "a,b\n1,2\n3,1\n4,7\n0,3\n");
    let listing = || {
        let entries = std::fs::read_dir(desk.0.path().join("p")).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names.join(" ")
    };
    desk.run("pca x.csv --plots p --scores p/z.csv");
    desk.write("p/time.png", "somebody's photograph");
    desk.write("p/kept.svg", desk.read("p/biplot.svg"));
    let before = listing();
    desk.assert_refuses("pca x.csv -k 9 --plots p --axes 1,9", 1, &["9"]);
    assert_eq!(listing(), before);
    desk.write("q.csv", "2,1\n1,2\n");
    let (summary, notes) = desk.run("pca q.csv --covariance -k 1 --plots p --plot-format png");
    assert_says(&(summary + &notes), &["Removed the older", "biplot.svg", "time.png is not of"]);
    assert_eq!(listing(), "kept.svg loadings.png scree.png time.png z.csv");
    desk.run("pca q.csv --covariance -k 1 --plots p");
    assert_eq!(listing(), "kept.svg loadings.svg scree.svg time.png z.csv");
}

/// Nothing can be done about `kill -9`, so what survives that survives Ctrl-C.
#[test]
fn a_run_that_is_killed_while_it_writes_leaves_nothing() {
    let desk = Desk::new();
    desk.save("x.npy", &Matrix::from_fn(40_000, 2, |i, j| ((i * (j + 2)) as f64).sin()));
    let mut child =
        desk.command("pca x.npy --scores z.csv --diagnostics - --plots p").spawn().unwrap();
    // The scores are written first, and then the program waits at the full pipe.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.files(), 1);
}

#[test]
fn a_live_monitor_keeps_its_rows_when_it_is_killed() {
    let desk = Desk::new();
    let row = |i: u32| format!("{},{},{}\n", i % 17, i % 23, i % 5);
    let table = "a,b,c\n".to_owned() + &(0..200).map(row).collect::<String>();
    desk.write("x.csv", &table);
    desk.run("pca x.csv -k 2 --model m.json");
    desk.run("monitor m.json x.csv -o whole.csv");
    desk.write("live.csv", "older");
    assert!(!desk.pipe("p,q\n1,2\n", "monitor m.json - -o live.csv").status.success());
    assert_eq!(desk.read("live.csv"), "older");

    let mut child = desk.command("monitor m.json - -o live.csv").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(table.as_bytes()).unwrap();
    for _ in (0..3000).take_while(|_| desk.read("live.csv") != desk.read("whole.csv")) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!((desk.read("live.csv"), desk.files()), (desk.read("whole.csv"), 4));
}

#[test]
fn a_page_holds_only_the_names_that_it_prints_unless_they_are_asked_for() {
    let desk = Desk::new();
    let row =
        |i: u32| format!("Private{i},{},{},{}\n", i % 17, i % 23, if i == 7 { 90 } else { i % 5 });
    desk.write("x.csv", "name,a,b,c\n".to_owned() + &(0..100).map(row).collect::<String>());
    let named = |flags: &str| {
        desk.run(&format!("pca x.csv --report r.html {flags}"));
        let page = desk.read("r.html");
        assert_says(&page, &[">Private7<"]);
        (0..100).filter(|i| page.contains(&format!(">Private{i}<"))).count()
    };
    assert!(named("") <= 10 && named("--id name") == 100);
}

#[test]
fn a_kernel_model_is_saved_only_with_leave_to_hold_the_rows() {
    let desk = Desk::new();
    desk.assert_refuses("kernel cases/base.csv --model m.json", 2, &["--save-rows"]);
    assert_eq!(desk.files(), 0);
}

#[test]
fn a_picture_of_two_kinds_of_patch_survives_one_number_a_patch() {
    let desk = Desk::new();
    let stripes = (0..8 * 4 * 3).map(|index| if index / 6 % 2 == 0 { 10 } else { 200 }).collect();
    let image = Image::from_bytes(8, 4, stripes).unwrap();
    desk.write("in.png", image.encode(ImageFormat::Png).unwrap());
    assert_eq!(desk.json("compress in.png -k 1 --patch 2 -o out.png")["patches"], 8);
    assert_eq!(Image::read(Source::open(desk.0.path().join("out.png")).unwrap()).unwrap(), image);
    desk.assert_refuses("compress in.png -o out.gif", 2, &[".png"]);
}

#[test]
fn the_summary_and_the_report_give_a_dependency_alike() {
    let desk = Desk::new();
    desk.write("x.csv", "c,f\n0,32\n10,50\n25,77\n100,212\n");
    let summary = desk.run("pca x.csv --report r.html").0;
    let formula = summary.lines().find(|line| line.starts_with("Exact dependency")).unwrap();
    assert!(["f = 1.8·c + 32", "c = 0.5556·f − 17.78"].iter().any(|form| formula.ends_with(form)));
    assert_says(&desk.read("r.html"), &[formula]);
}

#[cfg(unix)]
#[test]
fn control_characters_do_not_reach_the_terminal() {
    let desk = Desk::new();
    desk.write("x\x1b[2J.csv", "a\u{9b}1m,w\x07\n1,2\n3,5\n4,4\n");
    desk.write("m.json", r#"{"format":"hotelling-model","version":1,"\u001b[2J":1}"#);
    for line in [
        "pca x\x1b[2J.csv --weights w\x07 --scores z\x1b[2J.csv",
        "pca x\x1b[2J.csv --json",
        "pca none\x1b[2J.csv",
        "pca x.csv -k \x07",
        "transform m.json x\x1b[2J.csv",
    ] {
        let output = desk.pipe("", line);
        let shown = text(&[output.stdout, output.stderr].concat()).replace('\n', "");
        assert!(!shown.is_empty() && !shown.contains(char::is_control), "{shown:?}");
    }
    assert_eq!(desk.json("pca x\x1b[2J.csv")["features"][0], "a\u{9b}1m");
}

#[test]
fn the_pictures_show_the_chosen_axes() {
    let desk = Desk::new();
    desk.run("pca data/weather-greensboro.csv --scale --axes 4,2 --plots .");
    for name in ["scores.svg", "biplot.svg", "correlations.svg"] {
        let picture = desk.read(name);
        assert!(picture.contains("PC4") && picture.contains("PC2") && !picture.contains("PC1"));
    }
    desk.assert_refuses("pca cases/base.csv -k 2 --axes 1,3 --plots .", 2, &["use -k 3"]);
}
