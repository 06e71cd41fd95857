//! Each command opens its files, hands them to its job, and prints what comes back.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::CommandFactory;
use hotelling_analysis::{
    self as analysis, Application, CompressSettings, Error, FitFiles, MonitorSettings, Result,
    Tracer,
};
use hotelling_io::Source;
use hotelling_report::Illustrated;

use crate::args::{
    ApplyArgs, Arguments, Command, CompressArgs, EigenArgs, FitCommand, MomentsArgs, MonitorArgs,
};
use crate::outputs::{Content, image_format};
use crate::progress::Terminal;
use crate::run::Run;
use crate::{console, flags, plots};

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Fit(kind) => fit(kind.command()),
        Command::Transform(args) => apply(args, Application::Transform),
        Command::Reconstruct(args) => apply(args, Application::Reconstruct),
        Command::Monitor(args) => monitor(args),
        Command::Moments(args) => moments(args),
        Command::Eigen(args) => eigen(args),
        Command::Compress(args) => compress(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "hotelling", &mut script);
            console::print_raw(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

fn fit(command: &dyn FitCommand) -> Result<()> {
    let (inputs, results, mut settings) =
        (command.inputs(), &command.shared().results, command.settings());
    let mut run = Run::new(inputs, results.json);
    settings.table.read.labels = run.labels(&command.shared().table)?;
    if let Some(folder) = &results.plots {
        run.allow_folder(folder)?;
    }
    let files = FitFiles {
        scores: run.optional(&results.scores, Content::Table)?,
        loadings: run.optional(&results.loadings, Content::Table)?,
        variables: run.optional(&results.variables, Content::Table)?,
        model: run.optional(&results.model, Content::Json)?,
        ..command.own_files(&mut |path| run.optional(path, Content::Table))?
    };
    let report = run.optional(&results.report, Content::Page)?;
    let method = command.method();
    let findings = if let [input] = inputs {
        analysis::fit(Source::open(input)?, &method, &settings, files, &Terminal::default())?
    } else {
        refuse_repeats(inputs)?;
        let mut shards = inputs.iter().map(|path| Ok(Source::open(path)?));
        analysis::fit_shards(&mut shards, &method, &settings, files)?
    };
    if let Some(file) = report {
        file.finish_with(findings.to_html(&flags::flag).as_bytes())?;
    }
    if let Some(folder) = &results.plots {
        plots::write(&mut run, &findings, folder, results.plot_format)?;
    }
    run.finish(&findings)
}

fn refuse_repeats(paths: &[PathBuf]) -> Result<()> {
    let mut seen = HashSet::new();
    let mut is_repeat =
        |path: &PathBuf| !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()));
    let Some(path) = paths.iter().find(|path| is_repeat(path)) else { return Ok(()) };
    let fault = format!("{} is given twice, and its rows would count twice", path.display());
    Err(Error::Usage(fault.into()))
}

fn apply(args: &ApplyArgs, application: Application) -> Result<()> {
    let mut run = Run::new([&args.model, &args.file], false);
    let (mut settings, terminal) = (args.table.settings(), Terminal::default());
    settings.read.labels = run.labels(&args.table)?;
    let file = run.create(&args.output, Content::Table)?;
    let (model, table) = (Source::open(&args.model)?, Source::open(&args.file)?);
    run.finish(&analysis::apply(application, model, table, &settings, file, &terminal)?)
}

fn monitor(args: &MonitorArgs) -> Result<()> {
    let mut run = Run::new([&args.model, &args.file].into_iter().chain(&args.calibrate), args.json);
    let mut reading = args.table.settings();
    reading.read.labels = run.labels(&args.table)?;
    let output = args.output.clone().or_else(|| (!args.json).then(|| "-".into()));
    let file = run.optional(&output, Content::Table)?;
    let report = run.optional(&args.report, Content::Page)?;
    let (model, table) = (Source::open(&args.model)?, Source::open(&args.file)?);
    let settings = MonitorSettings {
        table: reading,
        confidence: args.confidence,
        calibration: args.calibrate.as_ref().map(Source::open).transpose()?,
        calibrated_model: run.optional(&args.calibrated_model, Content::Json)?,
    };
    let monitoring = analysis::monitor(model, table, settings, file, &Terminal::default())?;
    if let Some(file) = report {
        file.finish_with(monitoring.to_html(&flags::flag).as_bytes())?;
    }
    run.finish(&monitoring)
}

fn moments(args: &MomentsArgs) -> Result<()> {
    let (mut run, mut settings) = (Run::new([&args.file], args.json), args.settings());
    settings.read.labels = run.labels(&args.table)?;
    let file = run.create(&args.output, Content::Json)?;
    let table = Source::open(&args.file)?;
    run.finish(&analysis::moments(table, &settings, file, &Terminal::default())?)
}

fn eigen(args: &EigenArgs) -> Result<()> {
    let mut run = Run::new([&args.file], args.json);
    let vectors = run.optional(&args.vectors, Content::Table)?;
    let stdout_is_taken = args.json || run.uses_stdout();
    let say = |text: &str| {
        if stdout_is_taken {
            console::aside(text);
            return Ok(());
        }
        console::print(text)
    };
    let (source, tracer) = (Source::open(&args.file)?, args.trace.then_some(&say as Tracer<'_>));
    run.finish(&analysis::eigen(source, &args.settings(), vectors, tracer, &Terminal::default())?)
}

fn compress(args: &CompressArgs) -> Result<()> {
    let mut run = Run::new([&args.image], args.json);
    let format = args.output.as_deref().map(image_format).transpose()?;
    let output = run.optional(&args.output, Content::Picture)?.zip(format);
    let settings = CompressSettings { components: args.k, patch: args.patch };
    run.finish(&analysis::compress(Source::open(&args.image)?, settings, output)?)
}
